"""What people are shown of a club."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from accounts import models
from accounts.contacts import names
from accounts.models import Membership, User
from games.clubs import access
from games.clubs.access import Part
from games.matches.reading.schemas import Player
from webapi.routing.schemas import Time

ClubName = Annotated[str, Meta(min_length=1, max_length=300, examples=["Class 3B"])]
ClubCode = Annotated[str, Meta(min_length=1, max_length=100, examples=["K7QM-2XWD-9BFH"])]
Role = Literal["leader", "member"]


class ChildInClub(Struct):
    player: Player
    club_name: Annotated[ClubName, Meta(description="The name that they see for the club.")]


class Club(Struct):
    """Only leaders get `code` and `join_url`. `role` is null if only your `children` are in it.

    A child's `name` for the club is the one that their guardian saw.
    """

    id: UUID
    name: ClubName
    code: ClubCode | None
    join_url: str | None
    role: Role | None
    children: list[ChildInClub]
    created_at: Time

    @classmethod
    def of(cls, part: Part, *, viewer: User) -> "Club":
        code = part.club.code if part.leads else None
        return cls(
            id=part.club.id,
            name=part.club_name,
            code=code,
            join_url=code and f"{settings.TURNPOST_PUBLIC_URL}/club/{code}",
            role=_role(part.own) if part.own else None,
            children=[
                ChildInClub(Player.of(each.user, viewer=viewer), names.of_club(each))
                for each in part.children
            ],
            created_at=part.club.created_at,
        )


class ClubPreview(Struct):
    """Show a guardian `leaders` and `allows` before they ask for a place for their child."""

    name: ClubName
    leaders: list[Player]
    allows: Annotated[list[str], Meta(description="What joining allows, in your language.")]

    @classmethod
    def of(cls, club: models.Club, *, viewer: User) -> "ClubPreview":
        allows = [
            _("Your child can invite and play the club's other children, and they your child."),
            _("The leaders, and those children's guardians, see your name and your child's."),
            _("They see your child's results in the club's leagues."),
            _("No adult can invite or play your child, unless you make the two friends."),
            _("You are told of each new child, and can refuse them for your own."),
            _("Your child sees no name that you have not approved."),
        ]
        leaders = [Player.of(each, viewer=viewer) for each in club.leaders()]
        return cls(names.club_called(club.name), leaders, allows)


class ClubJoining(Struct):
    """A place that you asked for. `player` is you or your child."""

    club: UUID
    name: ClubName
    player: Player
    status: Literal["waiting", "member"]
    created_at: Time

    @classmethod
    def of(cls, asked: Membership, *, viewer: User) -> "ClubJoining":
        player = Player.of(asked.user, viewer=viewer)
        status: Literal["waiting", "member"] = "member" if asked.admitted_at else "waiting"
        return cls(asked.club_id, names.of_club(asked), player, status, asked.created_at)


class ClubRequest(Struct):
    """`guardians` is empty for an adult."""

    player: Player
    guardians: list[Player]
    created_at: Time


class ClubMember(Struct):
    player: Player
    role: Role
    child: bool
    joined_at: Time

    @classmethod
    def of(cls, member: Membership, *, viewer: User) -> "ClubMember":
        assert member.admitted_at
        player = Player.of(member.user, viewer=viewer)
        return cls(player, _role(member), member.user.is_child, member.admitted_at)


def guardians_by_member(rows: Sequence[Membership], *, viewer: User) -> Iterable[list[Player]]:
    """List who stands behind each of these members, in one statement. An adult has nobody."""
    by_family = defaultdict[UUID | None, list[Player]](list)
    for each in access.guardians_of(Membership.objects.filter(id__in=[row.id for row in rows])):
        by_family[each.family_id].append(Player.of(each, viewer=viewer))
    return [by_family[row.user.family_id] if row.user.is_child else [] for row in rows]


def _role(member: Membership) -> Role:
    return "leader" if member.leads_since else "member"
