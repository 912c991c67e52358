"""The rows that are between two people, such as a friendship or a report."""

from collections.abc import Collection

from django.db.models import Q

from accounts.models import Block, FriendRefusal, FriendRequest, Friendship, Report, User


def lock(users: Collection[User]) -> None:
    """Lock every row that these users share with others. The users are locked already.

    The others are not locked, and may be doing the same. So everybody takes the rows in one order.
    """
    for rows in (
        Block.objects.filter(Q(user__in=users) | Q(blocked__in=users)),
        Friendship.objects.filter(Q(user__in=users) | Q(friend__in=users)),
        FriendRequest.objects.filter(Q(child__in=users) | Q(asker__in=users)),
        FriendRefusal.objects.filter(Q(user__in=users) | Q(other__in=users)),
        Report.objects.filter(Q(user__in=users) | Q(reporter__in=users)),
    ):
        list(rows.select_for_update().order_by("id").values("id"))
