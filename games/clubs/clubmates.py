"""What a guardian decides about a child's clubmates: their names, and whether they may play."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.families import children
from accounts.friends import friends
from accounts.hints import posting as hints
from accounts.models import ClubmateName, Friendship, Membership, User
from accounts.notifications import outbox
from games.clubs import access, club_names
from games.players import parting
from webapi.problems import NotFound


def membership_of(child: User, club_id: UUID) -> Membership:
    if member := child.memberships.admitted().filter(club=club_id).select_related("club").first():
        return member
    raise access.NoSuchClub


def of(child: Membership) -> QuerySet[Membership]:
    """Find the club's children from other families."""
    others = child.club.members().of_children().exclude(user__family_id=child.user.family_id)
    return others.select_related("user")


@transaction.atomic
def name_club(child: User, club_id: UUID, *, to: str, by: User) -> None:
    member = _lock(child, club_id, by=by)
    member.club_name = club_names.checked(to)
    member.save(update_fields=["club_name"])


@transaction.atomic
def approve_names(child: User, club_id: UUID, names: Mapping[UUID, str], *, by: User) -> None:
    """Set what a child sees for these clubmates. One who has left meanwhile is passed over."""
    member = _lock(child, club_id, by=by)
    chosen = [
        ClubmateName(reader=member, clubmate=each, name=names[each.user_id])
        for each in of(member).filter(user__in=names)
    ]
    # A child has one name for a person, whichever clubs they share and whether they are friends.
    ids = [each.clubmate.user_id for each in chosen]
    ClubmateName.objects.filter(reader=member, clubmate__user__in=ids).delete()
    elsewhere = ClubmateName.objects.filter(reader__user=child, clubmate__user__in=ids)
    for named in elsewhere.select_related("clubmate"):
        ClubmateName.objects.filter(id=named.id).update(name=names[named.clubmate.user_id])
    for friendship in Friendship.objects.filter(user=child, friend__in=ids):
        friends.rename(child, friendship.friend_id, to=names[friendship.friend_id])
    ClubmateName.objects.bulk_create(chosen)
    hints.post(child.family().values_list("id", flat=True), resync=True)


def refuse(child: User, club_id: UUID, other_id: UUID, *, by: User) -> None:
    """Keep a clubmate from a child, in every club, and end any friendship. They are not told."""
    with parting.afterwards() as changed:
        other = _find(_lock(child, club_id, other_id, by=by), other_id)
        if not friends.end(child, other):
            child.friend_refusals.get_or_create(other=other)
        friends.drop_request(child, other)
        friends.drop_request(other, child)
        outbox.withdraw_refused([child.id, other.id])
        changed.append(child)


@transaction.atomic
def allow(child: User, club_id: UUID, other_id: UUID, *, by: User) -> None:
    other = _find(_lock(child, club_id, by=by), other_id)
    child.friend_refusals.filter(other=other).delete()


def _find(child: Membership, other_id: UUID) -> User:
    if found := of(child).filter(user=other_id).first():
        return found.user
    raise NotFound(_("Your child has no such clubmate."))


def _lock(child: User, club_id: UUID, *others: UUID, by: User) -> Membership:
    """Lock the families and the club, and read the child again, since they may have changed."""
    User.objects.lock_with_families([by.id, *others])
    child = children.find(child.id, guardian=User.objects.lock_active(by.id))
    access.lock(club_id)
    return membership_of(child, club_id)
