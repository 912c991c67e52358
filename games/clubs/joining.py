"""Joining a club. It takes the code, a leader's yes and, for a child, a guardian's."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import codes
from accounts.contacts import names, rule
from accounts.families import children
from accounts.hints import posting as hints
from accounts.models import Club, Membership, User
from games.clubs import access, club_names, clubmates, limits, notices
from webapi.problems import NotFound, QuotaExceeded


class NoSuchCode(NotFound):
    def __init__(self) -> None:
        super().__init__(_("No club has that code. Ask its leader for the one that it has now."))


@contextmanager
def counting_wrong_codes(user: User | None, *, network: str) -> Iterator[None]:
    with limits.WRONG_CODES_IN_ALL.counting(NoSuchCode, by=network):
        if user is None:
            yield
        else:
            with limits.WRONG_CODES.counting(NoSuchCode, by=user.id):
                yield


def find(code: str, *, asker: User | None) -> Club:
    """Find the club that a code leads to. Somebody whom a block keeps from a leader finds none."""
    club = Club.objects.filter(code=codes.normalize(code)).first()
    leaders = {leader.id for leader in club.leaders()} if club else set()
    if not (club and leaders) or (asker and leaders & rule.kept_from(asker)):
        raise NoSuchCode
    return club


@transaction.atomic
def ask(*, code: str, by: User, child_id: UUID | None, club_name: str | None) -> Membership:
    """Ask for a place, for oneself or for a child, who will know the club as `club_name`."""
    User.objects.lock_with_families([by.id])
    user = by = User.objects.lock_active(by.id)
    if child_id:
        user = children.require_active(children.find(child_id, guardian=by))
    access.lock(find(code, asker=user).id)
    club = find(code, asker=user)  # It may have closed, or have a new code.
    if earlier := club.memberships.filter(user=user).first():
        return earlier
    limits.CLUBS.require_room(held=user.memberships.live().count())
    if (
        club.members().count() >= limits.MEMBERS.most
        or club.memberships.waiting().count() >= limits.REQUESTS.most
    ):
        raise QuotaExceeded(_("The club is full, or too many wait to join it. Tell its leader."))
    limits.NEW_REQUESTS.take(by=by.id)
    request = Membership(club=club, user=user, created_at=timezone.now())
    if user.is_child:
        shown = club_name and club_names.checked(club_name, field="club_name")
        request.club_name = shown or names.club_called(club.name)
    request.save()
    notices.requested(request, by=by)
    return request


def requests_for(leader: Membership) -> QuerySet[Membership]:
    """Find the requests that a leader may answer."""
    waiting = leader.club.memberships.waiting().exclude(user__in=rule.kept_from(leader.user))
    return waiting.select_related("club", "user")


@transaction.atomic
def admit(club_id: UUID, asker_id: UUID, *, by: User) -> tuple[Membership, bool]:
    """Admit somebody who waits. Return their membership, and whether it is new."""
    leader = access.lock_as_leader(by, club_id, asker_id)
    if member := leader.club.members().filter(user=asker_id).first():
        return member, False
    if not (member := requests_for(leader).filter(user=asker_id).first()):
        raise NotFound(_("That player has no request waiting."))
    limits.MEMBERS.require_room(held=leader.club.members().count())
    member.admitted_at = timezone.now()
    member.save(update_fields=["admitted_at"])
    notices.admitted(member)
    if member.user.is_child:
        clubmates.introduce(member, by=by)
    hints.post(member.user.family().values_list("id", flat=True), resync=True)
    return member, True


@transaction.atomic
def drop_request(club_id: UUID, asker_id: UUID, *, by: User) -> None:
    """Refuse a request as a leader, or take back one's own or one's child's. Nobody is told."""
    User.objects.lock_with_families([by.id, asker_id])
    by = User.objects.lock_active(by.id)
    request = access.lock(club_id).memberships.filter(user=asker_id, admitted_at=None)
    if not by.self_and_children().filter(id=asker_id).exists():
        access.led_by(by, club_id)
    for each in request:
        notices.withdraw_request(each)
    request.delete()
