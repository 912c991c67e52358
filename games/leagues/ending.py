"""Ends the matches that outlast their league."""

import logging
from uuid import UUID

from games.engine.server_actions import Abort, DecideByScore
from games.matches import recording, verification
from games.matches.auto_moves import PendingMove
from games.matches.change import LockedMatch
from games.matches.locking import lock
from games.models import Move
from webapi import database
from webapi.problems import Unavailable

logger = logging.getLogger(__name__)


def end_match(match_id: UUID, *, by_score: bool) -> None:
    """Decide a match by its score, or call it off. It ends even if its game is broken or gone."""
    try:
        with lock(match_id) as locked:
            _end(locked, by_score=by_score)
    except (*database.OUTAGES, Unavailable):
        raise
    except Exception:
        logger.exception("Match %s cannot be ended by its rules, and is not counted.", match_id)
        with lock(match_id) as locked:
            locked.is_announced = False
            if not locked.match.is_over:
                recording.abort_without_rules(locked, by=Move.By.SYSTEM)


def _end(locked: LockedMatch, *, by_score: bool) -> None:
    match, locked.is_announced = locked.match, False
    if not match.is_readable:
        verification.check(locked, repair=True)
    if not match.is_over:
        action = DecideByScore() if by_score and match.rules.score_names else Abort()
        recording.record(locked, PendingMove(None, action, Move.By.SYSTEM))
