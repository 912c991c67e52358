"""A user's matches, for their export. Of live cards, it shows what a spectator would see."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, Any

from django.db.models import F, QuerySet
from msgspec import Meta, Struct

from accounts.models import Device, User
from games.engine import codec
from games.engine.messages import show_action
from games.matches import plans
from games.matches.loading import with_rosters
from games.matches.reading import dropped_plans, schemas, scores, showing
from games.models import Match, Move
from webapi.routing.paging import in_batches
from webapi.routing.schemas import Time


class ExportedMove(Struct):
    number: int
    by: Annotated[str, Meta(examples=["player"])]
    action: schemas.LoggedAction
    at: Time


class ExportedMatch(Struct):
    """`moves` are those of your own seat."""

    match: schemas.MatchSummary
    orders: dict[str, Any]
    moves: list[ExportedMove]
    plan: list[list[schemas.Action]]
    dropped_plan: dropped_plans.DroppedPlan | None
    plan_history: list[dropped_plans.DroppedPlan]


class Export(Struct):
    matches: Iterator[ExportedMatch]


def export(user: User, asking: Device) -> Export:
    matches = Match.objects.filter(id__in=user.seats.values("match")).order_by("created_at")
    return Export(each for batch in in_batches(matches, 50) for each in _matches(user, batch))


def _matches(user: User, matches: QuerySet[Match]) -> Iterator[ExportedMatch]:
    played = with_rosters(matches.defer("snapshot"))
    scores.load_snapshots(played)
    own = Move.objects.filter(
        match__in=played, match__seats__user=user, seat=F("match__seats__number")
    )
    moves = defaultdict(list)
    for move in own.defer("events").order_by("number"):
        moves[move.match_id].append(move)
    for match in played:
        if seat := match.seat_of(user):
            made = [ExportedMove(m.number, m.by, _action(match, m), m.at) for m in moves[match.id]]
            summary, plan = showing.summary(match, viewer=user), plans.of(seat)
            dropped = dropped_plans.show(match, seat, plan.dropped) if plan.dropped else None
            history = [dropped_plans.show(match, seat, drop) for drop in plan.history]
            yield ExportedMatch(summary, seat.orders, made, plan.turns, dropped, history)


def _action(match: Match, move: Move) -> object:
    if not match.can_be_shown:  # Nothing then says which fields are secret.
        return move.action if match.is_over else {"type": move.action["type"]}
    action = codec.load_action(match.rules, move.action, format=move.format)
    return action if match.is_over else show_action(action, actor=move.seat, viewer=None)
