"""A child's clubmates: guardians are told of each, name them, and say whether they may play."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.contacts import rule
from accounts.families import children
from accounts.friends import friends
from accounts.hints import posting as hints
from accounts.models import ClubmateName, FriendRefusal, Membership, User
from accounts.notifications import outbox
from games.clubs import access, club_names, notices
from games.matches.catch_up import Steps
from games.players import parting
from webapi.problems import NotFound


def membership_of(child: User, club_id: UUID) -> Membership:
    if member := child.memberships.admitted().filter(club=club_id).select_related("club").first():
        return member
    raise access.NoSuchClub


def of(child: Membership) -> QuerySet[Membership]:
    """Find the club's children from other families, less any whom a block keeps away."""
    others = child.club.members().of_children().exclude(user__family_id=child.user.family_id)
    return others.exclude(user__in=rule.kept_from(child.user)).select_related("user")


def introduce(child: Membership, *, by: User) -> None:
    """Tell the guardians in a locked club of a child who has just been admitted."""
    _note_guardians(child)
    notices.introduce(child, message="new_clubmate", by=by)
    # A block hides the two from each other's guardians, so its end must not bring them together.
    unseen = child.club.members().of_children().filter(user__in=rule.kept_from(child.user))
    FriendRefusal.objects.bulk_create(
        (
            FriendRefusal(user_id=one, other_id=other)
            for id in unseen.values_list("user", flat=True)
            for one, other in ((id, child.user_id), (child.user_id, id))
        ),
        ignore_conflicts=True,
    )


def tell_of_new_guardians(user: User) -> Steps:
    """Tell a child's clubs if somebody new stands behind them."""
    own = user.memberships.admitted().of_children().select_related("club", "user")
    for club_id in list(own.values_list("club", flat=True)):
        with transaction.atomic():
            access.lock(club_id)
            if (child := own.filter(club=club_id).first()) and _note_guardians(child):
                notices.introduce(child, message="new_guardian")
        yield


def _note_guardians(child: Membership) -> bool:
    """Store who stands behind a child, and say whether any of them is new."""
    known, child.known_guardians = (
        child.known_guardians,
        [str(g.id) for g in child.user.guardians()],
    )
    child.save(update_fields=["known_guardians"])
    return not set(child.known_guardians) <= set(known)


@transaction.atomic
def name_club(child: User, club_id: UUID, *, to: str, by: User) -> None:
    member = _lock(child, club_id, by=by)
    member.club_name = club_names.checked(to)
    member.save(update_fields=["club_name"])


@transaction.atomic
def approve_names(child: User, club_id: UUID, names: Mapping[UUID, str], *, by: User) -> None:
    """Set what a child sees for these clubmates. One who has left meanwhile is passed over."""
    member = _lock(child, club_id, by=by)
    others = {each.user_id: each for each in of(member).filter(user__in=names)}
    # A child has one name for a person, whichever clubs they share and whether they are friends.
    earlier = ClubmateName.objects.filter(reader__user=child, clubmate__user__in=others)
    places = {(member.id, each.id, user_id) for user_id, each in others.items()}
    places |= set(earlier.values_list("reader", "clubmate", "clubmate__user"))
    earlier.delete()
    ClubmateName.objects.bulk_create(
        ClubmateName(reader_id=reader, clubmate_id=clubmate, name=names[user_id])
        for reader, clubmate, user_id in sorted(places)
    )
    for friendship in child.friendships.filter(friend__in=others):
        friends.rename(child, friendship.friend_id, to=names[friendship.friend_id])
    hints.post(child.family().values_list("id", flat=True), resync=True)


def refuse(child: User, club_id: UUID, other_id: UUID, *, by: User) -> None:
    """Keep somebody from a child, in every club, and end any friendship. They are not told.

    They need not be a member now, since one who has left may come back.
    """
    with parting.afterwards() as changed:
        _lock(child, club_id, other_id, by=by)
        other = User.objects.filter(id=other_id, erased_at=None, is_bot=False).first()
        if other is None or other.is_family_of(child):
            raise NotFound(_("Your child has no such clubmate."))
        if not friends.end(child, other):
            child.friend_refusals.get_or_create(other=other)
        friends.drop_request(child, other)
        friends.drop_request(other, child)
        outbox.withdraw_refused([child.id, other.id])
        changed.append(child)


@transaction.atomic
def allow(child: User, club_id: UUID, other_id: UUID, *, by: User) -> None:
    _lock(child, club_id, by=by)
    child.friend_refusals.filter(other=other_id).delete()


def _lock(child: User, club_id: UUID, *others: UUID, by: User) -> Membership:
    """Lock the families and the club, and read the child again, since they may have changed."""
    User.objects.lock_with_families([by.id, *others])
    child = children.find(child.id, guardian=User.objects.lock_active(by.id))
    access.lock(club_id)
    return membership_of(child, club_id)
