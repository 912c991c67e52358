"""Other people: their profiles, and blocking or reporting them."""

from typing import Literal
from uuid import UUID

from django.db import transaction
from msgspec import Struct
from rest_framework.request import Request

from accounts.devices.callers import Caller
from accounts.friends import blocks
from accounts.moderation import reports
from games.matches import loading
from games.matches.inputs import PlayerId
from games.matches.reading import schemas
from games.players import parting, profiles
from games.webhooks import events
from webapi.problems import Forbidden, QuotaExceeded
from webapi.routing.inputs import Body, Query
from webapi.routing.paging import CursorQuery, Next, newest_first, next_url
from webapi.routing.routes import operation
from webapi.routing.schemas import Time


class OpponentPage(Struct):
    results: list[profiles.Opponent]
    next: Next


class Block(Struct):
    player: schemas.Player
    created_at: Time


class BlockPage(Struct):
    results: list[Block]
    next: Next


class NewReport(Struct):
    """`match` tells staff where to look."""

    reason: Literal[
        "offensive_name", "harassment", "spam", "cheating", "stalling", "child_safety", "other"
    ]
    match: UUID | None = None


@operation("Get a player's record and pace", compress=True)
def get_profile(user: Caller, player_id: PlayerId) -> profiles.Profile:
    return profiles.profile(profiles.person(player_id), viewer=user)


@operation("Report a player to staff", errors=[Forbidden])
def report_player(user: Caller, player_id: PlayerId, body: Body[NewReport]) -> None:
    if body.match:
        loading.visible_match(body.match, viewer=user)
    reported = profiles.person(player_id)
    with transaction.atomic():
        if new := reports.file(
            reporter=user, user=reported, reason=body.reason, match_id=body.match
        ):
            events.report_created(new)


@operation("List the people in your last 50 matches, latest first", compress=True)
def list_opponents(user: Caller) -> OpponentPage:
    return OpponentPage(profiles.recent_opponents(viewer=user), None)


@operation("List the people whom you have blocked, newest first", compress=True)
def list_blocks(request: Request, user: Caller, query: Query[CursorQuery]) -> BlockPage:
    rows = user.blocks.select_related("blocked")
    found, more = newest_first(rows, limit=query.limit, cursor=query.cursor, tie="blocked_id")
    page = [Block(schemas.Player.of(each.blocked, viewer=user), each.created_at) for each in found]
    return BlockPage(page, next_url(request, "cursor", more))


@operation("Block a player", errors=[Forbidden, QuotaExceeded])
def block(user: Caller, player_id: PlayerId) -> None:
    """Neither of you can then invite or nudge the other, or be seated with them by quick match
    or browsing. It covers their family, and an adult's own. They are not told.
    """
    other = profiles.person(player_id)
    with parting.afterwards() as changed:
        changed += blocks.block(user=user, other=other)


@operation("Unblock them")
def unblock(user: Caller, player_id: PlayerId) -> None:
    blocks.unblock(user=user, other_id=player_id)
