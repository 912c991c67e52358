"""What the scale benchmark measures, in this process, on whichever database is in use."""

import random
import re
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Any

from django.db import connection
from django.db.models import Count, Max, Min
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from accounts.notifications import delivery
from accounts.sending.queue import QUEUE
from benchmarks import bulk, load, scripts
from games.clocks import outages
from games.leagues import running
from games.models import JournalEntry, Match, Move, Seat
from games.scheduler import sweeps
from harness.processes import wait_until
from harness.servers import Turnpost

BIG_TABLES = (
    "games_match|games_seat|games_move|games_rating|accounts_user|accounts_device"
    "|notifications_notice"
)


def switch_to(database: str) -> None:
    connection.close()
    connection.settings_dict["NAME"] = database


class Probes:
    def __init__(self, templates: bulk.Templates, size: int) -> None:
        self.templates, self.size = templates, size
        # A match has only one first move to give.
        self.unplayed: Iterator[int] = iter(random.Random(0).sample(range(size), size))
        self._api, self._staff = Client(), Client()
        self._staff.force_login(User.objects.create_superuser(f"staff{size}"))
        self.all: dict[str, Callable[[], object]] = {
            "move": self._move,
            "match_list": lambda: self._get("/matches"),
            "summary": lambda: self._get("/me/summary"),
            "lobby_list": lambda: self._get(f"/matches/open?game={scripts.MANIACS}&limit=20"),
            "leaderboard": lambda: self._get(f"/leaderboards/{scripts.MANIACS}"),
            "own_place": lambda: self._get(f"/leaderboards/{scripts.MANIACS}?limit=1"),
            "idle_sweep": _sweep,
            "admin_list": self._admin_list,
        }

    def time(self, name: str, times: int) -> list[float]:
        found = []
        for _ in range(3 + times):
            began = time.perf_counter()
            self.all[name]()
            found.append((time.perf_counter() - began) * 1000)
        return found[3:]  # The first ones warm the connection.

    def scans(self, name: str) -> set[str]:
        """Return the big tables that a probe's statements read from end to end."""
        with CaptureQueriesContext(connection) as captured:
            self.all[name]()
        plans = []
        with connection.cursor() as cursor:
            for sql in (each["sql"] for each in captured.captured_queries):
                if sql.startswith(("SELECT", "UPDATE", "DELETE")):
                    cursor.execute(f"EXPLAIN {sql}")
                    plans += cursor.fetchall()
        return set(re.findall(rf"Seq Scan on ({BIG_TABLES})\b", str(plans)))

    def next_move(self) -> scripts.Step:
        number = next(self.unplayed)
        path = f"/api/v1/matches/{bulk.match_id(number)}/moves"
        return scripts.Step(path, bulk.token(number, 0), self.templates.first_moves[number % 2])

    def _move(self) -> None:
        path, token, body = self.next_move()
        answer = self._api.post(path, body, "application/json", headers=_bearer(token))
        assert answer.status_code == 201, answer.content

    def _get(self, route: str) -> None:
        token = bulk.token(random.randrange(self.size), 0)
        assert self._api.get(f"/api/v1{route}", headers=_bearer(token)).status_code == 200

    def _admin_list(self) -> None:
        assert self._staff.get("/admin/games/match/").status_code == 200


def burst(web: Turnpost, probes: Probes, deadlines: int) -> dict[str, Any]:
    """Make many deadlines fall due at once, and time them and one client's moves meanwhile."""
    due = [bulk.match_id(next(probes.unplayed)) for _ in range(deadlines)]
    wait_for_sending()
    outages.note_sweep()
    now = timezone.now()
    seats = Seat.objects.filter(match__in=due, deadline__isnull=False)
    seats.update(deadline=now, counted_from=now)
    timeouts, latencies = JournalEntry.objects.filter(kind="timed_out"), []
    while timeouts.count() < deadlines:
        assert timezone.now() - now < timedelta(hours=1), "the deadlines are not being applied"
        for _ in range(10):
            latencies += load.send_moves(web.port, [[probes.next_move()]])[1][0]
            time.sleep(0.1)
    time.sleep(3)  # A timeout that was going to be applied twice would come now.

    by_clock = Move.objects.filter(at__gte=now, by=Move.By.CLOCK)
    found = by_clock.aggregate(all=Count("number"), first=Min("at"), last=Max("at"))
    assert found["all"] == deadlines
    assert set(by_clock.values_list("match", flat=True)) == set(due)
    latencies.sort()
    return {
        "timeouts_a_second": round(deadlines / (found["last"] - found["first"]).total_seconds()),
        "moves_meanwhile": len(latencies),
        "move_ms_median": round(latencies[len(latencies) // 2] * 1000, 1),
        "move_ms_p99": round(latencies[len(latencies) * 99 // 100] * 1000, 1),
    }


def storage(matches: int) -> dict[str, Any]:
    """Measure the bytes, with indexes, of two-seat matches that bots play to the end."""
    found, players = {}, [scripts.new_player() for _ in range(2)]
    for game in (scripts.MANIACS, scripts.MONKEYS):
        before, count = _sizes(), Move.objects.count()
        for _ in range(matches):
            scripts.play(scripts.new_match(game, players), players, 5000, to_win=True)
        assert not Match.objects.filter(ended_at=None).exists()
        log, rest, notices = (now - was for now, was in zip(_sizes(), before, strict=True))
        count = Move.objects.count() - count
        found[game] = {
            "moves_a_match": round(count / matches),
            "bytes_a_move": round(log / count),
            "bytes_a_match": round((log + rest) / matches),
            "notice_bytes_a_move": round(notices / count),
        }
    return found


def _sizes() -> list[int]:
    sizes = []
    with connection.cursor() as cursor:
        for tables in (["games_move"], ["games_match", "games_seat"], ["notifications_notice"]):
            cursor.execute(f"VACUUM FULL {', '.join(tables)}")
            cursor.execute("SELECT " + " + ".join(f"pg_total_relation_size('{t}')" for t in tables))
            sizes.append(cursor.fetchone()[0])
    return sizes


def wait_for_sending() -> None:
    wait_until(lambda: not any(s.backlog for s in delivery.health_of_senders(timezone.now())), 600)


def _sweep() -> None:
    sweeps.sweep_matches(sweeps.process_matches)
    sweeps.sweep_people(sweeps.process_people)
    running.sweep(running.process)
    QUEUE.sweep(lambda sender: None)


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}
