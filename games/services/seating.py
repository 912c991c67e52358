"""Fills the seats of a locked lobby, and deals when it is full."""

import itertools
import secrets
from datetime import datetime

import msgspec

from accounts import services as accounts
from accounts.models import User
from games.engine import codec
from games.engine.server_actions import Start
from games.models import Match, Move, Seat
from games.selectors import players
from games.services import notices, play
from games.services.locking import save_change
from games.services.steps import Step


def seat_person(match: Match, user: User, *, now: datetime) -> None:
    # Locked and read again, so that a vacation which begins or ends now does not miss this seat.
    user = User.objects.lock(user.id)
    _seat(match, user, codec.dump(players.default_orders(match.rules, viewer=user)), now)


def seat_bots(match: Match, count: int, *, now: datetime) -> None:
    bots = (accounts.bot(number) for number in itertools.count(1))
    for bot in itertools.islice((bot for bot in bots if not match.seat_of(bot)), count):
        _seat(match, bot, {}, now)


def deal(match: Match, *, now: datetime) -> None:
    if match.seating == Match.Seating.RANDOM:
        reseat(match, secrets.SystemRandom().sample(match.roster, len(match.roster)))

    game = match.rules
    match.rules_version = game.rules_version
    match.seat_count = len(match.roster)
    options = msgspec.convert(match.options, game.options_type)
    if options.first_seat >= match.seat_count:
        options = msgspec.structs.replace(options, first_seat=0)
    match.options = codec.dump(game.settle(options, match.seat_count))
    match.save(update_fields=["rules_version", "seat_count", "options"])
    people = [seat for seat in match.roster if not seat.user.is_bot]
    alone = people[0] if len(people) == 1 else None
    notices.started(match, present=alone, now=now)
    play.record(match, Step(None, Start(), Move.By.SYSTEM), now=now, present=alone)


def reseat(match: Match, seats: list[Seat]) -> None:
    """Keep only these seats, in this order. Renumbering in place would trip a unique constraint."""
    match.seats.all().delete()
    match.roster = Seat.objects.bulk_create(
        Seat(match=match, number=number, user=seat.user, orders=seat.orders)
        for number, seat in enumerate(seats)
    )


def close(match: Match, *, now: datetime) -> None:
    """Abort a match that never started."""
    match.status, match.ended_at, match.due_at = Match.Status.ABORTED, now, None
    save_change(match, "status", "ended_at", "due_at", now=now)


def _seat(match: Match, user: User, orders: object, now: datetime) -> None:
    number = len(match.roster)
    match.roster.append(Seat.objects.create(match=match, number=number, user=user, orders=orders))
    if len(match.roster) == match.seat_count:
        deal(match, now=now)
    else:
        save_change(match, now=now)
