"""The moves that no person has to make: those of bots, plans and standing orders."""

from secrets import choice
from typing import Any, NamedTuple

import msgspec

from games.engine import automation
from games.engine.messages import Action
from games.engine.server_actions import Abort
from games.engine.snapshot import Snapshot
from games.matches import plans
from games.models import Match, Move, Seat


class PendingMove(NamedTuple):
    seat: Seat | None
    action: Action
    by: Move.By
    plan_left: plans.Turns | None = None
    """For a plan's move, the turns that remain once it is played."""


def by_bot(match: Match, state: Snapshot[Any], seat: Seat) -> PendingMove:
    play = automation.by_easy_bot if seat.bot_level == Seat.BotLevel.EASY else automation.by_bot
    return PendingMove(seat, play(match.rules, state, seat.number, choice), Move.By.BOT)


def next_move(
    match: Match, state: Snapshot[Any], *, after: PendingMove | None
) -> PendingMove | None:
    """Return the next move that no person has to make, if there is one. It may drop a plan."""
    if state.over:
        return None
    if all(match.roster[number].user.is_bot for number in state.playing):
        return PendingMove(None, Abort(), Move.By.SYSTEM)
    if match.status == Match.Status.PAUSED:
        return None

    game = match.rules
    # A bot that stands in for an absent player finishes their turn.
    playing_on = after.seat if after and after.by == Move.By.BOT else None
    if playing_on and automation.is_mid_turn(game, state, playing_on.number):
        return by_bot(match, state, playing_on)
    for seat in (match.roster[number] for number in state.waiting):
        if seat.user.is_bot:
            return by_bot(match, state, seat)
        if seat.plan and (planned := plans.play_or_drop(match, state, seat, with_move=bool(after))):
            return PendingMove(seat, planned[0], Move.By.PLAN, plan_left=planned[1])
        if plans.was_dropped_at(seat, state.waiting[seat.number]):
            continue
        orders = msgspec.convert(seat.orders, game.orders_type)
        if orders == game.orders_type():
            continue  # A game's default orders always ask.
        if action := automation.by_orders(game, state, seat.number, orders):
            return PendingMove(seat, action, Move.By.ORDERS)
    return None
