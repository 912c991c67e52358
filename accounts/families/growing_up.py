"""A child's account becomes their own."""

from django.utils.translation import gettext as _

from accounts.contacts import rule, ties
from accounts.families import children, guardians, notices
from accounts.friends import friend_requests, friends
from accounts.hints import posting as hints
from accounts.models import Device, FamilyCode, Friendship, User
from webapi.problems import Forbidden


def grow_up(child: User, *, device: Device) -> list[User]:
    """Make a child a guest, with their matches and devices. Call it in a transaction.

    Gives the former child, who may have to leave children's tables.
    """
    guardian = children.lock_family(device, *friends.children_among_friends([child.id]))
    user = children.require_active(children.find(child.id, guardian=guardian))
    if not user.devices.exists():
        raise Forbidden(_("Pair their own device first, or nobody could sign in to the account."))
    ties.lock([user])
    family = list(user.family().values_list("id", flat=True))
    # The children who know them, and by what name.
    known_as = {sibling: user.nickname for sibling in user.children() if sibling != user}
    theirs = Friendship.objects.filter(friend=user).exclude(user__guardian=None)
    known_as |= {each.user: each.name for each in theirs.select_related("user")}
    for request in user.friend_requests.select_related("asker"):
        friends.drop_request(user, request.asker)
    for request in user.friend_requests_made.select_related("child"):
        friends.drop_request(request.child, user)
    FamilyCode.objects.filter(child=user).delete()
    if user.devices.filter(is_confirmed=True).exists():
        # A borrowed phone may have fetched these, and no guardian could end them later.
        Device.sign_out(user.devices.filter(is_confirmed=False))
    user.devices.update(issued_by=None, is_confirmed=False)
    user.friendships.update(name="")

    # Their code was handed out for a guardian to judge, and would now admit at once.
    user.guardian = user.family_id = user.friend_code = None
    user.nickname, user.is_guest = "", True
    user.name_locked = user.quiet_hours_locked = False
    user.save()
    kept_from = rule.kept_from(user)
    for other, name in known_as.items():
        friends.end(user, other)
        if other.id not in kept_from:
            friend_requests.leave_waiting(
                child=other, asker=user, name_of_asker=name, name_of_child=""
            )
    notices.tell(guardian.guardians().exclude(id=guardian.id), "child_grew_up", player=user.id)
    guardians.dissolve_if_alone(guardian.family_id)
    hints.post(family, resync=True)
    hints.post_new_name(user)
    return [user]
