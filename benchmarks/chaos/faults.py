"""The ways to hurt a server. Each leaves it able to recover."""

import os
import random
import signal
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from django.db import connection
from django.utils import timezone

from accounts.notifications.models import Delivery
from benchmarks.chaos.crowd import TURN_SECONDS, Crowd, ask
from games.clocks import outages
from games.models import Heartbeat, Move
from games.scheduler import health
from harness.disk import Disk
from harness.processes import Process, wait_until
from harness.proxy import Proxy
from harness.servers import Postgres, Redis, Turnpost

Faults = dict[str, Callable[[], object]]

LONGER_THAN_A_TURN = TURN_SECONDS + 2


def kill(process: Process, *, for_at_least: float = 0) -> None:
    process.kill()
    time.sleep(for_at_least + random.random())
    process.start()


def restart(process: Process) -> None:
    process.stop()
    process.start()


def kill_child(find: Callable[[], list[int]]) -> None:
    os.kill(random.choice(wait_until(find)), signal.SIGKILL)


def _wait_for_a_sweep() -> None:
    """Wait for Celery to recover by itself, before the next fault restarts any of it."""
    connection.close()
    wait_until(Heartbeat.objects.filter(celery_at__gt=timezone.now()).exists, 60)


def _wait_for_the_clocks() -> None:
    """Wait until the clocks run again, or the next fault could not cost anybody a turn."""
    connection.close()
    wait_until(lambda: not outages.is_ongoing(timezone.now()))


def _fill(disk: Disk, crowd: Crowd) -> None:
    """Keep the disk full for over a turn from the first refusal. Some pages have room till then."""

    def keep_full_until(condition: Callable[[], bool]) -> None:
        def fill_and_look() -> bool:
            disk.fill()  # Again and again, since the database gives some room back.
            return condition()

        wait_until(fill_and_look, 300)

    before = crowd.refused
    keep_full_until(lambda: crowd.refused > before)
    end = time.monotonic() + LONGER_THAN_A_TURN
    keep_full_until(lambda: time.monotonic() > end)
    disk.free()
    _wait_for_the_clocks()


def _disk_faults(disk: Disk | None, crowd: Crowd) -> Faults:
    return {"fill the database's disk": partial(_fill, disk, crowd)} if disk else {}


def embedded(web: Turnpost, disk: Disk | None, crowd: Crowd) -> Faults:
    return {
        "kill the whole server": partial(kill, web),
        "kill a web worker": partial(kill_child, web.workers),
        "restart the server": partial(restart, web),
        **_disk_faults(disk, crowd),
    }


@dataclass
class FullStack:
    web: Turnpost
    workers: list[Process]
    beat: Process
    postgres: Postgres
    redis: Redis
    way_to_redis: Proxy
    way_to_web: Proxy
    disk: Disk | None
    crowd: Crowd
    redis_outages: list[tuple[float, float]] = field(default_factory=list)

    def faults(self) -> Faults:
        return {
            "kill a web worker": partial(kill_child, self.web.workers),
            "kill Redis": self._kill_redis,
            "kill a Celery worker": lambda: kill(random.choice(self.workers)),
            "kill PostgreSQL": partial(self._without_postgres, self.postgres.kill),
            "kill beat": partial(kill, self.beat),
            "run two beats": self._two_beats,
            "kill a Celery worker's child": partial(kill_child, self.workers[0].children),
            "restart the web server": partial(restart, self.web),
            "restart PostgreSQL": partial(self._without_postgres, self.postgres.stop),
            "restart a Celery worker": lambda: restart(random.choice(self.workers)),
            "take only the web server away": partial(kill, self.web, for_at_least=3 * TURN_SECONDS),
            "freeze PostgreSQL": self._freeze_postgres,
            "silence Redis": self._silence_redis,
            "stop the proxy": self._stop_proxy,
            "take all of Celery away": self._without_celery,
            **_disk_faults(self.disk, self.crowd),
        }

    def _stop_proxy(self) -> None:
        connection.close()
        wait_until(Heartbeat.objects.filter(public_at__gt=timezone.now()).exists)
        with self.way_to_web.stopped():
            time.sleep(LONGER_THAN_A_TURN)
        _wait_for_the_clocks()

    def _without_celery(self) -> None:
        """Kill Celery. The web server must apply a deadline, send a notice, and then hand back."""
        for process in (celery := [*self.workers, self.beat]):
            process.kill()
        connection.close()
        wait_until(lambda: health.heartbeat().has_stand_in(timezone.now()))
        newest = Delivery.objects.latest("id").id
        wait_until(Move.objects.filter(by=Move.By.CLOCK, at__gt=timezone.now()).exists)
        wait_until(Delivery.objects.filter(id__gt=newest, status=Delivery.Status.SENT).exists)
        logged = len(self.web.output)
        for process in celery:
            process.start()
        wait_until(lambda: "handed the sweeps back" in self.web.output[logged:])

    def _freeze_postgres(self) -> None:
        self._wait_for_api()
        with self.postgres.freeze():
            answer = ask(self.web.port, "/me", self.crowd.token)
            assert (answer.status, answer.json["code"]) == (503, "unavailable"), answer
        self._wait_for_api()
        _wait_for_a_sweep()

    def _silence_redis(self) -> None:
        _wait_for_a_sweep()
        self.way_to_redis.silence()
        time.sleep(2)  # What was queued before has run by now.
        _wait_for_a_sweep()

    def _kill_redis(self) -> None:
        self._wait_for_api()
        self.redis.kill()
        began = time.monotonic()
        time.sleep(4)
        self.redis_outages.append((began, time.monotonic()))
        self.redis.start()
        _wait_for_a_sweep()

    def _without_postgres(self, stop: Callable[[], None]) -> None:
        self._wait_for_api()
        stop()
        answer = ask(self.web.port, "/me", self.crowd.token)
        assert (answer.status, answer.json["code"]) == (503, "unavailable"), answer
        self.postgres.start()
        self._wait_for_api()
        _wait_for_a_sweep()

    def _two_beats(self) -> None:
        with self.web.celery("beat"):
            time.sleep(5)

    def _wait_for_api(self) -> None:
        wait_until(lambda: ask(self.web.port, "/me", self.crowd.token).status == 200)
