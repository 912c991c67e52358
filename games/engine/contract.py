"""What a game implements. `docs/game-reference.md` describes it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Annotated, Any, Generic, NamedTuple, TypeAlias, TypeVar

import msgspec

from games.engine.language import noop
from games.engine.messages import Action, Event, SeatNumber, Viewer
from games.engine.play import Play
from games.engine.snapshot import TableT
from games.engine.telling import Area, Clause, plain_clause, plain_picture

__all__ = ["Game", "Mix", "Options", "Orders", "Pace", "Preset", "View"]


class Options(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base of a game's options. Every option needs a default."""

    first_seat: Annotated[
        SeatNumber, msgspec.Meta(description=noop("The seat that plays first."))
    ] = 0


class Orders(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base of a game's standing orders. Every default must leave the player to be asked."""


class View(msgspec.Struct, frozen=True, tag_field="type"):
    """The base of a game's view. Its tag is the game's slug."""

    def draw(self) -> str:
        """Return the view as text for a terminal."""
        return msgspec.json.encode(self).decode()


class Pace(NamedTuple):
    """A match's median length if people come once a day. A wait is one for a different person."""

    waits: int
    days: int


class Preset(msgspec.Struct, frozen=True, kw_only=True):
    """A way to play that an app can offer by name."""

    slug: str
    name: str
    options: Options
    orders: Orders
    """The suggested orders. The pace assumes that everybody takes them, and that nobody plans."""
    pace: Mapping[int, Pace]
    """The pace for each seat count, from `make bench-play`."""


OptionsT = TypeVar("OptionsT", bound=Options)

Mix: TypeAlias = Callable[[list[Any]], None]
"""Shuffles a list in place, and returns nothing."""


class Game(ABC, Generic[OptionsT, TableT]):
    slug: str
    name: str
    min_seats: int
    max_seats: int
    rules_version: int = 1
    provisional_matches: int = 20
    """How many played-out matches settle a rating. The more luck there is, the more it takes."""
    is_built_in: bool = False
    """Whether it ships with Turnpost. Those come first, and keep a shared `type` in OpenAPI."""

    options_type: type[OptionsT]
    orders_type: type[Orders] = Orders
    table_type: type[TableT]
    view_type: type[View]
    action_types: tuple[type[Action], ...]
    same_question: tuple[tuple[type[Action], ...], ...] = ()
    """Groups of action types that answer one question, even while only some of them are legal."""
    event_types: tuple[type[Event[Any]], ...]
    first_deck: tuple[str, ...] = ()
    """What the deal shuffles first, in the order that it goes in. It lets players check it."""
    presets: tuple[Preset, ...] = ()
    piece_names: Mapping[str, str] = {}
    """What an app calls the cards or tokens that a view gives as codes."""
    score_names: Mapping[str, str] = {}
    """The code and label of each part of a score, most important first. Without any, no score."""

    def settle(self, options: OptionsT, seat_count: int) -> OptionsT:
        """Fill in the options that depend on how many seats start."""
        return options

    @abstractmethod
    def empty_table(self, options: OptionsT, seat_count: int) -> TableT:
        """Return the table before the deal. Every log is folded from here, so keep rules out."""

    @abstractmethod
    def deal(self, play: Play[TableT]) -> None:
        """Set the table and ask the first seat."""

    @abstractmethod
    def legal_actions(self, table: TableT, seat: int) -> Sequence[Action]:
        """List every action that `decide` would accept from a waited-on seat, each once."""

    @abstractmethod
    def decide(self, play: Play[TableT], seat: int, action: Action) -> None:
        """Play a waited-on seat's action, or raise `IllegalAction`."""

    @abstractmethod
    def time_out(self, play: Play[TableT], seat: int) -> None:
        """Carry on without a waited-on seat's choice."""

    @abstractmethod
    def leave(self, play: Play[TableT], seat: int) -> None:
        """Carry on without a seat, at any moment. If one remains, the engine then ends play."""

    @abstractmethod
    def view(self, table: TableT, viewer: Viewer, *, finished: bool) -> View:
        """Build up what the viewer may know."""

    def follow_orders(self, view: Any, actions: Sequence[Action], orders: Any) -> Action | None:
        """Return the legal action that a waited-on seat's orders call for, if any."""
        return None

    def plan_choices(self, view: Any, seat: int) -> Sequence[Action]:
        """List what a seat could plan now, whoever's turn it is, including its legal actions."""
        return ()

    def merit(self, view: Any, action: Action) -> float:
        """Score a legal action from its seat's view. A bot plays one of the best."""
        return 0

    def easy_choices(self, view: Any, actions: Sequence[Action]) -> Sequence[Action]:
        """List what an easy bot picks from at random. An action listed twice is twice as likely.

        By default, about half of its moves are among the best, and the rest are any at all.
        """
        merits = {action: self.merit(view, action) for action in actions}
        most = max(merits.values())
        best = [action for action in actions if merits[action] == most]
        return best * round(len(actions) / len(best)) + list(actions)

    def seat_score(self, table: TableT, seat: int) -> Sequence[int]:
        """Give a playing seat's values for `score_names`, from public facts. Higher is better.

        At the end they must order the seats as the ranks do, so leave off any that do not count.
        """
        return ()

    def is_mid_turn(self, view: Any) -> bool:
        """Whether a seat that its own action asked anew is still on the same turn."""
        return False

    def dealt_order(self, event: Any) -> Sequence[str]:
        """Return `first_deck` in its shuffled order, if this event holds it."""
        return ()

    def picture(self, view: Any) -> list[Area]:
        """Lay out a spectator's view for the admin to draw."""
        return plain_picture(view)

    def picture_secrets(self, table: TableT) -> list[Area]:
        """Lay out what `picture` leaves out, for staff who may see it."""
        return plain_picture(table)

    def tell(self, event: Any, names: Sequence[str]) -> Clause | None:
        """Put an event into words, or return `None` to skip it.

        Unless the reader may see the whole event, every field that is not `Public` is `None`.
        """
        return plain_clause(event)

    def tell_reader(self, event: Any, names: Sequence[str], you: int) -> str | None:
        """Word an event about the reader as a sentence with "you". `None` leaves it to `tell`.

        The reader's own `Private` fields are filled in.
        """
        return None

    def tell_refusal(self, reason: str, action: Any, names: Sequence[str], you: int) -> str | None:
        """Word why the reader's action was refused. `None` leaves it to the refusal's `detail`."""
        return None

    def pieces(self, table: TableT) -> Iterable[Hashable]:
        """List the cards or tokens that are never made or lost, for the conformance suite."""
        return ()

    @abstractmethod
    def redeal(self, table: TableT, viewer: Viewer, mix: Mix) -> None:
        """Rearrange all that the viewer cannot know, so that the conformance suite finds leaks."""
