"""What a viewer is shown. The OpenAPI document is made from these."""

from typing import Annotated, Any, Literal, TypeAlias
from uuid import UUID

from msgspec import Meta, Struct

from accounts.contacts import names
from accounts.models import User
from accounts.schemas import Avatar
from games import models
from games.matches.reading.table_names import name_at
from games.models.ratings import rating_value
from games.rules import all_games
from webapi.routing.paging import Next
from webapi.routing.schemas import Time, ref

# These depend on the game, so `games.api.openapi` builds their schemas from the rules.
Options: TypeAlias = Annotated[Any, Meta(extra_json_schema=ref("Options"))]
Action: TypeAlias = Annotated[Any, Meta(extra_json_schema=ref("Action"))]
LoggedAction: TypeAlias = Annotated[Any, Meta(extra_json_schema=ref("LoggedAction"))]
Event: TypeAlias = Annotated[Any, Meta(extra_json_schema=ref("Event"))]
Slug: TypeAlias = Annotated[str, Meta(examples=[next(iter(all_games()))])]
BotLevel: TypeAlias = Literal["easy", "normal"]
TurnSeconds: TypeAlias = Annotated[int, Meta(ge=1, le=30 * 24 * 60 * 60)]


def one_of(choices: type[Any]) -> Meta:
    return Meta(extra_json_schema={"enum": choices.values})


class Player(Struct):
    """Show the `nickname` if there is one, or else the `username`. Both depend on who is looking.

    A `deleted` account leaves an anonymous player.
    """

    id: UUID
    username: Annotated[str, Meta(examples=["ben"])]
    bot: bool
    deleted: bool
    nickname: Annotated[str | None, Meta(description="A child's, if you may see it.")]
    avatar: Avatar | None

    @classmethod
    def of(cls, user: User, *, viewer: User | None) -> "Player":
        return cls.called(names.seen(user, by=viewer), user)

    @classmethod
    def at(cls, match: models.Match, user: User, *, viewer: User | None) -> "Player":
        return cls.called(name_at(match, user, viewer=viewer), user)

    @classmethod
    def called(cls, name: names.Name, user: User) -> "Player":
        is_deleted = user.erased_at is not None
        return cls(user.id, name.username, user.is_bot, is_deleted, name.nickname, name.avatar)


class RatingChange(Struct):
    before: Annotated[int, Meta(examples=[1500])]
    after: Annotated[int, Meta(examples=[1605])]

    @classmethod
    def of(cls, seat: models.Seat, match: models.Match) -> "RatingChange | None":
        if seat.mu_before is None or seat.mu_after is None or match.void_number:
            return None
        return cls(rating_value(seat.mu_before), rating_value(seat.mu_after))


class ScorePart(Struct):
    """A higher `value` is better. The game's `score_names` has a label for each `name`."""

    name: Annotated[str, Meta(examples=["triplets"])]
    value: int


class Seat(Struct):
    """`timeouts` counts those in a row. Spectators are not told of a vacation.

    `bank_seconds` is what is left of its reserve. It does not count down: take off any time that
    has passed since its `bank_from` in `waiting_on`.
    """

    seat: int
    player: Player
    status: Annotated[str, one_of(models.Seat.Status)]
    timeouts: int
    bank_seconds: int
    rank: int | None
    has_moved: Annotated[bool, Meta(description="Until each person has, anybody can call off.")]
    wants_pause: bool
    wants_call_off: bool
    vacation_until: Time | None
    rating_change: RatingChange | None
    score: Annotated[
        list[ScorePart] | None,
        Meta(description="Most important first. Null before the deal, and once the seat is out."),
    ]
    bot_level: Annotated[BotLevel | None, Meta(description="Null for a person.")]


class Question(Struct):
    """A waited-on seat. `since` is the move that asked it.

    While its clock is stopped, `deadline` is null and `seconds_left` is not. Both include the
    reserve, which drains from `bank_from`. That is null with no reserve, or a stopped clock.
    """

    seat: int
    since: int
    deadline: Time | None
    seconds_left: float | None
    bank_from: Time | None


class Clock(Struct):
    turn_seconds: int
    on_timeout: Annotated[str, one_of(models.Match.OnTimeout)]
    max_timeouts: int
    vacation: bool
    bank_seconds: int

    @classmethod
    def of(cls, match: models.Match) -> "Clock":
        return cls(
            match.turn_seconds,
            match.on_timeout,
            match.max_timeouts,
            match.allows_vacation,
            match.bank_seconds,
        )


class Fairness(Struct):
    """`commitment` is the SHA-256 of the seed, which is shown once the match is over. Both hex."""

    commitment: str
    seed: str | None
    chosen: Annotated[
        bool, Meta(description="The operator chose the seed, and can know every card. Say so.")
    ]


class MatchSummary(Struct):
    """A match without its table.

    A seat is held for each of `invited`. A spectator sees no `invited`, `join_code` or rematch,
    but a guardian who watches sees the first two as their child does.
    `rematch` is set while you are seated or invited in it, and `rematch_of` if you can open it.
    """

    id: UUID
    game: Slug
    status: Annotated[str, one_of(models.Match.Status)]
    version: int
    visibility: Annotated[str, one_of(models.Match.Visibility)]
    join_code: str | None
    join_url: str | None
    host: Player
    seat_count: int
    seating: Annotated[str, one_of(models.Match.Seating)]
    rules_version: int
    created_at: Time
    started_at: Time | None
    ended_at: Time | None
    updated_at: Time
    paused_by_staff: bool
    paused_until: Annotated[Time | None, Meta(description="When a players' pause ends by itself.")]
    nudged_at: Time | None
    options: Options
    clock: Clock
    seats: list[Seat]
    invited: list[Player]
    free_seats: int
    rematch: UUID | None
    rematch_of: UUID | None
    successor: Annotated[
        UUID | None, Meta(description="The match into which this lobby was merged.")
    ]
    you: int | None
    waiting_on: list[Question]
    fairness: Fairness
    rated: bool
    rating_status: Annotated[
        Literal["pending", "counted", "not_counted", "voided"] | None,
        Meta(description="Once a rated match is over."),
    ]
    phrases_heard: Annotated[int, Meta(description="When it rises, fetch the phrases again.")]
    phrases_muted: bool
    league: Annotated[
        UUID | None, Meta(description="If set, players cannot pause it, or call it off alone.")
    ]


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
    by: Annotated[str, one_of(models.Move.By)]
    action: LoggedAction
    events: list[Event]
    at: Time
    replay: Annotated[list[Frame] | None, Meta(description="Only where it is asked for.")] = None


class MatchPage(Struct):
    results: list[MatchSummary]
    next: Next
