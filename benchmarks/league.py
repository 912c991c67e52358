"""Starts a large league of children, and times it and a stranger's moves meanwhile."""

import statistics
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Membership, User
from benchmarks import load, scripts
from games.clubs import leading as clubs
from games.leagues import access, leading, schemas
from games.models import Entry, League, Pairing
from harness.servers import Turnpost

LONGEST_SECONDS = 600


def start(web: Turnpost, next_move: Callable[[], scripts.Step], entrants: int) -> dict[str, Any]:
    """Time the start until every match is dealt and every entrant told."""
    leader, few = scripts.new_player().user, entrants // 10
    small, league = (_open(leader, count) for count in (few, entrants))
    leading.start(small.id, by=leader)
    _moves(web, next_move, until=lambda count: _has_started(small))  # It warms the workers.

    usual = _moves(web, next_move, until=lambda count: count >= few * 4)
    began = time.perf_counter()
    leading.start(league.id, by=leader)
    meanwhile = _moves(web, next_move, until=lambda count: _has_started(league))
    seconds = time.perf_counter() - began
    usual += _moves(web, next_move, until=lambda count: count >= few * 4)

    assert league.matches.count() == league.pairings.count()
    statements = [_statements_for_standings(each, leader) for each in (small, league)]
    assert statements[0] == statements[1], statements
    before, during = statistics.median(usual), statistics.median(meanwhile)
    return {
        "entrants": entrants,
        "matches": league.matches.count(),
        "seconds": round(seconds, 1),
        "move_ms_usual": round(before * 1000, 1),
        "move_ms_meanwhile": round(during * 1000, 1),
        "move_ratio": round(during / before, 2),
        "move_p95_ratio": round(_p95(meanwhile) / _p95(usual), 2),
        "standings_statements": statements[1],
    }


def _open(leader: User, entrants: int) -> League:
    """Open a league whose entrants are each of another family, which is the most work."""
    club, now = clubs.create(founder=leader, name="School")[0], timezone.now()
    guardians = User.objects.bulk_create(_person(family_id=uuid4()) for _ in range(entrants))
    children = User.objects.bulk_create(
        _person(family_id=each.family_id, guardian=each, nickname="Kim") for each in guardians
    )
    Membership.objects.bulk_create(
        Membership(club=club, user=each, club_name=club.name, created_at=now, admitted_at=now)
        for each in children
    )
    form = leading.NewLeague(club.id, scripts.MANIACS, ends_at=now + timedelta(days=60))
    league, _ = leading.create(leader=leader, form=form)
    Entry.objects.bulk_create(
        Entry(league=league, user=each, is_child=True, created_at=now) for each in children
    )
    return league


def _person(**columns: object) -> User:
    name = uuid4().hex
    return User(username=name, username_key=name, generated_name=name, **columns)


def _has_started(league: League) -> bool:
    untold = league.entries.exclude(told=League.Status.ACTIVE)
    return not (untold.exists() or league.pairings.filter(Pairing.WAITS).exists())


def _moves(
    web: Turnpost, next_move: Callable[[], scripts.Step], *, until: Callable[[int], bool]
) -> list[float]:
    """Time a move every tenth of a second. `until` is given how many there have been."""
    latencies, give_up_at = list[float](), time.monotonic() + LONGEST_SECONDS
    while not latencies or not until(len(latencies)):
        assert time.monotonic() < give_up_at, "the league is not being started"
        for _ in range(5):
            latencies += load.send_moves(web.port, [[next_move()]])[1][0]
            time.sleep(0.1)
    return latencies


def _p95(latencies: list[float]) -> float:
    return statistics.quantiles(latencies, n=20, method="inclusive")[-1]


def _statements_for_standings(league: League, leader: User) -> int:
    viewer = User.objects.get(id=leader.id)
    with CaptureQueriesContext(connection) as statements:
        schemas.League.seen(access.visible(league.id, viewer=viewer), viewer=viewer)
    return len(statements)
