"""Closing an account. It is one transaction, so nobody is ever left waiting on it."""

from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.models import Notice
from accounts.notifications.preferences import DIGEST
from accounts.services import erasure, passwords
from games.engine.server_actions import Resign
from games.models import DefaultOrders, IdempotencyKey, Invitation, Match, Move, QuickTicket, Seat
from games.selectors.loading import load_roster
from games.services import audit, courtesies, lobby, play, seating
from games.services.locking import locked_player
from games.services.steps import Step


def delete_account(*, user: User, password: str | None) -> None:
    passwords.confirm(user, password)
    erase(user.id, by=Move.By.PLAYER)


def erase(user_id: UUID, *, by: Move.By) -> None:
    with locked_player(user_id) as (user, matches):
        if user.erased_at:
            return
        _take_name_out_of_notices(user)
        # First, so that the notices which follow name nobody.
        erasure.erase(user, now=timezone.now())
        give_up_seats(user_id, matches, by=by)
        for model in (DefaultOrders, IdempotencyKey, QuickTicket):
            model.objects.filter(user=user).delete()
        user.vacations.all().delete()
        user.invitations.all().delete()
        user.invitations_sent.update(sender=None)
        user.seats.update(orders={}, last_gift_key="")


def give_up_seats(user_id: UUID, matches: list[Match], *, by: Move.By) -> None:
    """In all of a locked player's matches."""
    user, now = User.objects.get(id=user_id), timezone.now()
    for match in matches:
        load_roster(match)
        seat = match.seat_of(user)
        if user in match.invited:
            lobby.turn_down(match, user)
        elif seat and match.status == Match.Status.OPEN:
            seating.unseat(match, user, now=now)
        elif seat and seat.status == Seat.Status.PLAYING:
            if not match.is_readable:
                audit.check(match, repair=True)
            # One that is beyond repair must not keep an account open.
            if match.is_readable:
                play.record(match, Step(seat, Resign(), by), now=now)
                courtesies.pause_if_agreed(match, now=now)


def _take_name_out_of_notices(user: User) -> None:
    """It may be an earlier name, so each text goes whole. Only a nudge's subject names anybody."""
    invitations = Invitation.objects.filter(Q(user=user) | Q(sender=user))
    ids = {
        *user.seats.values_list("match", flat=True),
        *invitations.values_list("match", flat=True),
    }
    people = Seat.objects.filter(match__in=ids).values_list("user", flat=True)
    invited = Invitation.objects.filter(match__in=ids).values_list("user", flat=True)
    theirs = Q(user__in={*people, *invited}) & (Q(match__in=ids) | Q(kind=DIGEST))
    # With the user's own, and in one order, since an opponent may be leaving too.
    list(
        Notice.objects.filter(theirs | Q(user=user)).select_for_update().order_by("id").values("id")
    )
    Notice.objects.filter(theirs, kind__in=["nudge", DIGEST]).delete()
    outbox.take_names_out(Notice.objects.filter(theirs))
