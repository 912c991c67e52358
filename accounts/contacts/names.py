"""The name under which one person sees another. It is the only text that players can choose."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, Value
from django.utils.translation import gettext as _

from accounts.contacts import rule
from accounts.models import ClubmateName, FriendRequest, Friendship, Membership, User
from accounts.names import words


class Name(NamedTuple):
    username: str
    nickname: str | None = None
    avatar: str | None = None

    def __str__(self) -> str:
        """Give what a sentence calls them."""
        return self.nickname or self.username


def seen(
    user: User, *, by: User | None, chose_table: bool = False, about: User | None = None
) -> Name:
    """Give the name that a viewer sees for a user. A viewer of `None` is any adult.

    `chose_table` says that the two are at a private table which the viewer opened, or came to by
    its code. `about` is the viewer's child, if the user is named as that child's company.
    """
    if user.erased_at:
        return former(user.id)
    if by is None or user.is_bot:
        return Name(user.shown_as, avatar=user.shown_avatar)
    known = _cache_of(by)
    if user.id in known.blocked:
        return Name(_("Blocked player #{number}").format(number=user.id.hex[:6]))
    key = user.id, chose_table, about and about.id
    if (name := known.names.get(key)) is None:
        chosen = _choose(user, by, known, chose_table=chose_table, about=about)
        name = known.names[key] = chosen._replace(avatar=user.shown_avatar)
    return name


def _choose(
    user: User, by: User, known: "_NameCache", *, chose_table: bool, about: User | None
) -> Name:
    if user.id == by.id or user.is_family_of(by):
        return Name(user.shown_as, user.nickname or None)
    if by.is_child:
        return standing_in(user, known.friends.get(user.id))
    if about and by.looks_after(about) and (name := known.name_from_a_child(user, first=about)):
        return standing_in(user, name)
    if user.is_child:
        name = user.nickname if user.id in known.friends else known.name_from_a_child(user)
        return standing_in(user, name or (user.nickname if user.id in known.in_clubs else None))
    shown_as = user.shown_as
    # A guest may be a child, since it takes two taps.
    if by.is_guest and not chose_table and shown_as != user.generated_name:
        return Name(shown_as if user.id in known.friends else user.generated_name)
    return Name(shown_as)


def standing_in(user: User, name: str | None) -> Name:
    """Show a user under this name, or a generated one if it is empty or fails the filter."""
    if not name or words.problem(name):
        return Name(user.generated_name)
    return Name(user.generated_name, name) if user.is_child else Name(name)


def former(user_id: UUID) -> Name:
    return Name(_("Former player #{number}").format(number=user_id.hex[:12]))


def offered(user: User) -> str:
    """Give the name that a child will see for a new friend, unless a guardian gives another."""
    return user.nickname or user.shown_as


def of_club(membership: Membership) -> str:
    """Give a club's name for one of its members. A child has the one that a guardian saw."""
    return club_called(membership.club_name if membership.user.is_child else membership.club.name)


def club_called(name: str) -> str:
    return _("A club") if not name or words.problem(name) else name


def blocked_by(viewer: User) -> set[UUID]:
    """Give the ids of those whom the viewer sees as *Blocked player*."""
    return _cache_of(viewer).blocked


def read_ahead(viewers: Collection[User]) -> None:
    """Read in one statement the friends of those who need them to see any name."""
    guarded = [viewer for viewer in viewers if viewer.is_guest or viewer.is_child]
    friends = _approved_names(guarded)
    for viewer in guarded:
        _cache_of(viewer).friends = friends[viewer.id]


def _approved_names(viewers: Collection[User]) -> dict[UUID, dict[UUID, str]]:
    """Map each viewer's friends to the names that a child sees, and a child's named clubmates."""
    ids = {viewer.id for viewer in viewers}
    rows = Friendship.objects.filter(user__in=ids).values_list("user", "friend", "name", Value(1))
    if any(viewer.is_child for viewer in viewers):
        named = ClubmateName.objects.filter(reader__user__in=ids)
        rows = rows.union(named.values_list("reader__user", "clubmate__user", "name", Value(0)))
    found = defaultdict[UUID, dict[UUID, str]](dict)
    for viewer_id, other_id, name, _is_friend in sorted(rows, key=itemgetter(3)):
        found[viewer_id][other_id] = name  # A friend's comes last, and stays.
    return found


def _cache_of(viewer: User) -> "_NameCache":
    """Give the viewer's cache. It is kept on their object, and so lasts for one request."""
    known: _NameCache | None = viewer.__dict__.get("known_names")
    if known is None:
        known = viewer.__dict__["known_names"] = _NameCache(viewer)
    return known


class _NameCache:
    """What decides the names that one viewer sees. Between two adults, little of it is read."""

    def __init__(self, viewer: User) -> None:
        self.viewer, self.family_id = viewer, viewer.family_id
        blocks = viewer.blocks.values_list("blocked", flat=True) if viewer.has_blocked else ()
        self.blocked = set(blocks)
        self.names: dict[object, Name] = {}
        """The names chosen so far, since an answer names each person several times."""

    @cached_property
    def friends(self) -> dict[UUID, str]:
        return _approved_names([self.viewer])[self.viewer.id]

    @cached_property
    def in_clubs(self) -> set[UUID]:
        """Find the children in a club that an adult leads, or that a child of theirs is in."""
        own = Membership.objects.admitted().looked_after_by(self.viewer)
        led = own.filter(user=self.viewer).exclude(leads_since=None).values("club")
        beside = Q(club__in=own.of_children().values("club"), admitted_at__isnull=False)
        children = Membership.objects.live().of_children().filter(Q(club__in=led) | beside)
        found = set(children.values_list("user", flat=True))
        return found and found - rule.kept_from(self.viewer)

    def name_from_a_child(self, user: User, *, first: User | None = None) -> str | None:
        """Give what a child of the viewer's calls the user, or will if a guardian agrees."""
        names = self._of_children[user.id] if self.family_id else {}
        return (first and names.get(first.id)) or next(iter(names.values()), None)

    @cached_property
    def _of_children(self) -> dict[UUID, dict[UUID, str]]:
        friends = Friendship.objects.filter(user__family_id=self.family_id).exclude(name="")
        askers = FriendRequest.objects.filter(child__family_id=self.family_id)
        clubmates = ClubmateName.objects.filter(reader__user__family_id=self.family_id)
        found = defaultdict[UUID, dict[UUID, str]](dict)
        for other, child, name in (
            *clubmates.order_by("id").values_list("clubmate__user", "reader__user", "name"),
            *friends.order_by("id").values_list("friend", "user", "name"),
            *askers.order_by("id").values_list("asker", "child", "name_of_asker"),
        ):
            found[other][child] = name
        return found
