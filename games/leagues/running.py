"""The scheduler's part: it takes each league from its start to its result, in short steps.

Each step reads what is left to do from the database, so a kill or a second scheduler does no harm.
"""

import logging
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.leagues import access, ending, leading, notices, starting
from games.leagues.drawing import LARGEST_GROUP
from games.matches import catch_up
from games.matches.catch_up import LEASE, Steps
from games.models import League, Match, Pairing
from games.models.leagues import LIVE_LEAGUE
from games.models.matches import LIVE_IN_A_LEAGUE
from webapi import database

logger = logging.getLogger(__name__)

SECONDS_AT_A_TIME = 4.4
"""How long one league keeps a worker. It is just short of the usual gap between two sweeps."""
LEAGUES_A_SWEEP = 100
RETRY = timedelta(seconds=30)


def sweep(dispatch: Callable[[list[UUID]], object]) -> None:
    """Hand out the leagues that are due, and at once again any whose time ran out meanwhile."""
    _mark_due()
    due = League.objects.filter(is_due=True)
    free = due.exclude(held_until__gt=timezone.now())
    while ids := list(free.order_by("ends_at").values_list("id", flat=True)[:LEAGUES_A_SWEEP]):
        for id in ids:
            if free.filter(id=id).update(held_until=timezone.now() + LEASE):
                dispatch([id])
        free = due.filter(held_until__lte=timezone.now())


def process(league_ids: Sequence[UUID]) -> None:
    for league_id in league_ids:
        row, stop_at = League.objects.filter(id=league_id), time.monotonic() + SECONDS_AT_A_TIME
        try:
            if any(time.monotonic() > stop_at for _ in catch_up.with_rests(steps(league_id))):
                row.update(held_until=timezone.now())
        except database.OUTAGES:
            raise
        except Exception:
            logger.exception("The scheduler failed on league %s, which is put off.", league_id)
            row.update(held_until=timezone.now() + RETRY)


def hurry(league: League) -> None:
    """Do what is due in a league of one group at once, so that its leader need not wait."""
    if league.is_due and league.entries.count() <= LARGEST_GROUP:
        process([league.id])


def steps(league_id: UUID) -> Steps:
    """Do all that is due in a league, and yield after each transaction."""
    while (league := _step(league_id)).is_due:
        if league.status == League.Status.ACTIVE and not league.drawn_at:
            starting.draw(league)
        elif league.is_over or league.ends_at <= timezone.now():
            by_score = league.status != League.Status.CANCELLED
            for match_id in list(_live_matches(league).values_list("id", flat=True)):
                ending.end_match(match_id, by_score=by_score)
                yield
        yield


@transaction.atomic
def _step(league_id: UUID) -> League:
    """Do the next thing that needs the league's lock. The league stays due while any is left."""
    league = access.lock(league_id)
    is_late, is_open = league.ends_at <= timezone.now(), league.status == League.Status.OPEN
    if league.is_over:
        league.is_due = _live_matches(league).exists() or notices.tell_some(league)
    elif league.club.closed_at or (is_late and _is_undealt(league)):
        leading.cancel(league)
    elif is_open or not league.drawn_at:
        league.is_due = not is_open
    elif not is_late and (starting.deal_some(league) or notices.tell_some(league)):
        league.is_due = True
    elif _live_matches(league).exists():
        league.is_due = is_late
    else:
        league.pairings.filter(Pairing.WAITS).delete()
        leading.end(league, League.Status.FINISHED)
    if not league.is_due:
        League.objects.filter(id=league.id).update(is_due=False, held_until=None)
    return league


def _is_undealt(league: League) -> bool:
    """Say whether it has got no further than its draw, as when its game was taken away."""
    has_pairings = league.pairings.filter(Pairing.WAITS).exists()
    return not league.drawn_at or (has_pairings and not league.matches.exists())


def _live_matches(league: League) -> QuerySet[Match]:
    return league.matches.filter(ended_at=None)


def _mark_due() -> None:
    """Mark the leagues that time, a closed club or a match's end has left something to do in."""
    live_matches = Match.objects.filter(LIVE_IN_A_LEAGUE)
    has_live_match = Exists(live_matches.filter(league=OuterRef("id")))
    is_played_out = Q(status=League.Status.ACTIVE) & ~has_live_match
    is_ending = Q(ends_at__lte=timezone.now()) | Q(club__closed_at__isnull=False) | is_played_out
    # A repair can bring a match back to life.
    outlasted = live_matches.filter(league__ended_at__isnull=False).values_list("league")
    found = League.objects.filter(LIVE_LEAGUE, is_ending).values_list("id").union(outlasted)
    if ids := [id for (id,) in found]:
        League.objects.filter(id__in=ids, is_due=False).update(is_due=True)
