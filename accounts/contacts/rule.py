"""The rule of contact: may one person reach another in this way?

Before acting on a yes, lock one of the two. Whatever turns it to a no locks both.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db.models import Q

from accounts.models import Block, FriendRefusal, Membership, User


class Way(Enum):
    SIT = auto()
    """Share a private table that a third person hosts."""
    MEET = auto()
    """Share any other table, say a phrase, nudge, or cause a notice."""
    INVITE = auto()
    BEFRIEND = auto()
    """Become friends. A child's guardian must agree as well."""
    LOOK_UP = auto()
    """Open their profile."""
    FOLLOW = auto()
    """Read the record on their profile."""


class Table(NamedTuple):
    people: Sequence[User]
    host: User
    is_public: bool


def may_reach(user: User, other: User, way: Way) -> bool:
    return _Ties(user, only=other).allow(other, way)


def reachable(user: User, others: Iterable[User], way: Way) -> list[User]:
    ties = _Ties(user)
    return [other for other in others if ties.allow(other, way)]


def for_many() -> Callable[[User, User, Way], bool]:
    """Give a `may_reach` that reads each person's ties only once. Ask afresh before acting."""
    has_ban = cache(has_banned_guardian)
    ties_of = cache(lambda user: _Ties(user, has_ban=has_ban))
    return lambda user, other, way: ties_of(user).allow(other, way)


def may_play_in_public(user: User) -> bool:
    """Say whether they may open, join, watch or list public matches, and read the leaderboards."""
    who = settings.TURNPOST_PUBLIC_PLAY
    return not user.is_child and (who == "everyone" or (who == "accounts" and not user.is_guest))


def may_sit(user: User, table: Table, *, invited_by: User | None = None) -> bool:
    is_allowed_there = not table.is_public or may_play_in_public(user)
    return is_allowed_there and first_obstacle(user, table, invited_by=invited_by) is None


def first_obstacle(user: User, table: Table, *, invited_by: User | None = None) -> User | None:
    """Find somebody at a table with whom the user may not sit, or who may not invite them."""
    if invited_by and not may_reach(invited_by, user, Way.INVITE):
        return invited_by
    ties = _Ties(user)
    for other in table.people:
        is_chosen_by_a_third = not table.is_public and table.host not in (user, other)
        if not ties.allow(other, Way.SIT if is_chosen_by_a_third else Way.MEET):
            return other
    return None


def may_be_told(reader: User, *, by: str | None, child: str | None) -> bool:
    """Say whether a notice may go out that this person caused, or that is about this child."""
    if child and not (reader.is_guardian and reader.children().filter(id=child).exists()):
        return False
    sender = User.objects.filter(id=by).first() if by else None
    return sender is None or may_reach(sender, reader, Way.MEET)


def kept_from(user: User) -> set[UUID]:
    """Find everybody whom a block keeps from the user.

    A block covers the whole family of whoever is blocked, since they share phones and tokens. An
    adult's block protects their whole family, and a child's only that child. Within one family, a
    block is between the two alone.
    """
    family = list(user.family().values_list("id", flat=True)) if user.family_id else [user.id]
    blocks = Block.objects.filter(Q(user__in=family) | Q(blocked__in=family))
    people, families = set[UUID](), set[UUID | None]()
    for blocker, blocked, blockers_guardian, blockers_family, blockeds_family in blocks.values_list(
        "user", "blocked", "user__guardian", "user__family_id", "blocked__family_id"
    ):
        is_adults = blockers_guardian is None
        if blocker in family and blocked in family:
            people |= {blocker, blocked} if user.id in (blocker, blocked) else set()
        elif blocked in family:
            people.add(blocker)
            families.add(blockers_family if is_adults else None)
        elif is_adults or blocker == user.id:
            people.add(blocked)
            families.add(blockeds_family)
    if families := families - {None}:
        people.update(User.objects.filter(family_id__in=families).values_list("id", flat=True))
    return people - {user.id}


def has_banned_guardian(user: User) -> bool:
    """Say whether staff have shut out a guardian, who may still hold any relative's token."""
    return user.family_id is not None and user.guardians().filter(is_active=False).exists()


def friends_and_family(user: User) -> set[UUID]:
    family = user.family().values_list("id")
    return {id for (id,) in user.friendships.values_list("friend").union(family)}


def clubmates(user: User, *, only: User | None = None) -> set[UUID]:
    """Find the children whom a club lets a child play, which is all unless a side has said no."""
    if not user.is_child:
        return set()
    clubs = Membership.objects.admitted().filter(user=user).values("club")
    others = Membership.objects.admitted().of_children().filter(club__in=clubs).exclude(user=user)
    others = others.exclude(user__in=FriendRefusal.objects.filter(user=user).values("other"))
    others = others.exclude(user__in=FriendRefusal.objects.filter(other=user).values("user"))
    return set((others.filter(user=only) if only else others).values_list("user", flat=True))


def company_of(user: User) -> set[UUID]:
    """Find those whom the user knows by name: their family, friends and clubmates."""
    return friends_and_family(user) | clubmates(user)


class _Ties:
    """One user's blocks, friends and clubmates, each read when it is first needed."""

    def __init__(
        self, user: User, *, only: User | None = None, has_ban: Callable[[User], bool] | None = None
    ) -> None:
        """Name the `only` person who will be asked about, to spare reading a large club."""
        self.user, self._only, self._has_ban = user, only, has_ban or has_banned_guardian

    def allow(self, other: User, way: Way) -> bool:
        user = self.user
        has_child = user.is_child or other.is_child
        if other == user or other.is_bot:
            return True
        if way is Way.SIT and not has_child:
            return True
        if way in (Way.LOOK_UP, Way.FOLLOW) and not other.is_child:
            return True
        if other.id in self.kept_from:
            # Or anybody could find out who a person's children are, by blocking that person.
            own = Block.objects.filter(user__in=user.family(), blocked__in=other.family())
            return way is Way.LOOK_UP and own.exists()
        if user.is_family_of(other):
            return True
        if has_child and (self.has_banned_guardian or self._has_ban(other)):
            return False
        if way in (Way.BEFRIEND, Way.LOOK_UP):
            return True
        wants_friends = way is Way.INVITE and other.preferences.get("invites_from") == "friends"
        if not (has_child or wants_friends) or other.id in self.friends_and_family:
            return True
        return other.is_child and not wants_friends and other.id in self.clubmates

    @cached_property
    def kept_from(self) -> set[UUID]:
        return kept_from(self.user)

    @cached_property
    def friends_and_family(self) -> set[UUID]:
        return friends_and_family(self.user)

    @cached_property
    def clubmates(self) -> set[UUID]:
        return clubmates(self.user, only=self._only)

    @cached_property
    def has_banned_guardian(self) -> bool:
        return self._has_ban(self.user)
