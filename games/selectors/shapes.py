"""What a viewer is shown. The OpenAPI document is made from these."""

from typing import Annotated, Any, TypeAlias
from uuid import UUID

from msgspec import Meta, Struct

from accounts.models import User
from games import models
from games.rules import all_games
from webapi.schemas import Time, ref

# These depend on the game, so `games.api.openapi` builds their schemas from the rules.
Options: TypeAlias = Annotated[Any, Meta(extra_json_schema=ref("Options"))]
Action: TypeAlias = Annotated[Any, Meta(extra_json_schema=ref("Action"))]
LoggedAction: TypeAlias = Annotated[Any, Meta(extra_json_schema=ref("LoggedAction"))]
Event: TypeAlias = Annotated[Any, Meta(extra_json_schema=ref("Event"))]
Slug: TypeAlias = Annotated[str, Meta(examples=[next(iter(all_games()))])]


def _one_of(choices: type[Any]) -> Meta:
    return Meta(extra_json_schema={"enum": choices.values})


class Player(Struct):
    """A `deleted` account leaves an anonymous player."""

    id: UUID
    username: Annotated[str, Meta(examples=["ben"])]
    bot: bool
    deleted: bool

    @classmethod
    def of(cls, user: User) -> "Player":
        return cls(user.id, user.username, user.is_bot, user.erased_at is not None)


class Seat(Struct):
    """`timeouts` counts those in a row. Spectators are not told of a vacation."""

    seat: int
    player: Player
    status: Annotated[str, _one_of(models.Seat.Status)]
    timeouts: int
    rank: int | None
    wants_pause: bool
    vacation_until: Time | None


class Question(Struct):
    """A waited-on seat. `since` is the move that asked it.

    While its clock is stopped, `deadline` is null and `seconds_left` is not.
    """

    seat: int
    since: int
    deadline: Time | None
    seconds_left: float | None


class Clock(Struct):
    turn_seconds: int
    on_timeout: Annotated[str, _one_of(models.Match.OnTimeout)]
    max_timeouts: int
    vacation: bool


class Fairness(Struct):
    """`commitment` is the SHA-256 of the seed, which is shown once the match is over. Both hex."""

    commitment: str
    seed: str | None


class MatchSummary(Struct):
    """A match without its table.

    A seat is held for each of `invited`. A spectator sees no `invited`, `join_code` or rematch.
    """

    id: UUID
    game: Slug
    status: Annotated[str, _one_of(models.Match.Status)]
    version: int
    visibility: Annotated[str, _one_of(models.Match.Visibility)]
    join_code: str | None
    join_url: str | None
    host: Player
    seat_count: int
    seating: Annotated[str, _one_of(models.Match.Seating)]
    rules_version: int
    created_at: Time
    started_at: Time | None
    ended_at: Time | None
    updated_at: Time
    paused_by_staff: bool
    nudged_at: Time | None
    options: Options
    clock: Clock
    seats: list[Seat]
    invited: list[Player]
    free_seats: int
    rematch: UUID | None
    rematch_of: UUID | None
    you: int | None
    waiting_on: list[Question]
    fairness: Fairness


class Match(MatchSummary):
    """A match as the caller may see it. `view` is null before the start."""

    view: Annotated[Any, Meta(extra_json_schema={"anyOf": [ref("View"), {"type": "null"}]})]
    legal_actions: list[Action]


class Frame(Struct):
    """The table just after the event at this index of the move's `events`. `text` may be empty."""

    event: int
    text: str
    view: Annotated[Any, Meta(extra_json_schema=ref("View"))]


class Deal(Struct):
    """`order` is the game's `first_deck` as the log dealt it, by the shuffle with this number."""

    seed: Annotated[str, Meta(examples=["00" * 32])]
    shuffle: Annotated[int | None, Meta(examples=[0])]
    order: list[str] | None


class Move(Struct, omit_defaults=True):
    """A log entry. What the caller may not see is null until the match is over."""

    number: int
    seat: int | None
    by: Annotated[str, _one_of(models.Move.By)]
    action: LoggedAction
    events: list[Event]
    at: Time
    replay: Annotated[list[Frame] | None, Meta(description="Only where it is asked for.")] = None


class LiveMatch(Struct):
    """`deadline` is your own. `updated_at` also shows changes that are not moves."""

    id: UUID
    game: Slug
    status: Annotated[str, _one_of(models.Match.Status)]
    version: int
    updated_at: Time
    my_turn: bool
    deadline: Time | None


class Summary(Struct):
    """`matches` are the open, active and paused ones that you have not left, newest first."""

    my_turn: int
    unread: int
    invitations: int
    matches: list[LiveMatch]


class Invitation(Struct):
    match: MatchSummary
    sender: Player
    created_at: Time


class Record(Struct):
    """Finished matches. A shared first place is a win."""

    game: Slug
    played: int
    won: int


class Profile(Struct):
    """The pace is from the last 100 moves of the last 10 matches, and is null with no turns.

    `blocked` says whether you have blocked them.
    """

    player: Player
    games: list[Record]
    median_move_seconds: Annotated[float | None, Meta(examples=[5400])]
    timeout_share: Annotated[float | None, Meta(examples=[0.025])]
    turns_counted: Annotated[int, Meta(examples=[240])]
    blocked: bool


class Opponent(Struct):
    """With your latest match together."""

    player: Player
    match: UUID
    game: Slug
    started_at: Time
