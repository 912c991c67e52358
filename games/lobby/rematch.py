"""A match's successor. The first to ask opens it, and seats are held for the others."""

from typing import Any
from uuid import UUID

import msgspec
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.contacts import rule
from accounts.models import User
from games.engine import codec
from games.lobby import creation, invitations, joining, seating
from games.lobby.creation import ClockSettings, NewMatch
from games.matches.loading import own_seat
from games.matches.locking import lock, lock_new
from games.matches.problems import MatchNotOver, TooFewPlayers
from games.models import GameUnavailable, Invitation, Match


def ask(*, match_id: UUID, user: User) -> tuple[Match, bool]:
    """The new match with the user seated, and whether this call made it."""
    with lock(match_id, by=user) as locked:
        # Or a guest would see a stranger's name by hosting the rematch.
        chose_table = own_seat(earlier := locked.match, viewer=user).chose_table
        if not (earlier.is_over and earlier.version):
            raise MatchNotOver(_("A rematch follows a match that has been played to its end."))
        if earlier.rematch_id:
            with lock(earlier.rematch_id, by=user) as successor:
                match = successor.match
                if match.version or not match.is_over:
                    joining.take_seat(successor, user, chose_table=chose_table)
                    return match, False
        earlier.rematch = match = _open(earlier, user, chose_table=chose_table)
        return match, True


def _open(earlier: Match, host: User, *, chose_table: bool) -> Match:
    if earlier.game not in settings.TURNPOST_GAMES:
        raise GameUnavailable
    everyone = User.objects.lock_all([user.id for user in earlier.people])
    is_public = earlier.is_public and all(map(rule.may_play_in_public, everyone))
    others = _askable(everyone, earlier, host=host, is_public=is_public)
    bots = len(earlier.roster) - len(earlier.people)
    seat_count = 1 + len(others) + bots
    if seat_count < earlier.rules.min_seats:
        raise TooFewPlayers(_("Too few of the players can be asked to a rematch."))

    clock = {
        name: getattr(earlier, name) for name in ("turn_seconds", "on_timeout", "max_timeouts")
    }
    same = {
        "game": earlier.game,
        "seat_count": seat_count,
        "options": _options_asked_for(earlier)
        | {"first_seat": (earlier.options["first_seat"] + 1) % seat_count},
        "clock": ClockSettings(**clock, vacation=earlier.allows_vacation),
        "visibility": "public" if is_public else "private",
        "seating": earlier.seating,
    }
    form = msgspec.convert(same, NewMatch)
    with lock_new(creation.new_match(host, earlier.rules, form, after=earlier)) as locked:
        seating.seat_person(locked, host, chose_table=chose_table)
        invitations.send(locked, others, sender=host)
        seating.seat_bots(locked, bots)
    return locked.match


def _askable(everyone: list[User], earlier: Match, *, host: User, is_public: bool) -> list[User]:
    """Choose whom to invite. Whoever has declined a rematch of this match is not asked again."""
    declined = Invitation.objects.filter(
        user__in=everyone, declined_at__isnull=False, match__rematch_of=earlier
    )
    left_out, table = {host.id, *declined.values_list("user", flat=True)}, [host]
    for user in everyone:
        if user.is_active and user.id not in left_out:
            so_far = rule.Table(table, host=host, is_public=is_public)
            table += [user] if rule.may_sit(user, so_far, invited_by=host) else []
    return table[1:]


def _options_asked_for(match: Match) -> dict[str, Any]:
    """What the game chose for that many seats is left for it to choose again."""
    options: dict[str, Any] = match.options
    if match.unsettled_options is not None:
        return options | dict(match.unsettled_options)
    # Release 1 did not record which they were, so they are all that the game would have chosen.
    game = match.rules
    for name, default in codec.dump(game.options_type()).items():
        without = msgspec.convert(options | {name: default}, game.options_type)
        if codec.dump(game.settle(without, match.seat_count)) == match.options:
            options = options | {name: default}
    return options
