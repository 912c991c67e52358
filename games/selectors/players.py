"""What a player may know of their own affairs."""

from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.db.models import F, FilteredRelation, Q, QuerySet

from accounts.models import User
from accounts.notifications import inbox
from games.engine.contract import Game, Orders
from games.models import DefaultOrders, Invitation, Match, Seat
from games.selectors import matches, shapes
from games.selectors.loading import count_of, own_seat

VACATION_ALLOWANCE = timedelta(days=30)
YEAR = timedelta(days=365)


def orders(match: Match, *, viewer: User) -> Orders:
    return msgspec.convert(own_seat(match, viewer=viewer).orders, match.rules.orders_type)


def default_orders(game: Game[Any, Any], *, viewer: User) -> Orders:
    kept = DefaultOrders.objects.filter(user=viewer, game=game.slug).first()
    return msgspec.convert(kept.orders if kept else {}, game.orders_type)


def live_seats(*, viewer: User) -> QuerySet[Seat]:
    return viewer.seats.filter(status=Seat.Status.PLAYING, rank=None, match__ended_at=None)


def live_and_recent(
    *, viewer: User, recent: int
) -> tuple[list[shapes.MatchSummary], list[shapes.MatchSummary]]:
    """Those that wait on the viewer come first. The recent are those that they are done with."""
    live = live_seats(viewer=viewer)
    by_urgency = live.order_by(
        F("deadline").asc(nulls_last=True), F("since").asc(nulls_last=True), "-match__updated_at"
    )
    done = (
        viewer.seats.filter(match__version__gt=0)
        .exclude(id__in=live)
        .order_by("-match__updated_at")
    )
    first, second = (
        matches.summaries(list(seats.values_list("match", flat=True)), viewer=viewer)
        for seats in (by_urgency, done[:recent])
    )
    return first, second


def vacation_left(*, viewer: User, now: datetime) -> timedelta:
    """The allowance, less what was taken in the last year and what is booked."""
    since = now - YEAR
    taken = (each.end - max(each.start, since) for each in viewer.vacations.filter(end__gt=since))
    return VACATION_ALLOWANCE - sum(taken, timedelta())


def summary(*, viewer: User) -> shapes.Summary:
    """One statement. It starts from the user, so that there is a row even with no match."""
    counts = {
        "unread": count_of(inbox.unread(viewer=viewer)),
        "invited": count_of(viewer.invitations.filter(Invitation.PENDING)),
    }
    playing = Q(seats__status=Seat.Status.PLAYING, seats__rank=None)
    columns = ("id", "game", "status", "version", "updated_at")
    user: Any = User.objects.filter(id=viewer.id)
    rows = list(
        user.annotate(seat=FilteredRelation("seats", condition=playing), **counts)
        .order_by("-seat__match__created_at", "seat__match")
        .values_list(
            *counts, "seat__since", "seat__deadline", *(f"seat__match__{c}" for c in columns)
        )
    )
    live = [
        shapes.LiveMatch(
            id, game, status, version, at, since is not None and status == "active", deadline
        )
        for _, _, since, deadline, id, game, status, version, at in rows
        if status in (Match.Status.OPEN, Match.Status.ACTIVE, Match.Status.PAUSED)
    ]
    unread, invited = rows[0][:2]
    return shapes.Summary(sum(match.my_turn for match in live), unread, invited, live)
