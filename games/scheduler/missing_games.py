"""Holds the matches of a game that is no longer installed, and resumes them if it comes back."""

from collections.abc import Iterator

from django.db.models import QuerySet

from games.clocks import pause
from games.engine.server_actions import Resign
from games.matches import recording
from games.matches.auto_moves import PendingMove
from games.matches.change import LockedMatch
from games.models import JournalEntry, Match, Move
from games.models.matches import NOT_HELD
from games.notices import staff as notices
from games.rules import all_games


def due() -> list[QuerySet[Match]]:
    running, held = Match.objects.filter(NOT_HELD), Match.objects.filter(lacks_game=True)
    gone = [slug for slug in _games_of(running) if slug not in all_games()]
    return [running.filter(game__in=gone), held.filter(game__in=all_games())]


def apply_due(locked: LockedMatch) -> None:
    match = locked.match
    if match.is_under_way and not (match.has_rules or match.lacks_game):
        _hold(locked)
    elif match.has_rules and match.lacks_game:
        match.lacks_game = False
        if match.is_under_way:
            _release(locked)


def _hold(locked: LockedMatch) -> None:
    """Pause a match whose game is gone. A pause that it is in stays, but cannot run out."""
    match = locked.match
    match.lacks_game, match.pause_due_at = True, None
    locked.note(JournalEntry.Kind.GAME_GONE)
    if match.status == Match.Status.ACTIVE:
        pause.begin(locked)
    notices.game_missing(locked)


def _release(locked: LockedMatch) -> None:
    match = locked.match
    locked.note(JournalEntry.Kind.GAME_BACK)
    match.pause_due_at = match.paused_until
    for seat in match.playing_people:
        # Their account was closed while there were no rules to resign by.
        if not (seat.user.is_active or match.is_over):
            recording.record(locked, PendingMove(seat, Resign(), Move.By.PLAYER))
    if not (match.is_over or match.paused_by_staff or match.paused_until):
        pause.end(locked)


def _games_of(matches: QuerySet[Match]) -> Iterator[str]:
    """Yield these matches' games, by one look in the index each. DISTINCT would read it all."""
    slugs, slug = matches.order_by("game").values_list("game", flat=True), ""
    while slug := slugs.filter(game__gt=slug).first() or "":
        yield slug
