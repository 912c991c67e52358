"""Closing an account. Its tokens die at once, and its matches are then seen to one by one."""

from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from accounts.services import erasure, passwords, sessions
from games.engine.server_actions import Resign
from games.lobby import joining, seating
from games.matches import catch_up, recording, verification
from games.matches.auto_moves import PendingMove
from games.matches.catch_up import Steps
from games.matches.change import LockedMatch
from games.models import (
    CatchUp,
    DefaultOrders,
    Invitation,
    JournalEntry,
    Match,
    Move,
    Seat,
    UsedKey,
)
from games.players import notice_names
from games.webhooks import events

STEPS_BEFORE_THE_ANSWER = 40
"""The scheduler takes the rest. Live matches come first, and finished ones last."""


def delete_account(*, user: User, password: str | None) -> None:
    passwords.confirm(user, password)
    erase(user.id)


def erase(user_id: UUID) -> None:
    finish(*begin_erasure(user_id))


@transaction.atomic
def begin_erasure(user_id: UUID, **by_staff: Any) -> list[CatchUp]:
    """Of the user and their children. `by_staff` are a catch-up's `staff` and `reason`."""
    ids = User.objects.filter(Q(id=user_id) | Q(guardian=user_id)).values_list("id", flat=True)
    User.objects.lock_all(list(ids))
    # Read again, since a child may have been added while this waited for the guardian.
    users = User.objects.lock_all(list(ids.all()))
    for user in users:
        if not user.erased_at:
            erasure.erase(user, now=timezone.now())
            events.user_deleted(user)
    return [catch_up.begin(user, CatchUp.Kind.ERASURE, **by_staff) for user in users]


@transaction.atomic
def begin_deactivation(user_id: UUID, *, staff: User, reason: str) -> CatchUp:
    """Unlike erasing, this keeps the name and the data, and can be undone."""
    user = User.objects.lock(user_id)
    user.is_active = False
    user.save(update_fields=["is_active"])
    sessions.sign_out_all(user=user)
    return catch_up.begin(user, CatchUp.Kind.DEACTIVATION, staff=staff, reason=reason)


def finish(*jobs: CatchUp) -> None:
    """Once the transaction that began them has been committed."""
    for job in jobs:
        catch_up.try_to_run(job, steps(job), most=STEPS_BEFORE_THE_ANSWER)


def steps(job: CatchUp) -> Steps:
    user = User.objects.get(id=job.user_id)
    if user.is_active:
        return  # Staff have reactivated them since.
    live, ever = catch_up.live_match_ids(user.id), notice_names.matches_ever(user)
    try:
        yield from catch_up.each_match(live, partial(_leave, job, user))
    except Exception:
        # That match is tried again later, and must not keep the rest from being erased.
        yield from _erase_traces(job, user, ever)
        raise
    yield from _erase_traces(job, user, ever - live)


def _erase_traces(job: CatchUp, user: User, match_ids: set[UUID]) -> Steps:
    if job.kind != CatchUp.Kind.ERASURE:
        return
    yield from notice_names.take_out_in_steps(user, match_ids)
    yield from erasure.delete_notices(user)
    _delete_the_rest(user)
    private = user.seats.exclude(orders={}, plan__isnull=True, is_muted=False)
    yield from catch_up.each_match(private.values_list("match", flat=True), partial(_blank, user))


def _blank(user: User, locked: LockedMatch) -> None:
    if seat := locked.match.seat_of(user):
        seat.orders, seat.plan, seat.is_muted = {}, None, False


def _leave(job: CatchUp, user: User, locked: LockedMatch) -> None:
    if job.kind == CatchUp.Kind.ERASURE:
        _blank(user, locked)
        notice_names.take_out(user, [locked.match.id])
        if locked.match.invitations.filter(Invitation.PENDING, sender=user).update(sender=None):
            locked.unsaved.looks_different = True
    if job.staff:
        locked.note(JournalEntry.Kind.ACCOUNT_CLOSED, actor=job.staff, reason=job.reason)
    _give_up_seat(locked, user, by=Move.By.STAFF if job.staff else Move.By.PLAYER)


def _give_up_seat(locked: LockedMatch, user: User, *, by: Move.By) -> None:
    """Decline, leave or resign, whichever fits."""
    match = locked.match
    seat = match.seat_of(user)
    if user in match.invited:
        joining.turn_down(locked, user)
    elif seat and match.status == Match.Status.OPEN:
        seating.unseat(locked, user)
    elif seat and seat.status == Seat.Status.PLAYING and not match.is_over:
        if not match.is_readable:
            verification.check(locked, repair=True)
        # One that is beyond repair must not keep an account open.
        if match.is_readable:
            recording.record(locked, PendingMove(seat, Resign(), by))


@transaction.atomic
def _delete_the_rest(user: User) -> None:
    for model in (DefaultOrders, UsedKey):
        model.objects.filter(user=user).delete()
    user.vacations.all().delete()
    user.invitations.all().delete()
    user.invitations_sent.update(sender=None)
    user.phrases_said.all().delete()
    user.phrases_heard.all().delete()
