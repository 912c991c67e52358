"""Closing an account. Its tokens die at once, and its matches are then seen to one by one."""

from collections.abc import Iterator
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.contacts import rule
from accounts.devices import sessions
from accounts.families import guardians
from accounts.me import erasure
from accounts.models import User
from accounts.notifications import outbox
from games.matches import catch_up
from games.matches.catch_up import Steps
from games.matches.change import LockedMatch
from games.models import CatchUp, Invitation, JournalEntry, Move
from games.players import leaving, parting
from turnpost import subjects

STEPS_BEFORE_THE_ANSWER = 40
"""How much a request does itself, live matches first. The scheduler takes the rest."""


def erase(user_id: UUID) -> None:
    finish(*begin_erasure(user_id))


@transaction.atomic
def begin_erasure(user_id: UUID, **by_staff: Any) -> list[CatchUp]:
    """Erase a user, and their children unless another guardian stays with them.

    `by_staff` are a catch-up's `staff` and `reason`.
    """
    family = User.objects.lock_with_families([user_id])
    if (user := User.objects.filter(id=user_id).first()) is None:
        return []
    leavers = list(family.values()) if _is_last_guardian(user) else [user]
    return _begin_erasure(user, leavers, **by_staff)


@transaction.atomic
def begin_erasure_again(user_id: UUID) -> list[CatchUp]:
    """Erase a user whom a restore has brought back, and nobody else.

    Call it for children first. A child who is then left with no guardian was not erased the first
    time: they had grown up or gained a guardian since the backup. They are only deactivated.
    """
    user = User.objects.lock_with_families([user_id]).get(user_id)
    if user is None or user.erased_at:
        return []
    orphans = list(user.children()) if _is_last_guardian(user) else []
    jobs = [job for child in orphans for job in begin_deactivation(child.id, staff=None, reason="")]
    jobs += _begin_erasure(user, [user])
    if orphans:
        # With an inactive guardian in the family, nobody reaches a child whom staff reactivate.
        User.objects.filter(id=user.id).update(family_id=user.family_id)
    return jobs


def _is_last_guardian(user: User) -> bool:
    return user.is_guardian and user.guardians().count() == 1


def _begin_erasure(user: User, leavers: list[User], **by_staff: Any) -> list[CatchUp]:
    family_id = user.family_id
    if user.is_guardian and not _is_last_guardian(user):
        guardians.take_out(user)
    erasure.erase([each for each in leavers if not each.erased_at], now=timezone.now())
    guardians.dissolve_if_alone(family_id)
    return [catch_up.begin(each, CatchUp.Kind.ERASURE, **by_staff) for each in leavers]


@transaction.atomic
def begin_deactivation(user_id: UUID, *, staff: User | None, reason: str) -> list[CatchUp]:
    """Shut a user out. Unlike erasing, this keeps the name and the data, and can be undone."""
    family = User.objects.lock_with_families([user_id])
    sessions.deactivate(user := User.objects.get(id=user_id))
    outbox.withdraw_refused(family)
    for each in family.values():
        outbox.withdraw_refused(rule.company_of(each), by=each)
    own = catch_up.begin(user, CatchUp.Kind.DEACTIVATION, staff=staff, reason=reason)
    relatives = [each for each in family.values() if user.is_guardian and each != user]
    return [own, *parting.begin(relatives)]


def finish(*jobs: CatchUp) -> None:
    """Run the first steps of these jobs, once the transaction that began them has committed."""
    for job in jobs:
        work = parting.steps if job.kind == CatchUp.Kind.PARTING else steps
        catch_up.try_to_run(job, work(job), most=STEPS_BEFORE_THE_ANSWER)


def steps(job: CatchUp) -> Steps:
    user = User.objects.get(id=job.user_id)
    if user.is_active:
        return  # Staff have reactivated them since.
    live = catch_up.live_match_ids(user.id)
    leaving_matches = catch_up.each_match(live, partial(_leave, job, user))
    yield from catch_up.in_turn(leaving_matches, parting.reviews(job), _erase_traces(job, user))


def _erase_traces(job: CatchUp, user: User) -> Steps:
    """Run each part of an erasure. An error holds up no other part, and is raised at the end."""
    if job.kind != CatchUp.Kind.ERASURE:
        return
    failure = catch_up.Failure()
    # The seats come last, since each takes a step.
    for part in [*(each.erase for each in subjects.installed() if each.erase), _blank_seats]:
        with failure.kept():
            # An app's may return what `delete` counted.
            if isinstance(further_steps := transaction.atomic(part)(user), Iterator):
                yield from further_steps
    failure.raise_if_any()


def _blank_seats(user: User) -> Steps:
    """Clear the orders, plans and mutes that an erased user left in finished matches."""
    private = user.seats.exclude(orders={}, plan__isnull=True, is_muted=False)
    yield from catch_up.each_match(private.values_list("match", flat=True), partial(_blank, user))


def _blank(user: User, locked: LockedMatch) -> None:
    if seat := locked.match.seat_of(user):
        seat.orders, seat.plan, seat.is_muted = {}, None, False


def _leave(job: CatchUp, user: User, locked: LockedMatch) -> None:
    if job.kind == CatchUp.Kind.ERASURE:
        _blank(user, locked)
        if locked.match.invitations.filter(Invitation.PENDING, sender=user).update(sender=None):
            locked.unsaved.looks_different = True
    if job.staff:
        locked.note(JournalEntry.Kind.ACCOUNT_CLOSED, actor=job.staff, reason=job.reason)
    leaving.give_up_seat(locked, user, by=Move.By.STAFF if job.staff else Move.By.PLAYER)
