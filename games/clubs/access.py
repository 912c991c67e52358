"""What somebody has to do with a club: they are in it, lead it, or have a child in it."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.contacts import names
from accounts.models import Club, Membership, User
from accounts.models.clubs import Memberships
from webapi.problems import Forbidden, NotFound


class NoSuchClub(NotFound):
    def __init__(self) -> None:
        super().__init__(_("There is no such club, or you are not in it."))


class Part(NamedTuple):
    """One viewer's part in a club."""

    club: Club
    own: Membership | None
    children: list[Membership]
    """The memberships of the children whom they are a guardian of."""

    @property
    def leads(self) -> bool:
        return bool(self.own and self.own.leads_since)

    @property
    def sees_children(self) -> bool:
        """Whether its children are listed for them. Being an adult member is no reason."""
        return bool(self.leads or self.children or (self.own and self.own.user.is_child))

    @property
    def club_name(self) -> str:
        return names.of_club(self.own) if self.own else names.club_called(self.club.name)


def parts(viewer: User, **filters: object) -> list[Part]:
    """List the viewer's parts in clubs, the newest club first."""
    rows = Membership.objects.admitted().looked_after_by(viewer).filter(**filters)
    found: dict[UUID, Part] = {}
    for each in rows.select_related("club", "user").order_by("-club__created_at", "club", "id"):
        part = found.setdefault(each.club_id, Part(each.club, None, []))
        if each.user == viewer:
            found[each.club_id] = part._replace(own=each)
        else:
            part.children.append(each)
    return list(found.values())


def part_in(club_id: UUID, *, viewer: User) -> Part:
    for part in parts(viewer, club=club_id):
        return part
    raise NoSuchClub


def led_by(leader: User, club_id: UUID) -> Membership:
    """Give a leader's membership, or refuse anybody else."""
    part = part_in(club_id, viewer=leader)
    if not (part.own and part.leads):
        raise Forbidden(_("Only a leader of the club can do that."))
    return part.own


def lock(club_id: UUID) -> Club:
    """Lock a club. Lock the people whom the change concerns first."""
    if club := Club.objects.select_for_update(no_key=True).filter(id=club_id).first():
        return club
    raise NoSuchClub


def lock_as_leader(leader: User, club_id: UUID, *others: UUID) -> Membership:
    """Lock a leader, some others with their families, and the club. Give the leader's row."""
    User.objects.lock_with_families([leader.id, *others])
    leader = User.objects.lock_active(leader.id)
    lock(club_id)
    return led_by(leader, club_id)


def guardians_of(children: Memberships) -> QuerySet[User]:
    families = children.of_children().values("user__family_id")
    return User.objects.filter(family_id__in=families, guardian=None).order_by("place_in_family")
