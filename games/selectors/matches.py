"""A match, and lists of matches, as one viewer may see them. `None` is a spectator."""

import hashlib
from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import Q, Value
from django.db.models.functions import Coalesce

from accounts.models import User
from accounts.notifications import deep_links
from games.engine import runner
from games.models import Match, Seat
from games.selectors import shapes
from games.selectors.loading import with_rosters
from webapi.paging import Cursor

NEVER = datetime(9999, 1, 1, tzinfo=UTC)
"""Sorts a stopped clock last."""


def show_match(match: Match, *, viewer: User | None) -> shapes.Match:
    fields = _fields(match, viewer)
    view, actions = None, []
    # An Idempotency-Key still gives a private match to the host who left it.
    if match.version and (viewer is None or match.is_visible_to(viewer)):
        view = runner.view(match.rules, match.state, fields["you"])
    if match.status == Match.Status.ACTIVE:
        actions = runner.legal_actions(match.rules, match.state, fields["you"])
    return shapes.Match(**fields, view=view, legal_actions=actions)


def etag(match: Match, *, viewer: User) -> str:
    """Changes whenever `show_match` would, and runs no rules."""
    names = [user.username for user in (match.host, *match.people)]
    # After a restore from a backup, a revision comes round again, but not at the same time.
    change = match.revision, match.updated_at.timestamp()
    parts = (settings.TURNPOST_VERSION, match.id, change, viewer.id, names)
    return f'"{hashlib.sha256(repr(parts).encode()).hexdigest()[:32]}"'


def list_matches(
    *,
    viewer: User,
    statuses: Collection[str],
    my_turn: bool | None,
    after: Cursor | None,
    limit: int,
) -> tuple[list[shapes.MatchSummary], Cursor | None]:
    """A page of the viewer's own matches, and where the next one starts."""
    seats = Seat.objects.filter(user=viewer)
    if statuses:
        seats = seats.filter(match__status__in=statuses)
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


def summaries(ids: list[UUID], *, viewer: User) -> list[shapes.MatchSummary]:
    """In this order, leaving out any that the viewer may no longer see."""
    matches = with_rosters(Match.objects.filter(id__in=ids).defer("snapshot"))
    matches.sort(key=lambda match: ids.index(match.id))
    return [summary(match, viewer=viewer) for match in matches if match.is_visible_to(viewer)]


def summary(match: Match, *, viewer: User | None) -> shapes.MatchSummary:
    return shapes.MatchSummary(**_fields(match, viewer))


def _fields(match: Match, viewer: User | None) -> dict[str, Any]:
    own, chance, free_seats = match.seat_of(viewer), match.chance, match.free_seats
    is_insider = match.is_for(viewer)
    return {
        "id": match.id,
        "game": match.game,
        "status": match.status,
        "version": match.version,
        "visibility": match.visibility,
        "join_code": match.join_code if own else None,
        "join_url": deep_links.to_join(match.join_code) if own and free_seats else None,
        "host": shapes.Player.of(match.host),
        "seat_count": match.seat_count,
        "seating": match.seating,
        "rules_version": match.rules_version,
        "created_at": match.created_at,
        "started_at": match.started_at,
        "ended_at": match.ended_at,
        "updated_at": match.updated_at,
        "paused_by_staff": match.is_held_by_staff,
        "nudged_at": match.nudged_at,
        "options": dict(sorted(match.options.items())),
        "clock": shapes.Clock(
            match.turn_seconds, match.on_timeout, match.max_timeouts, match.allows_vacation
        ),
        "seats": [
            shapes.Seat(
                seat.number,
                shapes.Player.of(seat.user),
                seat.status,
                seat.timeouts,
                seat.rank,
                seat.wants_pause,
                match.vacation_of(seat) if own else None,
            )
            for seat in match.roster
        ],
        "invited": [shapes.Player.of(user) for user in match.invited if is_insider],
        "free_seats": free_seats,
        "rematch": match.rematch_id if own else None,
        "rematch_of": match.rematch_of_id if is_insider else None,
        "you": own.number if own else None,
        "waiting_on": [
            shapes.Question(
                seat.number,
                seat.since,
                seat.deadline,
                None if seat.time_left is None else seat.time_left.total_seconds(),
            )
            for seat in match.roster
            if seat.since is not None
        ],
        "fairness": shapes.Fairness(
            chance.commitment, chance.seed.hex() if match.is_over else None
        ),
    }
