"""A match's successor. The first to ask opens it, and seats are held for the others."""

from uuid import UUID

import msgspec
from django.utils import timezone

from accounts.models import Block, User
from games.models import Match
from games.selectors.loading import own_seat
from games.services import creation, invitations, lobby, seating
from games.services.creation import ClockSettings, NewMatch
from games.services.locking import locked, save_change
from games.services.refusals import MatchNotOver, TooFewPlayers


def ask(*, match_id: UUID, user: User) -> tuple[Match, bool]:
    """The new match with the user seated, and whether this call made it."""
    with locked(match_id) as earlier:
        own_seat(earlier, viewer=user)
        if not (earlier.is_over and earlier.version):
            raise MatchNotOver("A rematch follows a match that has been played to its end.")
        if earlier.rematch_id:
            with locked(earlier.rematch_id) as match:
                if match.version or not match.is_over:
                    lobby.take_seat(match, user, apart_from=[match.host])
                    return match, False
        earlier.rematch = match = _open(earlier, user)
        save_change(earlier, "rematch", now=timezone.now())
        return match, True


def _open(earlier: Match, host: User) -> Match:
    everyone = User.objects.lock_all([user.id for user in earlier.people])
    kept_from = {host.id, *Block.kept_from(host)}
    others = [user for user in everyone if user.is_active and user.id not in kept_from]
    bots = len(earlier.roster) - len(earlier.people)
    seat_count, now = 1 + len(others) + bots, timezone.now()
    if seat_count < earlier.rules.min_seats:
        raise TooFewPlayers("Too few of the players can be asked to a rematch.")

    clock = {
        name: getattr(earlier, name) for name in ("turn_seconds", "on_timeout", "max_timeouts")
    }
    same = {
        "game": earlier.game,
        "seat_count": seat_count,
        "options": earlier.options
        | {"first_seat": (earlier.options["first_seat"] + 1) % seat_count},
        "clock": ClockSettings(**clock, vacation=earlier.allows_vacation),
        "visibility": earlier.visibility,
        "seating": earlier.seating,
    }
    form = msgspec.convert(same, NewMatch)
    match = creation.empty_lobby(host, earlier.rules, form, now=now, after=earlier)
    seating.seat_person(match, host, now=now)
    invitations.send(match, others, sender=host, now=now)
    seating.seat_bots(match, bots, now=now)
    return match
