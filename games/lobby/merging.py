"""Brings together people who wait in different lobbies on the same terms."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import User
from games.lobby import invitations, joining, offers, pairing, seating
from games.matches.change import LockedMatch
from games.matches.loading import NoSuchMatch
from games.matches.locking import lock
from games.matches.problems import MatchNotOpen
from games.models import Match
from games.notices import lobbies as notices
from webapi.problems import Forbidden, QuotaExceeded, Throttled

LOBBIES_A_SWEEP = 10
TRY_AGAIN = timedelta(minutes=15)
"""When to look again at a lobby that has not changed. Somebody may have come back meanwhile."""


def merge_due() -> None:
    """Try to merge a few lobbies, beginning with those that have changed."""
    due = offers.public_lobbies().filter(
        Q(merge_tried_at=None) | Q(merge_tried_at__lte=timezone.now() - TRY_AGAIN),
        game__in=settings.TURNPOST_GAMES,
    )
    in_order = due.order_by(F("merge_tried_at").asc(nulls_first=True), "-created_at")
    for match_id, game in in_order.values_list("id", "game")[:LOBBIES_A_SWEEP]:
        with suppress(NoSuchMatch):
            # Saved first, so that a lobby which fails holds up no other.
            with lock(match_id, wait=False) as locked:
                locked.match.merge_tried_at = locked.now
            with transaction.atomic():
                pairing.lock_queue(game)
                with lock(match_id) as locked:
                    merge(locked)


def merge(source: LockedMatch, *, by: User | None = None) -> Match | None:
    """Move everybody to a lobby with room for them all, and return it. Lock the queue first."""
    own = source.match
    has_only_people = not own.invited and len(own.people) == len(own.roster)
    if not (has_only_people and offers.is_on_offer(own)):
        return None
    for lobby in pairing.candidates(own, own.people):
        # A refusal rolls back every seat taken, and lets go of the locks, which keeps their order.
        with suppress(Forbidden, MatchNotOpen, QuotaExceeded, Throttled):
            with lock(lobby.id, by=by) as target:
                _seat_all(own, target, by=by)
            for user in own.people:
                seating.unseat(source, user)
            own.successor = target.match
            return target.match
    return None


def _seat_all(own: Match, target: LockedMatch, *, by: User | None) -> None:
    other = target.match
    if other.free_seats < len(own.roster) or any(map(other.is_for, own.people)):
        raise MatchNotOpen("It has changed since it was chosen.")
    removed = list(invitations.kept_out(own))
    if any(map(other.is_for, removed)):
        raise Forbidden("The host has removed somebody who now waits there.")
    if not all(user.is_active for user in User.objects.lock_all([u.id for u in own.people])):
        raise Forbidden("An account was closed meanwhile, which must not sign the caller out.")
    for seat in own.roster:
        joining.take_seat(target, seat.user, as_stranger=True, orders=seat.orders)
    if not other.version:  # Or they are told of the start.
        for user in removed:
            invitations.keep_out(target, user)
        notices.merged(target, [user for user in own.people if user != by])
