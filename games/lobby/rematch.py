"""Rematches. The first to ask opens one, and seats are held for the others."""

from uuid import UUID

import msgspec
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.contacts import rule
from accounts.models import User
from games.lobby import joining
from games.lobby.match_settings import ClockSettings, MatchSettings
from games.lobby.starting import Lobby, start
from games.matches.loading import own_seat
from games.matches.locking import lock
from games.matches.problems import MatchNotOver, TooFewPlayers
from games.matches.reading.schemas import Clock
from games.models import GameUnavailable, Invitation, Match


def ask(*, match_id: UUID, user: User) -> tuple[Match, bool]:
    """Open the rematch or take a seat in it. Return it, and whether it is new."""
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
    others = _people_to_invite(everyone, earlier, host=host, is_public=is_public)
    bots = len(earlier.roster) - len(earlier.people)
    seat_count = 1 + len(others) + bots
    if seat_count < earlier.rules.min_seats:
        raise TooFewPlayers(_("Too few of the players can be asked to a rematch."))

    # What the game chose for that many seats is left for it to choose again.
    options = earlier.options | earlier.unsettled_options
    same = MatchSettings(
        game=earlier.game,
        seat_count=seat_count,
        options=options | {"first_seat": (earlier.options["first_seat"] + 1) % seat_count},
        clock=msgspec.convert(Clock.of(earlier), ClockSettings, from_attributes=True),
        visibility="public" if is_public else "private",
        seating=earlier.seating,
        bots=bots,
    )
    lobby = Lobby(invited=others, chose_table=chose_table, rematch_of=earlier)
    return start([host], same, source=Match.Source.REMATCH, lobby=lobby)[0]


def _people_to_invite(
    everyone: list[User], earlier: Match, *, host: User, is_public: bool
) -> list[User]:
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
