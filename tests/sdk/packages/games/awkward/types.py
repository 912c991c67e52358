"""Names and types that are ordinary in Python, and hard to write in another language."""

import enum
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypedDict, TypeVar

from msgspec import Meta, Struct, field

from games.engine import contract
from games.engine.messages import Action, Event, Private, Public
from games.engine.snapshot import State

T = TypeVar("T")
Time = Annotated[datetime, Meta(tz=True)]
Sign = Literal["+", "-"]
MARKS = (
    *("", " ", "_", "1", "-1", "+1", "1.5", "A♠", "🎲", "猫", "犬", "кот", "größe", "é", "e"),
    *("a-b", "a_b", "aB", "aB2", "RED", "red", "class", "value", "hashCode", "companion"),
    *("it's", '"', "$x", "${x}", "\\", "\n", "\f", "*/"),
)


class Suit(enum.Enum):
    HEARTS = "♥"
    SPADES = "♠"


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2


class Square(NamedTuple):
    file: Literal["a", "b"]
    rank: int


class Buffer(Struct, frozen=True):
    """With the slug `string`, its name is one of Dart's and Kotlin's. /* So is `$this` */"""


class Iterator(Struct, frozen=True):
    rest: "Iterator | None"


class Box(Struct, Generic[T], frozen=True):
    item: T


class Circle(Struct, frozen=True, tag_field="shape", tag=1):
    radius: float


class Line(Struct, frozen=True, tag_field="shape", tag=2):
    ends: tuple[Square, Square]


class Packed(Struct, frozen=True, array_like=True):
    name: str
    count: int = 0


class Page(TypedDict):
    results: list[int]
    next: str


@dataclass
class Token:
    type: Literal["coin", "gem"]
    game: str


class Words(Struct, frozen=True):
    """Each is a keyword, is used by the generated code, or is the same as another once cased."""

    from_: int = field(name="from")
    class_: int = field(name="class")
    in_: int = field(name="in")
    int_: int = field(name="int")
    first: int = field(name="1st")
    dashed: int = field(name="top-card")
    price: int = field(name="$")
    top_card: int
    topCard: int
    größe: int
    hash_code: int
    to_json: int
    to_string: int
    runtime_type: int
    received: int
    override: int
    list_of: list[int]
    json: int
    it: int
    to: int
    copy: int
    encode: int
    when: int
    required: int


class Board(Struct, frozen=True):
    marks: list[Literal[MARKS]]
    words: Words
    suit: Suit
    level: Level
    step: Literal[1, 2, 3]
    mixed: Literal[1, "all"]
    maybe: list[Literal["yes", None]]
    either: list[int | str | None]
    pair: tuple[int, int]
    entry: tuple[Sign, int, Time]
    nothing: tuple[()]
    square: Square
    packed: Packed
    seats: frozenset[int]
    by_seat: dict[int, list[Suit]]
    times: dict[str, list[Time | None]]
    big: Annotated[int, Meta(le=2**53)]
    anything: list[Any]
    null: Any
    empty: Buffer
    chain: Iterator
    boxes: tuple[Box[int], Box[str]]
    shapes: list[Circle | Line | None]
    page: Page
    token: Token


NOON = datetime(2030, 1, 1, 12, 0, 0, 123000, UTC)
BOARD = Board(
    marks=list(MARKS),
    words=Words(*range(16), [16], *range(17, 24)),
    suit=Suit.SPADES,
    level=Level.HIGH,
    step=3,
    mixed="all",
    maybe=["yes", None],
    either=[1, "one", None],
    pair=(1, 2),
    entry=("-", 4, NOON),
    nothing=(),
    square=Square("b", 7),
    packed=Packed("nuts", 3),
    seats=frozenset([1]),
    by_seat={0: [Suit.HEARTS]},
    times={"$": [NOON, None]},
    big=2**40,
    anything=[None, {"a": [1.5]}],
    null=None,
    empty=Buffer(),
    chain=Iterator(Iterator(None)),
    boxes=(Box(1), Box("one")),
    shapes=[Circle(0.5), Line((Square("a", 1), Square("b", 2))), None],
    page={"results": [1], "next": "2"},
    token=Token("gem", "none"),
)


class Options(contract.Options, frozen=True, kw_only=True):
    type: Literal["quick", "long"] = "long"
    limit: int | None = 5


class Spot(Struct, frozen=True):
    in_: Literal[1, 2] = field(name="in")


class Add(Action, frozen=True, tag="+/-"):
    sign: Public[Sign]
    at: Private[Spot]
    limit: int | None = 5


class Pass(Action, frozen=True, tag="it's $0"):
    pass


class Table(State):
    options: Options
    last: Add | Pass | None = None


class Result(Event[Table], frozen=True, tag="result"):
    action_: Public[Add | Pass] = field(name="action")
    secret_: int = field(name="secret", default=0)

    def apply(self, table):
        table.last = self.action_


class Zählung(Event[Table], frozen=True, tag="zählung"):
    pass


class View(contract.View, frozen=True, tag="string"):
    options: Options
    board: Board
    last: Add | Pass | None
