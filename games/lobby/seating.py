"""Fills and frees the seats of a lobby, and deals when it is full."""

import itertools
import secrets
from typing import Any

import msgspec

from accounts.contacts import refusals, rule
from accounts.models import User
from accounts.sign_in import signup
from games.engine import codec
from games.engine.server_actions import Start
from games.lobby import invitations, limits, rated, vacations
from games.matches import loading, recording, walking_out
from games.matches.auto_moves import PendingMove
from games.matches.change import LockedMatch
from games.models import Invitation, Match, Move, Seat
from games.notices import lobbies as notices


def seat_person(
    locked: LockedMatch,
    user: User,
    *,
    chose_table: bool = False,
    asker: User | None = None,
    is_placed: bool = False,
    orders: dict[str, Any] | None = None,
) -> None:
    """Give somebody a seat, if the rule of contact allows it.

    They `chose_table` if they opened it or came by its code. `asker` is whoever acts for them.
    They are `is_placed` in a match that nobody hosts, and bring `orders` from a lobby that merges.
    """
    # Locked and read again, so that a block, a vacation or a deletion does not miss this seat.
    user, match = User.objects.lock_active(user.id), locked.match
    if not is_placed:  # For those, `start` has asked about each pair.
        require_welcome(match, user, asker=asker or user)
    elif match.is_public:
        refusals.require_public_play(user)
    rated.require_no_child(match, [user], field="rated")
    if not is_placed:
        vacations.require_back(match, user)
        if match.rated and match.is_public:
            walking_out.require_within_limit(user)
        limits.LIVE_MATCHES.require_room(held=loading.live_seats(viewer=user).count())
    invitations.end(locked, [user], Invitation.Status.ACCEPTED)
    notices.seated(locked, user)
    if orders is None:
        orders = codec.dump(loading.default_orders(match.rules, viewer=user))
    _seat(locked, user, orders=orders, chose_table=chose_table and not match.is_public)


def require_welcome(match: Match, user: User, *, asker: User) -> None:
    # Of two who are invited and may not meet, the first to come is seated.
    present = [seat.user for seat in match.roster] if user in match.invited else match.people
    table = rule.Table(present, host=match.host, is_public=match.is_public)
    refusals.require_seat(user, table, asker=asker)


def seat_bots(locked: LockedMatch, count: int, *, level: str) -> None:
    if count and locked.match.rated:
        raise rated.no_bots("bots")
    bots = (signup.bot(number) for number in itertools.count(1))
    for bot in itertools.islice((bot for bot in bots if not locked.match.seat_of(bot)), count):
        _seat(locked, bot, bot_level=level)


def seat_bots_again(locked: LockedMatch, earlier: Match) -> None:
    """Seat an earlier match's bots, each at the level that it had there."""
    for seat in earlier.roster:
        if seat.user.is_bot:
            _seat(locked, seat.user, bot_level=seat.bot_level)


def unseat(locked: LockedMatch, user: User) -> None:
    """Free a seat. The longest seated person is then the host; with none, the lobby closes."""
    match = locked.match
    staying = [seat for seat in match.roster if seat.user != user]
    people = [seat.user for seat in staying if not seat.user.is_bot]
    _reseat(match, staying if people else [])
    match.merge_tried_at = None
    if people:
        match.host = people[0]
    else:
        close(locked)


def deal(locked: LockedMatch) -> None:
    match, game = locked.match, locked.match.rules
    if locked.saved_roster:  # Only a lobby has people who waited.
        vacations.require_all_back(match)
    invitations.end(locked, match.invited, Invitation.Status.WITHDRAWN)
    match.rules_version = game.rules_version
    match.seat_count = len(match.roster)
    options = msgspec.convert(match.options | {"first_seat": _arrange(match)}, game.options_type)
    asked, match.options = codec.dump(options), codec.dump(game.settle(options, match.seat_count))
    match.unsettled_options = {k: value for k, value in asked.items() if value != match.options[k]}
    people = [seat for seat in match.roster if not seat.user.is_bot]
    locked.present = people[0] if len(people) == 1 else None
    recording.record(locked, PendingMove(None, Start(), Move.By.SYSTEM))


def close(locked: LockedMatch) -> None:
    """Abort a match that never started."""
    invitations.end(locked, locked.match.invited, Invitation.Status.WITHDRAWN)
    locked.match.status = Match.Status.ABORTED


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
    """Keep only these seats, in this order."""
    match.roster = seats
    for number, seat in enumerate(seats):
        seat.number = number


def _seat(locked: LockedMatch, user: User, **columns: object) -> None:
    match = locked.match
    match.roster.append(Seat(match=match, number=len(match.roster), user=user, **columns))
    match.merge_tried_at = None
    if len(match.roster) == match.seat_count:
        deal(locked)
