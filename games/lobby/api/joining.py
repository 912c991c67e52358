from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts.devices.authentication import activate_callers_language
from accounts.devices.callers import Caller
from games import models
from games.lobby import join_codes, joining
from games.matches.inputs import MatchId
from games.matches.problems import MatchNotOpen
from games.matches.reading.schemas import Clock, Match, Options, Slug, one_of
from games.matches.reading.showing import show_match
from webapi.limits.rates import client_address
from webapi.problems import Forbidden, Invalid, NotFound, QuotaExceeded, Throttled
from webapi.routing.inputs import Body, path_part
from webapi.routing.routes import operation

NO_SEAT = (Forbidden, Invalid, MatchNotOpen, QuotaExceeded)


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


@operation(
    "See what a join code is for, without joining", errors=[Throttled], public=True, compress=True
)
def preview_join_code(
    request: Request, code: Annotated[str, path_part("code", str)]
) -> JoinPreview:
    activate_callers_language(request)
    match = join_codes.look_up(code, network=client_address(request))
    return JoinPreview(
        code=match.join_code,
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
