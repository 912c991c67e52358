"""A match, and lists of matches, as one viewer may see them. `None` is a spectator."""

from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any, cast
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, Value
from django.db.models.functions import Coalesce
from rest_framework.fields import BooleanField

import store
from accounts.models import User
from accounts.models.users import NAME_COLUMNS
from accounts.notifications import deep_links
from games.engine import runner
from games.matches.loading import MATCH_ID, USER_ID, Rosters, all_but, filled, listed
from games.matches.reading import schemas, scores
from games.models import Match, Seat
from games.rules import all_games
from webapi.routing import etags
from webapi.routing.fields import Choice, Choices, Id
from webapi.routing.paging import MAX_PAGE_SIZE, Cursor, CursorQuery

NEVER = datetime(9999, 1, 1, tzinfo=UTC)
"""A deadline that sorts a stopped clock last."""

FOR_ETAG = Rosters(
    Match.objects.filter(id=MATCH_ID),
    defer=[
        *all_but(
            Match,
            ("game", "revision", "updated_at", "status", "host", "allows_vacation", "rematch"),
        ),
        *all_but(
            Seat,
            ("match", "user", "number", "status", "phrases_heard", "is_muted", "chose_table"),
            via="joined__",
        ),
        *all_but(User, (*NAME_COLUMNS, "vacation_until"), via="joined__user__"),
    ],
)
"""Loads a match with only what `etag` needs."""

_STATUSES = [store.Parameter(f"status{n}", Match, "status") for n in range(len(Match.Status))]


class MatchQuery(CursorQuery, frozen=True):
    status: Annotated[list[str] | None, Choices(Match.Status.values, required=False)]
    my_turn: Annotated[
        bool | None,
        BooleanField(
            default=None, allow_null=True, help_text="Whether the match is waiting on you."
        ),
    ]
    game: Annotated[str | None, Choice(list(all_games()), required=False)]
    opponent: Annotated[
        UUID | None, Id(required=False, help_text="The id of another player who has a seat.")
    ]


def show_match(match: Match, *, viewer: User | None) -> schemas.Match:
    fields = _fields(match, viewer)
    view, actions = None, []
    # An Idempotency-Key still gives a private match to the host who left it.
    may_see = fields["you"] is not None or viewer is None or match.is_visible_to(viewer)
    if not may_see:
        for seat in fields["seats"]:
            seat.score = None
    elif match.version and match.can_be_shown:
        view = runner.view(match.rules, match.state, fields["you"])
    if match.status == Match.Status.ACTIVE and match.has_rules:
        actions = runner.legal_actions(match.rules, match.state, fields["you"])
    return schemas.Match(**fields, view=view, legal_actions=actions)


def etag(match: Match, *, viewer: User) -> str:
    """Return an ETag that changes whenever `show_match` would. It runs no rules."""
    names = [schemas.Player.at(match, user, viewer=viewer) for user in (match.host, *match.people)]
    own = match.seat_of(viewer)
    away = [match.vacation_of(seat) for seat in match.roster] if own else []
    phrases = own and (own.phrases_heard, own.is_muted)
    # After a restore from a backup, a revision comes round again, but not at the same time.
    stored = match.id, match.revision, match.updated_at, match.has_rules
    who = viewer.id, viewer.family_id  # A guardian may watch only while they are one.
    return etags.of(stored, who, names, away, phrases, match.rematch_for(viewer))


def list_matches(
    *, viewer: User, query: MatchQuery
) -> tuple[list[schemas.MatchSummary], Cursor | None]:
    """Return a page of the viewer's own matches, and where the next one starts."""
    after, limit = query.cursor, query.limit
    select = _own_seats(
        my_turn=query.my_turn,
        by_status=bool(query.status),
        by_game=bool(query.game),
        by_opponent=bool(query.opponent),
        has_cursor=bool(after),
    )
    seats = select(
        user_id=viewer.id,
        game=query.game,
        opponent=query.opponent,
        after_key=after and after.at,
        after_id=after and after.id,
        **filled(_STATUSES, set(query.status or ())),
    )
    keys = [Cursor(seat.key, seat.match_id) for seat in seats]

    page = summaries([key.id for key in keys[:limit]], viewer=viewer)
    page = [match for match in page if match.you is not None]
    return page, keys[limit - 1] if len(keys) > limit else None


@cache
def _own_seats(
    *, my_turn: bool | None, by_status: bool, by_game: bool, by_opponent: bool, has_cursor: bool
) -> store.Select[Any]:
    """Build the statement for one of the 48 ways to filter. A seat's `key` is its sort key."""
    seats = Seat.objects.filter(user=USER_ID)
    if by_status:
        seats = seats.filter(match__status__in=_STATUSES)
    if by_game:
        seats = seats.filter(match__game=store.Parameter("game", Match, "game"))
    if by_opponent:
        theirs = Seat.objects.filter(user=store.Parameter("opponent", User)).exclude(user=USER_ID)
        seats = seats.filter(Exists(theirs.filter(match=OuterRef("match"))))
    if my_turn is not None:
        asked = Q(since__isnull=False, match__status=Match.Status.ACTIVE)
        seats = seats.filter(asked if my_turn else ~asked)

    key = Coalesce("deadline", Value(NEVER)) if my_turn else F("match__created_at")
    sign, beyond = ("", "gt") if my_turn else ("-", "lt")
    seats = seats.only("match").annotate(key=key).order_by(sign + "key", sign + "match_id")
    if has_cursor:
        after_key = store.Parameter("after_key", Match, "created_at")
        tied = Q(key=after_key, **{f"match__id__{beyond}": store.Parameter("after_id", Match)})
        seats = seats.filter(Q(**{f"key__{beyond}": after_key}) | tied)
    return store.Select(seats[: MAX_PAGE_SIZE + 1])  # A limit cannot be a parameter.


def summaries(ids: list[UUID], *, viewer: User) -> list[schemas.MatchSummary]:
    """Summarize these matches in this order, except any that the viewer may no longer see."""
    return summarize([match for match in listed(ids) if match.is_visible_to(viewer)], viewer=viewer)


def summarize(matches: list[Match], *, viewer: User) -> list[schemas.MatchSummary]:
    """Summarize matches that were loaded without their snapshots."""
    scores.load_snapshots(matches)
    return [summary(match, viewer=viewer) for match in matches]


def summary(match: Match, *, viewer: User | None) -> schemas.MatchSummary:
    return schemas.MatchSummary(**_fields(match, viewer))


def _fields(match: Match, viewer: User | None) -> dict[str, Any]:
    own, chance, free_seats = match.seat_of(viewer), match.chance, match.free_seats
    child = match.child_of(viewer)
    is_insider, has_code = own or child or match.is_for(viewer), own or match.seat_of(child)
    by_seat: list[Any] = scores.of(match)  # Already in the shape of `schemas.ScorePart`.
    return {
        "id": match.id,
        "game": match.game,
        "status": match.status,
        "version": match.version,
        "visibility": match.visibility,
        "join_code": match.join_code if has_code else None,
        "join_url": deep_links.to_join(match.join_code) if has_code and free_seats else None,
        "host": schemas.Player.at(match, match.host, viewer=viewer),
        "seat_count": match.seat_count,
        "seating": match.seating,
        "rules_version": match.rules_version,
        "created_at": match.created_at,
        "started_at": match.started_at,
        "ended_at": match.ended_at,
        "updated_at": match.updated_at,
        "paused_by_staff": match.is_held_by_staff,
        "paused_until": match.paused_until,
        "nudged_at": match.nudged_at,
        "options": dict(sorted(match.options.items())),
        "clock": schemas.Clock.of(match),
        "seats": [
            schemas.Seat(
                seat.number,
                schemas.Player.at(match, seat.user, viewer=viewer),
                seat.status,
                seat.timeouts,
                match.bank_seconds - seat.bank_spent,
                seat.rank,
                seat.has_moved,
                seat.wants_pause_at is not None,
                seat.wants_call_off_at is not None,
                match.vacation_of(seat) if own else None,
                schemas.RatingChange.of(seat, match),
                by_seat[seat.number],
                cast(schemas.BotLevel, seat.bot_level) if seat.user.is_bot else None,
            )
            for seat in match.roster
        ],
        "invited": [
            schemas.Player.at(match, user, viewer=viewer) for user in match.invited if is_insider
        ],
        "free_seats": free_seats,
        "rematch": match.rematch_for(viewer),
        "rematch_of": match.earlier_match_for(viewer),
        "successor": match.successor_id,
        "you": own.number if own else None,
        "waiting_on": [
            schemas.Question(
                seat.number,
                seat.since,
                seat.deadline,
                None if seat.time_left is None else seat.time_left.total_seconds(),
                seat.bank_from,
            )
            for seat in match.roster
            if seat.since is not None
        ],
        "rated": match.rated,
        "rating_status": match.rating_status,
        "phrases_heard": own.phrases_heard if own else 0,
        "phrases_muted": bool(own and own.is_muted),
        "league": match.league_id,
        "fairness": schemas.Fairness(
            chance.commitment, chance.seed.hex() if match.is_over else None, match.seed_is_chosen
        ),
    }
