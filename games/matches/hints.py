"""Whom a change concerns, for live streams and the home screen's ETags."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.hints import posting
from accounts.models import User
from games.matches.change import MatchChange
from games.matches.loading import live_seats
from games.models import Invitation, Seat


def follow_change(change: MatchChange) -> None:
    """Hint at a change. Somebody who has just lost sight of the match is told only to resync."""
    if change.is_visible:
        match = change.locked.match
        seeing = change.people if match.is_public else {user.id for user in match.people}
        posting.post(seeing, match=match.id, version=match.version)
        posting.post(change.people - seeing, resync=True)


def post_new_name(user: User) -> None:
    _post_to(partial(_shown_the_name, user), resync=True)


def post_new_vacation(user: User) -> None:
    """Change the ETags of the user's tables. Each match hints for itself, as its clocks change."""
    _post_to(lambda: _people_in(live_seats(viewer=user).values("match")))


def _post_to(find: Callable[[], set[UUID]], **what: bool) -> None:
    posting.post(found := find(), **what)
    # No match is locked, so somebody may join one, and read it, before this is committed.
    transaction.on_commit(lambda: posting.post(find() - found, **what))


def _shown_the_name(user: User) -> set[UUID]:
    held = Invitation.objects.filter(Invitation.PENDING, Q(user=user) | Q(sender=user))
    return {user.id} | _people_in(user.seats.values("match")) | _people_in(held.values("match"))


def _people_in(matches: QuerySet[Any, Any]) -> set[UUID]:
    seated = Seat.objects.filter(match__in=matches, user__is_active=True)
    invited = Invitation.objects.filter(Invitation.PENDING, match__in=matches)
    return {id for (id,) in seated.values_list("user").union(invited.values_list("user"))}
