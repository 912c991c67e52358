"""The seats' scores. Each move stores them, so that a list needs no snapshot.

A match whose last move came before its game kept score has none stored. Its snapshot gives them.
"""

from collections.abc import Iterable

from games.engine import scoring
from games.models import Match


def of(match: Match) -> scoring.Scores:
    """Return each seat's score, or None for a seat that has none."""
    found: scoring.Scores | None = match.scores
    if found is None and _needs_snapshot(match) and match.is_readable:
        found = scoring.scores(match.rules, match.state)
    return found if found and not match.lost_log else [None] * len(match.roster)


def load_snapshots(matches: Iterable[Match]) -> None:
    """Load the snapshots that `of` will need for these matches, in one statement at most."""
    needy = {each.id: each for each in matches if each.scores is None and _needs_snapshot(each)}
    if needy:
        for id, snapshot in Match.objects.filter(id__in=needy).values_list("id", "snapshot"):
            needy[id].snapshot = snapshot


def _needs_snapshot(match: Match) -> bool:
    return bool(match.version and match.can_be_shown and match.rules.score_names)
