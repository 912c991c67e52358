"""The commands that docker-compose.yml names, as separate processes on real services."""

import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import yaml

from harness.processes import Process, wait_until
from harness.programs import ROOT, environment
from harness.servers import Postgres, Redis, Smtp, Turnpost
from tests.support import compose, scenes
from tests.support.api import Caller, start
from tests.support.push import Fcm

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]

pytestmark = [pytest.mark.slow, pytest.mark.needs("postgres", "redis-server")]


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stack")
    with ExitStack() as running:
        postgres, redis, smtp = (running.enter_context(kind()) for kind in (Postgres, Redis, Smtp))
        variables = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "EMAIL_URL": smtp.url}
        fcm = running.enter_context(Fcm())
        variables |= scenes.QUICK_CLOCK | fcm.variables(folder)
        options = {"cwd": folder, "env": environment(**variables)}
        subprocess.run(SERVICES["migrate"]["command"], check=True, capture_output=True, **options)
        # Turnpost adds a later --host and --port, which keep it on loopback.
        serve = (*scenes.NEVER_STANDING_IN, *SERVICES["web"]["command"])
        web = running.enter_context(Turnpost(folder, serve, **variables))
        assert "never swept" in health(web, "beat").stderr
        running.enter_context(Process(SERVICES["worker"]["command"], **options))
        beat = running.enter_context(Process(SERVICES["beat"]["command"], **options))
        wait_until(lambda: health(web, "beat").returncode == 0)
        yield SimpleNamespace(
            postgres=postgres, redis=redis, smtp=smtp, fcm=fcm, web=web, beat=beat
        )


def health(web, service):
    return web.run(*compose.health_command(SERVICES[service], web.port))


def test_with_no_sweep_a_commit_still_sends_at_once(stack):
    stack.beat.stop()
    scenes.a_commit_sends_with_no_sweep(stack.web, stack.smtp, stack.fcm)
    stack.beat.start()


def test_a_silent_player_is_reminded_and_skipped(stack):
    scenes.a_silent_player_is_reminded_and_skipped(stack.web, stack.smtp)
    assert stack.web.run("turnpost", "verify_log").returncode == 0
    for service in ("web", "worker"):
        assert health(stack.web, service).returncode == 0, service


def test_it_plays_on_without_redis_and_recovers_from_either_outage(stack):
    cleo, dev = (Caller(url=stack.web.url).register(name) for name in ("cleo", "dev"))
    stack.redis.stop()
    match = start(cleo, dev)
    cleo.move(match, "borrow")

    stack.postgres.stop()
    answer = dev.get(f"/matches/{match['id']}")
    answer.refused(503, "unavailable")
    assert answer.headers["Retry-After"]
    assert health(stack.web, "web").returncode == 0

    stack.postgres.start()
    stack.redis.start()
    assert dev.move(match)["version"] == 3
    quick = start(cleo, dev, clock={"turn_seconds": 1, "on_timeout": "forfeit"})
    wait_until(lambda: cleo.see(quick)["status"] == "finished")


def test_a_hanging_mail_server_delays_no_timeout_and_no_push(stack, monkeypatch):
    eve, fay = (scenes.verified_player(stack.web, stack.smtp, name) for name in ("eve", "fay"))
    monkeypatch.setattr(stack.smtp, "hangs", True)
    eve.put("/me/push", {"provider": "fcm", "token": "phone"}).ok(204)
    for _ in range(8):
        start(fay, eve)
        fay.do("resign", start(fay, eve)).ok()
    wait_until(lambda: stack.smtp.hanging)
    match = start(fay, eve, clock={"turn_seconds": 1, "on_timeout": "forfeit"})
    finished = {"match": match["id"], "kind": "match_finished"}.items()
    wait_until(lambda: any(finished <= push["data"].items() for push in stack.fcm.pushes))
    assert len(stack.smtp.hanging) < 16, "the mail is still stuck behind its server"
