"""The routes of a match before its deal: opening, finding, joining and hosting it."""

from functools import partial
from typing import Annotated

from django.conf import settings
from drf_spectacular.utils import OpenApiExample
from msgspec import Meta, Struct
from rest_framework.fields import BooleanField, IntegerField
from rest_framework.request import Request

from accounts import codes
from accounts.devices.authentication import activate_callers_language
from accounts.devices.callers import Caller, PublicPlayer
from games import models
from games.lobby import browsing, creation, hosting, join_codes, joining, offers
from games.lobby.quick_match import QuickMatch, find
from games.lobby.rematch import ask as ask_for_rematch
from games.matches.inputs import MatchId, PlayerId
from games.matches.problems import MatchNotOpen, MatchNotOver, TooFewPlayers
from games.matches.reading.schemas import BotLevel, Clock, Match, MatchPage, Options, Slug, one_of
from games.matches.reading.showing import show_match, summaries
from games.rules import all_games
from webapi.http.lanes import QUICK_MATCH
from webapi.limits.rates import client_address
from webapi.problems import (
    Forbidden,
    IdempotencyKeyReused,
    Invalid,
    NotFound,
    QuotaExceeded,
    Throttled,
)
from webapi.routing.answers import Created
from webapi.routing.fields import Choice
from webapi.routing.inputs import Body, IdempotencyKey, OptionalBody, Query, path_part
from webapi.routing.paging import CursorQuery, Next, newest_first, next_url, older_than, page_of
from webapi.routing.routes import operation
from webapi.routing.validation import INT32

NO_SEAT = (Forbidden, Invalid, MatchNotOpen, QuotaExceeded)
HOST_ERRORS = (Forbidden, MatchNotOpen)

_number = partial(IntegerField, min_value=1, max_value=INT32, required=False)


class LobbyQuery(CursorQuery, frozen=True):
    game: Annotated[str | None, Choice(list(all_games()), required=False)]
    seat_count: Annotated[int | None, _number()]
    turn_seconds: Annotated[int | None, _number()]
    min_turn_seconds: Annotated[int | None, _number()]
    max_turn_seconds: Annotated[int | None, _number()]
    on_timeout: Annotated[str | None, Choice(models.Match.OnTimeout.values, required=False)]
    vacation: Annotated[bool | None, BooleanField(required=False)]
    rated: Annotated[bool | None, BooleanField(required=False)]

    def filters(self) -> dict[str, object]:
        filters = {
            "game": self.game,
            "seat_count": self.seat_count,
            "turn_seconds": self.turn_seconds,
            "turn_seconds__gte": self.min_turn_seconds,
            "turn_seconds__lte": self.max_turn_seconds,
            "on_timeout": self.on_timeout,
            "allows_vacation": self.vacation,
            "rated": self.rated,
        }
        return {lookup: value for lookup, value in filters.items() if value is not None}


class InvitationPage(Struct):
    results: list[browsing.Invitation]
    next: Next


class JoinCode(Struct):
    """A code is read whatever its case, spaces or dashes."""

    code: Annotated[str, Meta(min_length=1, max_length=100, examples=["K7QM-2XWD"])]


class JoinPreview(Struct):
    """What a join code is for. It names nobody."""

    code: Annotated[str, Meta(examples=["K7QM-2XWD"])]
    game: Slug
    status: Annotated[str, one_of(models.Match.Status)]
    seat_count: int
    free_seats: int
    clock: Clock
    options: Options
    rated: bool


class NewInvitations(Struct):
    invite: creation.Names


@operation(
    "Open a match, as its host",
    errors=[Forbidden, QuotaExceeded, IdempotencyKeyReused],
    examples=[
        OpenApiExample(game.name, {"game": slug, "seat_count": game.min_seats}, request_only=True)
        for slug, game in all_games().items()
    ],
    compress=True,
)
def create_match(
    user: Caller, body: Body[creation.NewMatch], key: IdempotencyKey
) -> Created[Match] | Match:
    """The same `Idempotency-Key` again gives the same match, with 200."""
    match, created = creation.create(host=user, form=body, key=key)
    shown = show_match(match, viewer=user)
    return Created(shown) if created else shown


@operation(
    "Play again, with the next player going first",
    errors=[Forbidden, MatchNotOpen, QuotaExceeded, MatchNotOver, TooFewPlayers],
    compress=True,
)
def rematch(user: Caller, match_id: MatchId) -> Created[Match] | Match:
    """The first to ask opens it (201), and the others are invited. Asking too (200) accepts."""
    match, created = ask_for_rematch(match_id=match_id, user=user)
    shown = show_match(match, viewer=user)
    return Created(shown) if created else shown


@operation("Browse the public matches that have a seat for you, newest first", compress=True)
def browse_matches(request: Request, user: PublicPlayer, query: Query[LobbyQuery]) -> MatchPage:
    lobbies = offers.public_lobbies().filter(**query.filters(), game__in=settings.TURNPOST_GAMES)
    older = older_than(query.cursor, lobbies)
    found = offers.first_open_to(older, viewer=user, count=query.limit + 1)
    page, more = page_of(found, limit=query.limit)
    shown = summaries([each.id for each in page], viewer=user)
    return MatchPage(shown, next_url(request, "cursor", more))


@operation(
    "Take a seat in the oldest public match on your terms, or open one",
    errors=[Forbidden, QuotaExceeded, IdempotencyKeyReused],
    lane=QUICK_MATCH,
    compress=True,
)
def quick_match(user: PublicPlayer, body: Body[QuickMatch], key: IdempotencyKey) -> Match:
    """Asking again while you wait gives the same lobby, unless it can merge with another.

    With the same `Idempotency-Key`, it gives the same match even after the start.
    """
    return show_match(find(user=user, form=body, key=key), viewer=user)


@operation("List the invitations that wait for your answer, newest first", compress=True)
def list_invitations(request: Request, user: Caller, query: Query[CursorQuery]) -> InvitationPage:
    pending = user.invitations.filter(models.Invitation.PENDING).select_related("sender")
    page, more = newest_first(pending, limit=query.limit, cursor=query.cursor, tie="match_id")
    lobbies = summaries([each.match_id for each in page], viewer=user)
    shown = browsing.show_invitations(page, lobbies, viewer=user)
    return InvitationPage(shown, next_url(request, "cursor", more))


@operation(
    "See what a join code is for, without joining", errors=[Throttled], public=True, compress=True
)
def preview_join_code(
    request: Request, code: Annotated[str, path_part("code", str)]
) -> JoinPreview:
    activate_callers_language(request)
    match = join_codes.look_up(code, network=client_address(request))
    return JoinPreview(
        code=codes.normalize(code),
        game=match.game,
        status=match.status,
        seat_count=match.seat_count,
        free_seats=match.free_seats,
        clock=Clock.of(match),
        options=match.options,
        rated=match.rated,
    )


@operation(
    "Join a match by its code", errors=[*NO_SEAT, NotFound, models.GameUnavailable], compress=True
)
def join_by_code(request: Request, user: Caller, body: Body[JoinCode]) -> Match:
    match = joining.join_by_code(code=body.code, user=user, network=client_address(request))
    return show_match(match, viewer=user)


@operation("Accept an invitation, or join a public match", errors=NO_SEAT, compress=True)
def join_match(user: Caller, match_id: MatchId) -> Match:
    """The match starts as its last seat fills."""
    return show_match(joining.join(match_id=match_id, user=user), viewer=user)


@operation("Decline an invitation", errors=[Forbidden])
def decline_invitation(user: Caller, match_id: MatchId) -> None:
    joining.decline(match_id=match_id, user=user)


@operation("Give up your seat before the start", errors=[Forbidden, MatchNotOpen])
def leave_match(user: Caller, match_id: MatchId) -> None:
    """The longest seated becomes host. With nobody left, the match is aborted."""
    joining.leave(match_id=match_id, user=user)


@operation("Start early, as the host", errors=[*HOST_ERRORS, TooFewPlayers], compress=True)
def start_match(user: Caller, match_id: MatchId) -> Match:
    """`seat_count` becomes the number who are seated, and invitations lapse."""
    return show_match(hosting.start(match_id=match_id, user=user), viewer=user)


class NewBots(Struct):
    bot_level: BotLevel = "normal"


@operation(
    "Fill the free seats with bots, as the host", errors=[*HOST_ERRORS, Invalid], compress=True
)
def fill_with_bots(user: Caller, match_id: MatchId, body: OptionalBody[NewBots]) -> Match:
    """That starts the match, unless a seat is held for somebody."""
    match = hosting.fill_with_bots(match_id=match_id, user=user, level=body.bot_level)
    return show_match(match, viewer=user)


@operation(
    "Invite people by username or id, as the host",
    errors=[*HOST_ERRORS, QuotaExceeded],
    compress=True,
)
def invite(user: Caller, match_id: MatchId, body: Body[NewInvitations]) -> Match:
    """Somebody who is seated or invited already is passed over."""
    return show_match(hosting.invite(match_id=match_id, user=user, names=body.invite), viewer=user)


@operation("Withdraw an invitation, as the host", errors=HOST_ERRORS, compress=True)
def withdraw_invitation(user: Caller, match_id: MatchId, player_id: PlayerId) -> Match:
    match = hosting.withdraw_invitation(match_id=match_id, user=user, player_id=player_id)
    return show_match(match, viewer=user)


@operation("Remove a player before the start, as the host", errors=HOST_ERRORS, compress=True)
def remove_player(user: Caller, match_id: MatchId, player_id: PlayerId) -> Match:
    """They cannot join again unless they are invited."""
    match = hosting.remove(match_id=match_id, user=user, player_id=player_id)
    return show_match(match, viewer=user)


@operation("Replace the join code, as the host", errors=HOST_ERRORS, compress=True)
def renew_join_code(user: Caller, match_id: MatchId) -> Match:
    return show_match(hosting.renew_code(match_id=match_id, user=user), viewer=user)
