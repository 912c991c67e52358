"""A match, and lists of matches, as one viewer may see them. `None` is a spectator."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, Value
from django.db.models.functions import Coalesce

from accounts.models import User
from accounts.models.users import NAME_COLUMNS
from accounts.notifications import deep_links
from games.engine import runner
from games.matches import schemas
from games.matches.loading import MATCH_ID, Rosters, all_but, with_rosters
from games.models import Match, Seat
from webapi import etags
from webapi.paging import Cursor

NEVER = datetime(9999, 1, 1, tzinfo=UTC)
"""Sorts a stopped clock last."""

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
"""It reads only what `etag` needs."""


def show_match(match: Match, *, viewer: User | None) -> schemas.Match:
    fields = _fields(match, viewer)
    view, actions = None, []
    # An Idempotency-Key still gives a private match to the host who left it.
    if match.version and match.can_be_shown and (viewer is None or match.is_visible_to(viewer)):
        view = runner.view(match.rules, match.state, fields["you"])
    if match.status == Match.Status.ACTIVE and match.has_rules:
        actions = runner.legal_actions(match.rules, match.state, fields["you"])
    return schemas.Match(**fields, view=view, legal_actions=actions)


def etag(match: Match, *, viewer: User) -> str:
    """Changes whenever `show_match` would, and runs no rules."""
    names = [schemas.Player.at(match, user, viewer=viewer) for user in (match.host, *match.people)]
    own = match.seat_of(viewer)
    away = [match.vacation_of(seat) for seat in match.roster] if own else []
    phrases = own and (own.phrases_heard, own.is_muted)
    # After a restore from a backup, a revision comes round again, but not at the same time.
    stored = match.id, match.revision, match.updated_at, match.has_rules
    who = viewer.id, viewer.family_id  # A guardian may watch only while they are one.
    return etags.of(stored, who, names, away, phrases, match.rematch_for(viewer))


def list_matches(
    *,
    viewer: User,
    statuses: Collection[str],
    my_turn: bool | None,
    game: str | None = None,
    opponent: UUID | None = None,
    after: Cursor | None,
    limit: int,
) -> tuple[list[schemas.MatchSummary], Cursor | None]:
    """A page of the viewer's own matches, and where the next one starts."""
    seats = Seat.objects.filter(user=viewer)
    if statuses:
        seats = seats.filter(match__status__in=statuses)
    if game:
        seats = seats.filter(match__game=game)
    if opponent:
        theirs = Seat.objects.filter(user=opponent).exclude(user=viewer)
        seats = seats.filter(Exists(theirs.filter(match=OuterRef("match"))))
    if my_turn is not None:
        asked = Q(since__isnull=False, match__status=Match.Status.ACTIVE)
        seats = seats.filter(asked if my_turn else ~asked)

    seats = seats.annotate(due=Coalesce("deadline", Value(NEVER)))
    key, sign, beyond = ("due", "", "gt") if my_turn else ("match__created_at", "-", "lt")
    if after:
        tied = Q(**{key: after.at, f"match__id__{beyond}": after.id})
        seats = seats.filter(Q(**{f"{key}__{beyond}": after.at}) | tied)
    rows = seats.order_by(sign + key, sign + "match_id").values_list(key, "match_id")
    keys = [Cursor(*row) for row in rows[: limit + 1]]

    page = summaries([key.id for key in keys[:limit]], viewer=viewer)
    page = [match for match in page if match.you is not None]
    return page, keys[limit - 1] if len(keys) > limit else None


def summaries(ids: list[UUID], *, viewer: User) -> list[schemas.MatchSummary]:
    """In this order, leaving out any that the viewer may no longer see."""
    matches = with_rosters(Match.objects.filter(id__in=ids).defer("snapshot")) if ids else []
    matches.sort(key=lambda match: ids.index(match.id))
    return [summary(match, viewer=viewer) for match in matches if match.is_visible_to(viewer)]


def summary(match: Match, *, viewer: User | None) -> schemas.MatchSummary:
    return schemas.MatchSummary(**_fields(match, viewer))


def _fields(match: Match, viewer: User | None) -> dict[str, Any]:
    own, chance, free_seats = match.seat_of(viewer), match.chance, match.free_seats
    child = match.child_of(viewer)
    is_insider, has_code = match.is_for(viewer) or child, own or match.seat_of(child)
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
                seat.rank,
                seat.wants_pause_at is not None,
                match.vacation_of(seat) if own else None,
                schemas.RatingChange.of(seat, match),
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
            )
            for seat in match.roster
            if seat.since is not None
        ],
        "rated": match.rated,
        "rating_status": match.rating_status,
        "phrases_heard": own.phrases_heard if own else 0,
        "phrases_muted": bool(own and own.is_muted),
        "fairness": schemas.Fairness(
            chance.commitment, chance.seed.hex() if match.is_over else None
        ),
    }
