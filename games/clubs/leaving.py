"""Leaving a club, and closing one. A club closes when it loses its last leader."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.hints import posting as hints
from accounts.models import Club, Membership, User
from accounts.notifications import outbox
from games.clubs import access, leading, notices
from games.matches import catch_up
from games.matches.catch_up import Steps
from games.players import parting
from webapi.problems import Forbidden

MEMBERS_A_SWEEP = 20


def remove(club_id: UUID, member_id: UUID, *, by: User) -> None:
    """Leave, take one's child out, or as a leader remove a member. It can be sent twice."""
    with parting.afterwards() as changed:
        User.objects.lock_with_families([by.id, member_id])
        by, club = User.objects.lock_active(by.id), access.lock(club_id)
        member = club.members().filter(user=member_id).select_related("club", "user").first()
        if not by.self_and_children().filter(id=member_id).exists():
            access.led_by(by, club_id)
            if member:
                leading.require_senior(by, to=member)
                notices.removed(member)
        if member:
            changed += _take_out(member)


def remove_for_staff(club_id: UUID, member_id: UUID) -> None:
    """Remove a member, in the transaction of a staff action. The scheduler does what follows."""
    User.objects.lock_with_families([member_id])
    notices.removed(member := leading.find_member(access.lock(club_id), member_id))
    parting.leave_to_scheduler(_take_out(member))


@transaction.atomic
def close_as_leader(club_id: UUID, *, by: User) -> None:
    club = access.lock_as_leader(by, club_id).club
    if club.leaders()[0] != by:
        raise Forbidden(_("Only the club's first leader can close it."))
    close(club, by=by)


def close(club: Club, *, by: User | None = None) -> None:
    """Close a locked club, which allows nothing from then on. `empty_closed` does the rest."""
    if not club.closed_at:
        notices.closed(club, by=by)
        club.name, club.code, club.closed_at, club.is_emptying = "", None, timezone.now(), True
        club.save()


def empty_closed() -> None:
    """Take a few members out of closed clubs. Each is locked alone, so that nobody waits long."""
    closed = Club.objects.filter(is_emptying=True)
    members = list(Membership.objects.filter(club__in=closed)[:MEMBERS_A_SWEEP])
    for _step in catch_up.with_rests(map(_drop, members)):
        pass
    if len(members) < MEMBERS_A_SWEEP:
        closed.filter(memberships=None).update(is_emptying=False)


def end_lapsed(user: User) -> Steps:
    """End the memberships of a closed account, and those that a former child had as a child."""
    ended = user.memberships.all()
    if user.is_active:
        ended = ended.none() if user.is_child else ended.exclude(club_name="")
    yield from map(_drop, ended.order_by("id"))


@transaction.atomic
def _drop(found: Membership) -> None:
    User.objects.lock_with_families([found.user_id])
    access.lock(found.club_id)
    if member := Membership.objects.filter(id=found.id).select_related("club", "user").first():
        _take_out(member)
        if member.club.closed_at and member.user.is_child and member.user.is_active:
            parting.leave_to_scheduler([member.user])


def _take_out(member: Membership) -> list[User]:
    """Delete the membership of somebody who is locked, as its club is. Gives whom to part."""
    club, user = member.club, member.user
    notices.withdraw_request(member)
    member.delete()
    if member.leads_since and not club.leaders():
        close(club)
    if member.club_name:
        children = club.memberships.of_children().values_list("user", flat=True)
        outbox.withdraw_refused([user.id])
        outbox.withdraw_refused(children, by=user)
        # The names that guardians approved for them have gone too.
        hints.post_new_name(user)
    hints.post(user.family().filter(is_active=True).values_list("id", flat=True), resync=True)
    return [user]
