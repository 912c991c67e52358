"""Joining and leaving a family. Call these in a transaction.

A list that one of them returns has the people whose tables must be checked again.
"""

from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import codes
from accounts.contacts import rule, ties
from accounts.families import children, limits, notices
from accounts.friends import blocks, friends
from accounts.hints import posting as hints
from accounts.models import Device, FamilyCode, Report, User
from webapi.problems import Forbidden, Invalid, NotFound


def join(*, device: Device, code: str, network: str) -> list[User]:
    """Make the device's user a guardian of the code's family. They bring their own children."""
    live = FamilyCode.objects.filter(
        code_hash__in=codes.hashes(code), child=None, expires_at__gt=timezone.now()
    )
    with limits.WRONG_FAMILY_CODES.counting(NotFound, by=network):
        hosts = list(live.values_list("device__user", flat=True))
        # One family's blocks may end the other's friendships.
        both = User.objects.with_families([device.user_id, *hosts])
        user = children.lock_family(device, *hosts, *friends.children_among_friends(both))
        found = live.filter(device__user__is_active=True).select_related("device__user").first()
        # Somebody who is blocked is not told so.
        if found is None or _are_kept_apart(user, found.device.user):
            raise NotFound(_("That code is wrong, used or more than an hour old. Ask for another."))
    host = found.device.user
    if host == user or host.is_family_of(user):
        raise Invalid.field("code", "invalid", _("That code is for your own family."))
    if user.guardians().count() > 1:
        raise Forbidden(_("You share a family with another guardian. Leave that one first."))
    earlier = list(host.guardians())
    limits.GUARDIANS.require_room(held=len(earlier))
    limits.CHILDREN.require_room(held=host.children().count(), more=user.children().count())

    found.delete()
    FamilyCode.objects.filter(device__user=user, child=None).delete()
    children.ensure_family(host)
    user.children().update(family_id=host.family_id, guardian=earlier[0])
    user.family_id, user.place_in_family = host.family_id, earlier[-1].place_in_family + 1
    user.save(update_fields=["family_id", "place_in_family"])
    ties.lock(family := list(user.family()))
    reports = Report.objects.filter(reporter__in=user.children(), user__in=user.guardians())
    reports.update(is_confidential=True)
    blocks.cut_ties(family)
    hints.post([each.id for each in family], resync=True)
    notices.tell(earlier, "guardian_joined", player=user.id)
    return family


def remove(*, device: Device, guardian_id: UUID) -> list[User]:
    """Leave the family, or take out a guardian who joined later or whom staff have deactivated."""
    user = children.lock_family(device)
    everyone = list(user.guardians())
    if not (leaver := next((each for each in everyone if each.id == guardian_id), None)):
        raise NotFound(_("Your family has no such guardian."))
    if leaver.is_active and leaver.place_in_family < user.place_in_family:
        raise Forbidden(_("You can remove only a guardian who joined after you."))
    if not any(each.is_active for each in everyone if each != leaver):
        raise Forbidden(_("The last guardian cannot leave. Add another one first."))
    if leaver != user:
        notices.tell([leaver], "guardian_removed")
    return take_out(leaver, by=user)


def take_out(leaver: User, *, by: User | None = None) -> list[User]:
    """Take a guardian out of a locked family that has another."""
    family, staying = list(leaver.family()), list(leaver.guardians().exclude(id=leaver.id))
    Device.sign_out(Device.objects.filter(issued_by=leaver))
    FamilyCode.objects.filter(device__user=leaver).delete()
    for child in leaver.children():
        friends.end(child, leaver)
    # The leaver knows the children's codes.
    leaver.children().update(guardian=staying[0], friend_code=None)
    leaver.family_id, leaver.place_in_family = None, 0
    leaver.save(update_fields=["family_id", "place_in_family"])
    notices.tell([each for each in staying if each != by], "guardian_left", player=leaver.id)
    hints.post([each.id for each in family], resync=True)
    dissolve_if_alone(staying[0].family_id)
    return [leaver]


def dissolve_if_alone(family_id: UUID | None) -> None:
    """End a family that is down to one adult, who is then no guardian."""
    if family_id and (members := User.objects.filter(family_id=family_id)).count() == 1:
        members.filter(guardian=None).update(family_id=None, place_in_family=0)


def _are_kept_apart(user: User, host: User) -> bool:
    theirs = set(host.family().values_list("id", flat=True))
    return not host.is_family_of(user) and any(rule.kept_from(u) & theirs for u in user.family())
