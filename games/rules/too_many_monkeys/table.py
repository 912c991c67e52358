"""The cards, the options and the whole truth of a table."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from games.engine import contract
from games.engine.language import noop
from games.engine.snapshot import State

Card: TypeAlias = Literal[
    "1", "2", "3", "4", "5", "6", "wild", "skip", "elephant", "giraffe", "raccoon", "do_not_disturb"
]
Phase: TypeAlias = Literal["draw", "swap_wild", "place_wild", "rummage", "disturb", "give_skip"]
Position: TypeAlias = Annotated[int, Meta(ge=1, le=6)]

NUMBERS: tuple[Card, ...] = ("1", "2", "3", "4", "5", "6")
_COPIES: dict[Card, int] = {
    **dict.fromkeys(NUMBERS, 6),
    "wild": 4,
    "skip": 4,
    "elephant": 3,
    "giraffe": 3,
    "raccoon": 3,
    "do_not_disturb": 2,
}
DECK = tuple(card for card, copies in _COPIES.items() for _ in range(copies))


class Options(contract.Options, frozen=True, kw_only=True):
    row_size: Annotated[Position, Meta(description=noop("Cards in each row at the start."))] = 6
    direction: Annotated[
        Literal["clockwise", "counterclockwise"],
        Meta(description=noop("The way the turn travels.")),
    ] = "clockwise"
    wild_wins_game: Annotated[
        bool, Meta(description=noop("Whether a wild monkey may fill a one-card row."))
    ] = False


class Slot(State):
    card: Card
    face_up: bool = False
    seen: bool = False


class Row(State):
    size: int
    """How many cards the seat is dealt. It is 0 once the seat has won the match, or left."""
    slots: list[Slot] = []
    skip: bool = False

    def positions(self, *, face_up: bool) -> list[int]:
        return [at for at, slot in enumerate(self.slots, start=1) if slot.face_up == face_up]

    def slot_for(self, card: Card | None) -> Slot | None:
        """Return the slot where a number belongs, if the row is long enough."""
        if card is None or card not in NUMBERS[: len(self.slots)]:
            return None
        return self.slots[int(card) - 1]

    def needs(self, card: Card | None) -> bool:
        slot = self.slot_for(card)
        return slot is not None and not slot.face_up

    def has_wild_for(self, card: Card | None) -> bool:
        slot = self.slot_for(card)
        return slot is not None and slot.face_up and slot.card == "wild"


class Table(State):
    options: Options
    rows: list[Row]
    round: int = 0
    reshuffles: int = 0
    turn: int = 0
    phase: Phase = "draw"
    held: Card | None = None
    draw_pile: list[Card] = []  # Top first.
    discard_pile: list[Card] = []  # Bottom first.

    @property
    def row(self) -> Row:
        """The row of the seat whose turn it is."""
        return self.rows[self.turn]
