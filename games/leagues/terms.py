"""What a league's matches are like, and whether they are likely to end in time."""

from datetime import timedelta

import msgspec
from django.utils import timezone

from games.lobby.match_settings import ClockSettings, MatchSettings
from games.models import League
from games.rules import all_games

SEATS = 2


def match_settings(league: League) -> MatchSettings:
    """Give the settings of each match. A pairing's first entrant has seat 0, and moves first."""
    return MatchSettings(
        game=league.game,
        seat_count=SEATS,
        options=league.options,
        clock=msgspec.convert(league.clock, ClockSettings),
        seating="joined",
    )


def usual_length(league: League) -> timedelta | None:
    """Estimate how long a match takes, if players come once in each turn's time.

    It goes by the preset that has the league's options, or else by the slowest.
    """
    if not (game := all_games().get(league.game)):
        return None
    presets = [each for each in game.presets if SEATS in each.pace]
    own = [
        p for p in presets if msgspec.to_builtins(game.settle(p.options, SEATS)) == league.options
    ]
    days = [preset.pace[SEATS].days for preset in own or presets]
    return timedelta(seconds=max(days) * league.clock["turn_seconds"]) if days else None


def overrun(league: League) -> timedelta | None:
    """Give a match's usual length, if that is more than there is from the start to the end date."""
    length = usual_length(league)
    has = league.ends_at - (league.started_at or timezone.now())
    return length if length and length > has else None
