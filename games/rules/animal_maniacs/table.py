"""The animals, the cards, the options and the whole truth of a table."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, TypeAlias, get_args

from msgspec import Meta

from games.engine import contract
from games.engine.language import noop
from games.engine.snapshot import State

Animal: TypeAlias = Literal[
    "bear",
    "camel",
    "crocodile",
    "elephant",
    "giraffe",
    "hippo",
    "kangaroo",
    "lion",
    "monkey",
    "penguin",
    "tiger",
    "zebra",
]
Card: TypeAlias = Annotated[int, Meta(ge=2, le=10)]

ANIMALS: tuple[Animal, ...] = tuple(animal for animal in get_args(Animal) for _ in range(3))
DECK = tuple(card for card in range(2, 11) for _ in range(4))
WILD_SIZE = 5
ZOO_SIZE = 3
HAND_SIZE = 5


class Options(contract.Options, frozen=True, kw_only=True):
    triplets_to_win: Annotated[
        Annotated[int, Meta(ge=1, le=3)] | None,
        Meta(description=noop("If unset, 1 for two or three seats, and 2 for more.")),
    ] = None
    turns_each: Annotated[
        int,
        Meta(ge=5, le=200, description=noop("Turns that each seat gets before the zoos close.")),
    ] = 30


class Score(NamedTuple):
    triplets: int
    pairs: int
    animals: int

    @classmethod
    def of(cls, animals: Sequence[Animal]) -> "Score":
        herds = list(map(animals.count, set(animals)))
        return cls(herds.count(3), herds.count(2), len(animals))


class Zoo(State):
    turns_left: int
    animals: list[Animal] = []
    hand: list[Card] = []


class PendingBorrow(State):
    defender: int
    animal: Animal
    card: Card


class Table(State):
    options: Options
    zoos: list[Zoo]
    turn: int = 0
    borrow: PendingBorrow | None = None
    wild: list[Animal] = []
    bowl: list[Animal] = []  # Top first.
    deck: list[Card] = []  # Top first.
    discard_pile: list[Card] = []  # Bottom first.
