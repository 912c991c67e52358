"""Making a club, and what its leaders do to it: its name, its code and its other leaders."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import codes
from accounts.models import Club, Membership, User
from accounts.uniqueness import draw_unused
from games.clubs import access, club_names, limits, notices
from games.matches.idempotency import id_for_key, require_same
from webapi.problems import Forbidden, NotFound


@transaction.atomic
def create(*, founder: User, name: str, key: str = "") -> tuple[Club, bool]:
    """Make a club that its founder leads. Return it, and whether it is new."""
    name, founder = club_names.checked(name), User.objects.lock_active(founder.id)
    if founder.is_guest:
        raise Forbidden(_("A guest cannot lead a club. Upgrade the account first."))
    if earlier := Club.objects.filter(id=(id := id_for_key(founder, "club", key))).first():
        require_same(earlier.name, name)
        return earlier, False
    limits.CLUBS.require_room(held=founder.memberships.live().count())
    limits.NEW_CLUBS.take(by=founder.id)
    now = timezone.now()
    club = Club.objects.create(id=id, name=name, code=_unused_code(), created_at=now)
    club.memberships.create(
        user=founder, created_at=now, admitted_at=now, leads_since=now, named_club=True
    )
    return club, True


@transaction.atomic
def rename(club_id: UUID, *, to: str, by: User) -> None:
    """Change the name that adults see. Each child keeps the one that a guardian saw."""
    leader = access.lock_as_leader(by, club_id)
    if (name := club_names.checked(to)) == (club := leader.club).name:
        return
    if club.name_locked:
        raise Forbidden(_("Staff chose this name, and only they can let you change it."))
    Club.objects.filter(id=club.id).update(name=name)
    club.memberships.filter(named_club=True).update(named_club=False)
    club.memberships.filter(id=leader.id).update(named_club=True)


@transaction.atomic
def replace_code(club_id: UUID, *, by: User) -> None:
    access.lock_as_leader(by, club_id)
    Club.objects.filter(id=club_id).update(code=_unused_code())


@transaction.atomic
def name_leader(club_id: UUID, member_id: UUID, *, by: User) -> Membership:
    member = find_member(access.lock_as_leader(by, club_id, member_id).club, member_id)
    if member.user.is_child or member.user.is_guest:
        raise Forbidden(_("Only an adult with an account can lead a club."))
    if not member.leads_since:
        limits.NEW_LEADERS.take(by=club_id)
        member.leads_since = timezone.now()
        member.save(update_fields=["leads_since"])
        notices.leader_named(member, by=by)
    return member


@transaction.atomic
def unname_leader(club_id: UUID, member_id: UUID, *, by: User) -> None:
    """Make a leader a plain member again: oneself, or one who was named later."""
    member = find_member(access.lock_as_leader(by, club_id, member_id).club, member_id)
    require_senior(by, to=member)
    if member.club.leaders() == [member.user]:
        raise Forbidden(_("A club needs a leader. Name another one first."))
    member.leads_since = None
    member.save(update_fields=["leads_since"])


def require_senior(leader: User, *, to: Membership) -> None:
    """Refuse a leader who acts against one who led before them."""
    leaders = to.club.leaders()
    if to.user in leaders[: leaders.index(leader)]:
        raise Forbidden(_("You can remove only a leader who was named after you."))


def find_member(club: Club, user_id: UUID) -> Membership:
    if member := club.members().filter(user=user_id).select_related("club", "user").first():
        return member
    raise NotFound(_("The club has no such member."))


def _unused_code() -> str:
    # Longer than a match's, since it lasts for years.
    return draw_unused(lambda: codes.new(groups=3), lambda code: Club.objects.filter(code=code))
