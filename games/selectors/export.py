"""All that is held on a user. Of a live match's cards, it shows what a spectator would see."""

from collections import defaultdict
from typing import Annotated, Any
from uuid import UUID

from django.db.models import F
from msgspec import Meta, Struct

from accounts.export import AccountExport, account_fields
from accounts.models import Device, User
from games.engine import codec
from games.engine.messages import show_action
from games.models import DefaultOrders, Match, Move
from games.selectors import matches, shapes
from games.selectors.loading import with_rosters
from webapi.schemas import Time


class ExportedMove(Struct):
    number: int
    by: Annotated[str, Meta(examples=["player"])]
    action: shapes.LoggedAction
    at: Time


class ExportedMatch(Struct):
    """`moves` are those of your own seat."""

    match: shapes.MatchSummary
    orders: dict[str, Any]
    moves: list[ExportedMove]


class ExportedInvitation(Struct):
    match: UUID
    player: UUID
    sender: UUID | None
    status: Annotated[str, Meta(examples=["accepted"])]
    created_at: Time


class ExportedVacation(Struct):
    start: Time
    end: Time


class Export(AccountExport):
    default_orders: dict[str, dict[str, Any]]
    vacations: list[ExportedVacation]
    invitations: list[ExportedInvitation]
    matches: list[ExportedMatch]


def export(*, asking: Device) -> Export:
    user = asking.user
    invitations = user.invitations.all() | user.invitations_sent.all()
    return Export(
        **account_fields(asking=asking),
        default_orders=dict(DefaultOrders.objects.filter(user=user).values_list("game", "orders")),
        vacations=[
            ExportedVacation(each.start, each.end) for each in user.vacations.order_by("id")
        ],
        invitations=[
            ExportedInvitation(i.match_id, i.user_id, i.sender_id, i.status, i.created_at)
            for i in invitations.order_by("id")
        ],
        matches=_matches(user),
    )


def _matches(user: User) -> list[ExportedMatch]:
    own = Move.objects.filter(match__seats__user=user, seat=F("match__seats__number"))
    moves = defaultdict(list)
    for move in own.defer("events").order_by("number"):
        moves[move.match_id].append(move)
    played = with_rosters(Match.objects.filter(id__in=user.seats.values("match")).defer("snapshot"))
    return [
        ExportedMatch(
            matches.summary(match, viewer=user),
            seat.orders,
            [ExportedMove(m.number, m.by, _action(match, m), m.at) for m in moves[match.id]],
        )
        for match in sorted(played, key=lambda match: match.created_at)
        if (seat := match.seat_of(user))
    ]


def _action(match: Match, move: Move) -> object:
    action = codec.load_action(match.rules, move.action, format=move.format)
    return action if match.is_over else show_action(action, actor=move.seat, viewer=None)
