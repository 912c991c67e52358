"""The routes that read matches."""

import re
from functools import partial
from typing import Annotated

from django.utils.translation import gettext as _
from msgspec import Struct
from rest_framework.fields import BooleanField, IntegerField
from rest_framework.request import Request

from accounts.devices.callers import BriefCaller, Caller
from accounts.models import Device, User
from games.matches import loading
from games.matches.inputs import MatchId
from games.matches.problems import MatchNotOver
from games.matches.reading import log, replay, schemas, showing
from games.matches.reading.showing import MatchQuery
from games.models import Match
from webapi.http.serving import Poll
from webapi.problems import Forbidden
from webapi.routing.answers import Conditional
from webapi.routing.inputs import Query
from webapi.routing.paging import Next, PageQuery, next_url
from webapi.routing.routes import operation
from webapi.routing.validation import INT32

_move_number = partial(IntegerField, min_value=0, max_value=INT32)


class LogQuery(PageQuery, frozen=True):
    after: Annotated[int, _move_number(default=0, help_text="The last move that you have.")]
    replay: Annotated[bool, BooleanField(default=False, help_text="Give each move its `replay`.")]


class UpdatesQuery(Struct, frozen=True):
    after: Annotated[
        int | None,
        _move_number(
            required=False,
            help_text="The last move that you have shown. By default, your own last move.",
        ),
    ]


class MovePage(Struct):
    results: list[schemas.Move]
    next: Next


class Updates(Struct):
    """`moves` are the latest 100 at most, each with its `replay`."""

    match: schemas.Match
    moves: list[schemas.Move]


def _etag(device: Device, rows: list[Match]) -> str | None:
    return next((showing.etag(match, viewer=device.user) for match in loading.gathered(rows)), None)


MATCH_POLL = Poll(_etag, rows=showing.FOR_ETAG.rows, query=re.compile(r"(after=[0-9]{0,9})?"))
"""The cheap 304 of the routes that show one match."""


@operation("List your matches", compress=True)
def list_matches(request: Request, user: Caller, query: Query[MatchQuery]) -> schemas.MatchPage:
    """Newest first; with `my_turn=true`, nearest deadline first."""
    return page_of_matches(request, user, query)


def page_of_matches(request: Request, user: User, query: MatchQuery) -> schemas.MatchPage:
    page, more = showing.list_matches(viewer=user, query=query)
    return schemas.MatchPage(page, next_url(request, "cursor", more))


@operation("Get a match", errors=[Forbidden], compress=True, poll=MATCH_POLL)
def get_match(user: BriefCaller, match_id: MatchId) -> Conditional[schemas.Match]:
    """To poll, send the last answer's `ETag` as `If-None-Match`."""
    match = loading.visible_match(match_id, viewer=user)
    etag = showing.etag(match, viewer=user)
    return Conditional(lambda: showing.show_match(match, viewer=user), etag)


@operation(
    "Get a match and the moves that you have missed, ready to play back",
    errors=[Forbidden],
    compress=True,
    poll=MATCH_POLL,
)
def get_updates(
    user: BriefCaller, match_id: MatchId, query: Query[UpdatesQuery]
) -> Conditional[Updates]:
    """To poll, send the last answer's `ETag` as `If-None-Match`."""
    match = loading.visible_match(match_id, viewer=user)

    def updates() -> Updates:
        moves = replay.missed_moves(match, viewer=user, after=query.after)
        return Updates(showing.show_match(match, viewer=user), moves)

    return Conditional(updates, showing.etag(match, viewer=user))


@operation("Read the log", errors=[Forbidden], compress=True)
def list_moves(
    request: Request, user: BriefCaller, match_id: MatchId, query: Query[LogQuery]
) -> MovePage:
    match = loading.visible_match(match_id, viewer=user)
    if query.after >= match.version or match.lost_log:
        return MovePage([], None)
    last = min(query.after + query.limit, match.version)
    read = replay.between if query.replay else log.between
    page = read(match, after=query.after, last=last, viewer=user)
    return MovePage(page, next_url(request, "after", last if last < match.version else None))


@operation(
    "Get the seed and the first deal of a match that is over, to check them",
    errors=[Forbidden, MatchNotOver],
    compress=True,
)
def get_deal(user: Caller, match_id: MatchId) -> schemas.Deal:
    match = loading.visible_match(match_id, viewer=user)
    if not (match.is_over and match.version):
        raise MatchNotOver(_("The deal is shown once a match has been played to its end."))
    return replay.first_deal(match)
