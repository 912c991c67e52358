"""What members, leaders and guardians are told about a club."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop as noop

from accounts.contacts import names
from accounts.models import Club, Membership, User
from accounts.notifications import outbox
from accounts.notifications.kinds import Kind, Reader, Text
from accounts.notifications.models import Notice
from games.clubs import access

ONE_ALERT_IN = timedelta(hours=1)
"""A class joins within minutes. Each notice is in the inbox, but one mail or push serves all."""


class AboutAClub(Kind, kw_only=True):
    """`club_name` is as the reader knew it, since a closed club or a former member has none."""

    blanks_from = {"club": "club_name"}

    club: str
    club_name: str
    player: UUID | None = None
    child: UUID | None = None

    def leads_to(self) -> tuple[str, str] | None:
        return "club", self.club

    def blanks(self, reader: Reader) -> dict[str, Any]:
        return super().blanks(reader) | {"club": names.club_called(self.club_name)}


class ClubRequest(AboutAClub):
    name = "club_request"
    texts = {
        name: Text(noop("Somebody asks to join {club}"), noop("{player} asks to join {club}."))
    }
    android_channel = "invitations"

    @staticmethod
    def key(request: Membership) -> str:
        """Name the notice, which holds while the request waits."""
        return f"club_request/{request.id}"


class NewClubmate(AboutAClub, kw_only=True):
    name = "clubmate"
    texts = {
        "new_clubmate": Text(
            noop("A child has joined {club}"),
            noop(
                "{player}, a child of {guardian}, has joined {club} and can play with yours. "
                "You can look over the club's children, and refuse any of them."
            ),
        )
    }
    mail_waits = False
    android_channel = "invitations"

    guardian: UUID

    @staticmethod
    def key(member: Membership) -> str:
        """Name the notice, which holds while the child is a member."""
        return f"clubmate/{member.id}"


class ClubChanged(AboutAClub):
    name = "club"
    texts = {
        "admitted": Text(noop("Welcome to {club}"), noop("You are now in {club}.")),
        "child_admitted": Text(
            noop("Your child is now in {club}"),
            noop(
                "{child} is now in {club}, and can play with its children. "
                "Look them over, to approve their names or to refuse any of them."
            ),
        ),
        "made_leader": Text(noop("You now lead {club}"), noop("You are now a leader of {club}.")),
        "new_leader": Text(
            noop("{club} has a new leader"),
            noop("{player} is now a leader of {club}, and sees its children's names and results."),
        ),
        "removed": Text(noop("You are no longer in {club}"), noop("You were removed from {club}.")),
        "child_removed": Text(
            noop("Your child is no longer in {club}"), noop("{child} was removed from {club}.")
        ),
        "closed": Text(noop("{club} has closed"), noop("{club} has closed.")),
        "staff_renamed_club": Text(
            noop("Staff renamed your club"), noop("Staff changed your club's name to {club}.")
        ),
    }


def requested(request: Membership, *, by: User) -> None:
    content = ClubRequest(**_about(request.club), player=request.user_id)
    leaders = [each for each in request.club.leaders() if each != by]
    _post_sparingly(_notices(leaders, content, key=ClubRequest.key(request)), request.club)


def admitted(member: Membership, *, by: User) -> None:
    """Tell the newcomer and, of a child, the guardians of every child in the club."""
    outbox.withdraw_from_all(ClubRequest.key(member))
    _tell_member(member, "admitted", for_guardians="child_admitted")
    if guardian_id := member.user.guardian_id:
        club, family = member.club, member.user.family_id
        content = NewClubmate(**_about(club), player=member.user_id, guardian=guardian_id)
        guardians = access.guardians_of(club.members()).exclude(family_id=family)
        notices = _notices(guardians, content, message="new_clubmate", key=content.key(member))
        for notice in (each for each in notices if each.user == by):
            notice.read = notice.routed = True
        _post_sparingly(notices, club)


def leader_named(member: Membership, *, by: User) -> None:
    """Tell the new leader, and the guardians, who were shown the leaders when they joined."""
    _tell_member(member, "made_leader")
    content = ClubChanged(**_about(member.club), player=member.user_id)
    guardians = access.guardians_of(member.club.memberships.live())
    readers = guardians.exclude(id__in=[by.id, member.user_id])
    outbox.post(_notices(readers, content, message="new_leader"))


def removed(member: Membership) -> None:
    _tell_member(member, "removed", for_guardians="child_removed")


def closed(club: Club, *, by: User | None) -> None:
    """Tell everybody, just before the club closes and loses its name."""
    members = club.members().select_related("club", "user")
    name_for = dict.fromkeys(access.guardians_of(members), club.name)
    name_for |= {each.user: names.of_club(each) for each in members}
    now = timezone.now()
    contents = {user: ClubChanged(club=str(club.id), club_name=n) for user, n in name_for.items()}
    outbox.post(
        [
            outbox.new_notice(user, content, at=now, message="closed", is_seen=user == by)
            for user, content in contents.items()
        ]
    )


def renamed_by_staff(club: Club) -> None:
    """Delete the notices that have the old name, and tell the leaders of the new one."""
    members = club.memberships.all()
    theirs = Q(user__in=members.values("user")) | Q(user__in=access.guardians_of(members))
    outbox.delete(Notice.objects.filter(theirs, params__club=str(club.id)))
    content = ClubChanged(**_about(club))
    outbox.post(_notices(club.leaders(), content, message="staff_renamed_club"))


def withdraw_about(member: Membership) -> None:
    """Withdraw what others were told of somebody who no longer waits, or is no longer a member."""
    outbox.withdraw_from_all((NewClubmate if member.admitted_at else ClubRequest).key(member))


def _tell_member(member: Membership, message: str, *, for_guardians: str = "") -> None:
    user, club = member.user, member.club
    content = ClubChanged(club=str(club.id), club_name=names.of_club(member))
    notices = _notices([user], content, message=message)
    if user.is_child:
        content = ClubChanged(**_about(club), child=user.id)
        notices += _notices(user.guardians(), content, message=for_guardians)
    outbox.post(notices)


def _about(club: Club) -> dict[str, Any]:
    return {"club": str(club.id), "club_name": club.name}


def _notices(readers: Iterable[User], content: Kind, **more: Any) -> list[Notice]:
    now = timezone.now()
    return [outbox.new_notice(reader, content, at=now, **more) for reader in readers]


def _post_sparingly(notices: list[Notice], club: Club) -> None:
    """Post notices of one kind. Whoever has a recent one unread gets it in the inbox alone."""
    recent = Notice.objects.filter(
        Q(routed=False) | Q(deliveries__isnull=False),
        user__in=[notice.user_id for notice in notices],
        kind__in={notice.kind for notice in notices},
        read=False,
        params__club=str(club.id),
        created_at__gt=timezone.now() - ONE_ALERT_IN,
    )
    alerted = set(recent.values_list("user", flat=True))
    for notice in notices:
        notice.routed |= notice.user_id in alerted
    outbox.post(notices)
