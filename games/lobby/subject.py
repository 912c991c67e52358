from collections.abc import Iterator
from typing import Annotated
from uuid import UUID

from django.urls import re_path
from msgspec import Meta, Struct

from accounts.models import Device, User
from games.lobby import api, freeing, limits, merging
from games.lobby.pages import join_page
from games.matches.reading.api import list_matches
from turnpost.subjects import Subject
from webapi.routing.paging import in_batches
from webapi.routing.routes import route
from webapi.routing.schemas import Time


class ExportedInvitation(Struct):
    match: UUID
    player: UUID
    sender: UUID | None
    status: Annotated[str, Meta(examples=["accepted"])]
    created_at: Time


class Export(Struct):
    invitations: Iterator[ExportedInvitation]


def export(user: User, asking: Device) -> Export:
    invitations = (user.invitations.all() | user.invitations_sent.all()).order_by("id")
    return Export(
        ExportedInvitation(i.match_id, i.user_id, i.sender_id, i.status, i.created_at)
        for batch in in_batches(invitations, 1000)
        for i in batch
    )


def erase(user: User) -> None:
    user.invitations.all().delete()
    user.invitations_sent.update(sender=None)


SUBJECT = Subject(
    routes=[
        route("api/v1/matches", get=list_matches, post=api.create_match),
        route("api/v1/join_codes/<code>", get=api.preview_join_code),
        route("api/v1/matches/join", post=api.join_by_code),
        route("api/v1/matches/open", get=api.browse_matches),
        route("api/v1/matches/quick", post=api.quick_match),
        route("api/v1/matches/<id>/join", post=api.join_match),
        route("api/v1/matches/<id>/decline", post=api.decline_invitation),
        route("api/v1/matches/<id>/leave", post=api.leave_match),
        route("api/v1/matches/<id>/rematch", post=api.rematch),
        route("api/v1/matches/<id>/start", post=api.start_match),
        route("api/v1/matches/<id>/bots", post=api.fill_with_bots),
        route("api/v1/matches/<id>/invitations", post=api.invite),
        route("api/v1/matches/<id>/invitations/<player>", delete=api.withdraw_invitation),
        route("api/v1/matches/<id>/players/<player>", delete=api.remove_player),
        route("api/v1/matches/<id>/join_code", post=api.renew_join_code),
        route("api/v1/me/invitations", get=api.list_invitations),
        re_path(r"^join/(?P<code>[^/]+)/?$", join_page),
    ],
    limits=[
        limits.WRONG_CODES,
        limits.WRONG_CODES_IN_ALL,
        limits.INVITATIONS,
        limits.LIVE_MATCHES,
        limits.PENDING_INVITATIONS,
        limits.PUBLIC_LOBBIES,
    ],
    chores=[freeing.free_seats, merging.merge_due],
    export=export,
    erase=erase,
)
