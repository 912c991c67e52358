"""A child's matches and time, as a guardian arranges them."""

from typing import Annotated, Any

from rest_framework.request import Request

from accounts.devices.callers import Adult
from accounts.families import children
from accounts.preferences import choices
from accounts.preferences.choices import Preferences
from games.clocks import vacation
from games.clocks.api import NewVacation, Vacation
from games.lobby import creation
from games.matches.inputs import MatchId
from games.matches.reading.api import page_of_matches
from games.matches.reading.schemas import Match, MatchPage
from games.matches.reading.showing import MatchQuery, show_match
from games.players import leaving
from games.players.api.children import OwnChild
from webapi.http.lanes import LONG_CHANGES
from webapi.problems import IdempotencyKeyReused, QuotaExceeded
from webapi.routing.answers import Created
from webapi.routing.inputs import Body, IdempotencyKey, Query, raw_body
from webapi.routing.routes import operation


@operation("List a child's matches, as they see them", compress=True)
def list_child_matches(
    request: Request, guardian: Adult, child: OwnChild, query: Query[MatchQuery]
) -> MatchPage:
    """To watch one, get it with your own token."""
    return page_of_matches(request, child, query)


@operation(
    "Open a match that a child hosts", errors=[QuotaExceeded, IdempotencyKeyReused], compress=True
)
def create_child_match(
    guardian: Adult, child: OwnChild, body: Body[creation.NewMatch], key: IdempotencyKey
) -> Created[Match] | Match:
    """Your other children in `invite` are seated at once. The answer is as the host sees it."""
    host = children.require_active(child)
    match, created = creation.create(host=host, form=body, key=key, guardian=guardian)
    shown = show_match(match, viewer=child)
    return Created(shown) if created else shown


@operation("Take a child out of a match")
def take_child_out(guardian: Adult, child: OwnChild, match_id: MatchId) -> None:
    """It declines an invitation, leaves a lobby or resigns, whichever fits."""
    leaving.take_child_out(match_id=match_id, child=child)


@operation("Get a child's preferences", compress=True)
def get_child_preferences(guardian: Adult, child: OwnChild) -> Preferences:
    return Preferences.of(child)


@operation("Change some of them", compress=True)
def update_child_preferences(
    guardian: Adult, child: OwnChild, body: Annotated[dict[str, Any], raw_body(Preferences)]
) -> Preferences:
    """While quiet hours that you set are on, the child can change neither them nor the zone."""
    child = children.require_active(child)
    return choices.update(user_id=child.id, changes=body, by_guardian=True)


@operation("Get a child's vacation")
def get_child_vacation(guardian: Adult, child: OwnChild) -> Vacation:
    return Vacation.of(child)


@operation("Begin it now, or move its end", lane=LONG_CHANGES)
def set_child_vacation(guardian: Adult, child: OwnChild, body: Body[NewVacation]) -> Vacation:
    return Vacation.of(vacation.begin(user_id=children.require_active(child).id, until=body.until))


@operation("End it early", lane=LONG_CHANGES)
def end_child_vacation(guardian: Adult, child: OwnChild) -> None:
    vacation.come_back(user_id=child.id)
