"""What members, leaders and guardians are told about a club."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop as noop

from accounts.contacts import names, rule
from accounts.models import Club, Membership, User
from accounts.notifications import outbox
from accounts.notifications.kinds import Kind, Reader, Text
from accounts.notifications.models import Notice
from games.clubs import access
from webapi.i18n import languages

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
    """It is never withdrawn, or a child could come, play and go with no trace."""

    name = "clubmate"
    texts = {
        "new_clubmate": Text(
            noop("A child has joined {club}"),
            noop(
                "{player}, a child of {guardians}, has joined {club} and can play with yours. "
                "You can look over the club's children, and refuse any of them."
            ),
        ),
        "new_guardian": Text(
            noop("A child in {club} has a new guardian"),
            noop(
                "{player}, who is in {club}, is now a child of {guardians}. "
                "A guardian sees the names of the club's children."
            ),
        ),
    }
    mail_waits = False
    android_channel = "invitations"

    guardians: list[UUID]

    def people(self) -> Iterator[UUID]:
        yield from super().people()
        yield from self.guardians

    def blanks(self, reader: Reader) -> dict[str, Any]:
        guardians = languages.listed(map(reader.name, self.guardians))
        return super().blanks(reader) | {"guardians": guardians}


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
    club, key = request.club, ClubRequest.key(request)
    leaders = [each for each in club.leaders() if each != by]
    _post_sparingly(_notices(club, leaders, ClubRequest, key=key, player=request.user_id), club)


def withdraw_request(request: Membership) -> None:
    outbox.withdraw_from_all(ClubRequest.key(request))


def admitted(member: Membership) -> None:
    withdraw_request(member)
    _tell_member(member, "admitted", for_guardians="child_admitted")


def introduce(child: Membership, *, message: str, by: User | None = None) -> None:
    """Tell who stands behind a child. With nobody `by` whom they came in, tell the leaders too."""
    club, kept_from = child.club, rule.kept_from(child.user)
    readers = {*access.guardians_of(club.members().exclude(user__in=kept_from))}
    readers |= {*(() if by else club.leaders())}
    others = [u for u in readers if u.id not in kept_from and not u.is_family_of(child.user)]
    about = {"player": child.user_id, "guardians": child.known_guardians}
    notices = _notices(club, others, NewClubmate, message=message, **about)
    for notice in (each for each in notices if each.user == by):
        notice.read = notice.routed = True
    _post_sparingly(notices, club)


def leader_named(member: Membership, *, by: User) -> None:
    """Tell the new leader, and the guardians, who were shown the leaders when they joined."""
    _tell_member(member, "made_leader")
    guardians = access.guardians_of((club := member.club).memberships.live())
    readers = guardians.exclude(id__in=[by.id, member.user_id])
    outbox.post(_notices(club, readers, message="new_leader", player=member.user_id))


def removed(member: Membership) -> None:
    _tell_member(member, "removed", for_guardians="child_removed")


def closed(club: Club, *, by: User | None) -> None:
    """Tell everybody, just before the club closes and loses its name."""
    members = club.members()
    readers = {*access.guardians_of(members), *User.objects.filter(memberships__in=members)}
    outbox.post(_notices(club, (each for each in readers if each != by), message="closed"))


def renamed_by_staff(club: Club) -> None:
    """Delete the notices that have the old name, and tell the leaders of the new one."""
    members = club.memberships.all()
    theirs = Q(user__in=members.values("user")) | Q(user__in=access.guardians_of(members))
    outbox.delete(Notice.objects.filter(theirs, params__club=str(club.id)))
    outbox.post(_notices(club, club.leaders(), message="staff_renamed_club"))


def _tell_member(member: Membership, message: str, *, for_guardians: str = "") -> None:
    user, club = member.user, member.club
    notices = _notices(club, [user], message=message)
    if user.is_child:
        notices += _notices(club, user.guardians(), message=for_guardians, child=user.id)
    outbox.post(notices)


def _notices(
    club: Club,
    readers: Iterable[User],
    kind: type[AboutAClub] = ClubChanged,
    *,
    message: str = "",
    key: str = "",
    **params: Any,
) -> list[Notice]:
    """Make a notice for each reader, with the club's name as they may read it.

    A child has their own. Somebody whom a block keeps from its author gets none.
    """
    author = club.memberships.filter(named_club=True).select_related("user").first()
    own_names = dict.fromkeys(rule.kept_from(author.user) if author else (), "")
    own_names |= dict(club.memberships.exclude(club_name="").values_list("user", "club_name"))
    now, notices = timezone.now(), []
    for reader in readers:
        name = own_names.get(reader.id, "" if reader.is_child else club.name)
        content = kind(club=str(club.id), club_name=name, **params)
        notices.append(outbox.new_notice(reader, content, at=now, message=message, key=key))
    return notices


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
