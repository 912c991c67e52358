"""Fills and frees the seats of a locked lobby, and deals when it is full."""

import itertools
import secrets
from datetime import datetime

import msgspec

from accounts.models import User
from accounts.services import sessions, signup
from games.engine import codec
from games.engine.server_actions import Start
from games.models import Invitation, Match, Move, Seat
from games.selectors import players
from games.services import invitations, limits, notices, play
from games.services.locking import save_change
from games.services.steps import Step


def seat_person(match: Match, user: User, *, now: datetime) -> None:
    # Locked and read again, so that a vacation or a deletion does not miss this seat.
    user = sessions.lock_active(user.id)
    limits.LIVE_MATCHES.require_room(held=players.live_seats(viewer=user).count())
    invitations.settle(match, [user], Invitation.Status.ACCEPTED)
    _seat(match, user, codec.dump(players.default_orders(match.rules, viewer=user)), now)


def seat_bots(match: Match, count: int, *, now: datetime) -> None:
    bots = (signup.bot(number) for number in itertools.count(1))
    for bot in itertools.islice((bot for bot in bots if not match.seat_of(bot)), count):
        _seat(match, bot, {}, now)


def unseat(match: Match, user: User, *, now: datetime) -> None:
    """The longest seated person is then the host. With none left, the lobby closes."""
    staying = [seat for seat in match.roster if seat.user != user]
    people = [seat.user for seat in staying if not seat.user.is_bot]
    _reseat(match, staying if people else [])
    notices.forget_lobby(match, [user])
    if people:
        match.host = people[0]
        save_change(match, "host", now=now)
    else:
        close(match, now=now)


def deal(match: Match, *, now: datetime) -> None:
    invitations.settle(match, match.invited, Invitation.Status.WITHDRAWN)
    game = match.rules
    match.rules_version = game.rules_version
    match.seat_count = len(match.roster)
    options = msgspec.convert(match.options | {"first_seat": _arrange(match)}, game.options_type)
    match.options = codec.dump(game.settle(options, match.seat_count))
    match.save(update_fields=["rules_version", "seat_count", "options"])
    people = [seat for seat in match.roster if not seat.user.is_bot]
    alone = people[0] if len(people) == 1 else None
    notices.started(match, present=alone, now=now)
    play.record(match, Step(None, Start(), Move.By.SYSTEM), now=now, present=alone)


def close(match: Match, *, now: datetime) -> None:
    """Abort a match that never started."""
    invitations.settle(match, match.invited, Invitation.Status.WITHDRAWN)
    match.status, match.ended_at, match.due_at = Match.Status.ABORTED, now, None
    match.clock_failures = 0
    save_change(match, "status", "ended_at", "due_at", "clock_failures", now=now)


def _arrange(match: Match) -> int:
    """Put the seats in their final order, and say which goes first."""
    if earlier := match.rematch_of:
        places = {seat.user_id: seat.number for seat in earlier.roster}
        newcomers = len(places)
        _reseat(match, sorted(match.roster, key=lambda seat: places.get(seat.user_id, newcomers)))
        went_first = earlier.options["first_seat"]
        later = (s.number for s in match.roster if places.get(s.user_id, newcomers) > went_first)
        return next(later, 0)
    if match.seating == Match.Seating.RANDOM:
        _reseat(match, secrets.SystemRandom().sample(match.roster, len(match.roster)))
    first: int = match.options["first_seat"]
    return first if first < len(match.roster) else 0


def _reseat(match: Match, seats: list[Seat]) -> None:
    """Keep only these seats, in this order. Renumbering in place would trip a unique constraint."""
    match.seats.all().delete()
    match.roster = Seat.objects.bulk_create(
        Seat(match=match, number=number, user=seat.user, orders=seat.orders)
        for number, seat in enumerate(seats)
    )


def _seat(match: Match, user: User, orders: object, now: datetime) -> None:
    number = len(match.roster)
    match.roster.append(Seat.objects.create(match=match, number=number, user=user, orders=orders))
    if len(match.roster) == match.seat_count:
        deal(match, now=now)
    else:
        save_change(match, now=now)
