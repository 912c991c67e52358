from typing import Annotated

from msgspec import Meta, Struct

from accounts.devices.callers import Caller
from games.matches import loading
from games.matches.inputs import IdempotencyKey, MatchId
from games.matches.problems import IdempotencyKeyReused, MatchNotActive, StaleVersion
from games.matches.reading import schemas
from games.play import planning
from games.play.planning import Plan
from webapi.problems import Forbidden
from webapi.routing.inputs import Body
from webapi.routing.routes import operation
from webapi.routing.validation import INT32

Turn = Annotated[list[schemas.Action], Meta(min_length=1, max_length=5)]


class NewPlan(Struct):
    """Each turn is an action, and then its fallbacks. No turns clears the plan.

    With the `version` that the player was looking at, sending it again cannot play it again.
    """

    turns: Annotated[list[Turn], Meta(max_length=5)]
    version: Annotated[int, Meta(ge=0, le=INT32)] | None = None


@operation("Get your seat's plan, and what you could plan", errors=[Forbidden], compress=True)
def get_plan(user: Caller, match_id: MatchId) -> Plan:
    return planning.show_plan(loading.visible_match(match_id, viewer=user), viewer=user)


@operation(
    "Replace it",
    errors=[Forbidden, MatchNotActive, StaleVersion, IdempotencyKeyReused],
    compress=True,
)
def set_plan(user: Caller, match_id: MatchId, body: Body[NewPlan], key: IdempotencyKey) -> Plan:
    """When you are asked, the first legal action of its first turn is played."""
    match = planning.set_plan(
        match_id=match_id, user=user, turns=body.turns, version=body.version, key=key
    )
    return planning.show_plan(match, viewer=user)
