"""The commands that docker-compose.yml names, as separate processes on real services."""

import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import yaml

from harness.processes import Process, wait_until
from harness.programs import ROOT, VARIABLES, environment
from harness.servers import Postgres, Redis, Smtp, Turnpost
from tests.support import scenes
from tests.support.api import Caller, start
from tests.support.push import Fcm

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]

needs_services = pytest.mark.needs("postgres", "redis-server")


@pytest.fixture
def stack(tmp_path):
    with ExitStack() as running:
        postgres, redis, smtp = (running.enter_context(kind()) for kind in (Postgres, Redis, Smtp))
        variables = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "EMAIL_URL": smtp.url}
        fcm = running.enter_context(Fcm())
        variables |= scenes.QUICK_CLOCK | fcm.variables(tmp_path)
        options = {"cwd": tmp_path, "env": environment(**variables)}
        subprocess.run(SERVICES["migrate"]["command"], check=True, capture_output=True, **options)
        # Turnpost adds a later --host and --port, which keep it on loopback.
        web = running.enter_context(Turnpost(tmp_path, SERVICES["web"]["command"], **variables))
        assert "never swept" in health(web, "beat").stderr, "with Redis, the web keeps no time"
        for name in ("worker", "beat"):
            running.enter_context(Process(SERVICES[name]["command"], **options))
        wait_until(lambda: health(web, "beat").returncode == 0)
        yield SimpleNamespace(postgres=postgres, redis=redis, smtp=smtp, fcm=fcm, web=web)


def health(web, service):
    kind, *command = SERVICES[service]["healthcheck"]["test"]
    command = [part.replace("8000", str(web.port)).replace("$$", "$") for part in command]
    return web.run(*(["sh", "-c"] if kind == "CMD-SHELL" else []), *command)


@needs_services
def test_a_silent_player_is_reminded_and_skipped(stack):
    scenes.a_silent_player_is_reminded_and_skipped(stack.web, stack.smtp)
    assert stack.web.run("turnpost", "verify_log").returncode == 0
    for service in ("web", "worker"):
        assert health(stack.web, service).returncode == 0, service


@needs_services
def test_it_plays_on_without_redis_and_recovers_from_either_outage(stack):
    ada, ben = (Caller(url=stack.web.url).register(name) for name in ("ada", "ben"))
    stack.redis.stop()
    match = start(ada, ben)
    ada.move(match, "borrow")

    stack.postgres.stop()
    answer = ben.get(f"/matches/{match['id']}")
    answer.refused(503, "unavailable")
    assert answer.headers["Retry-After"]
    assert health(stack.web, "web").returncode == 0

    stack.postgres.start()
    stack.redis.start()
    assert ben.move(match)["version"] == 3
    quick = start(ada, ben, clock={"turn_seconds": 1, "on_timeout": "forfeit"})
    wait_until(lambda: ada.see(quick)["status"] == "finished")


@pytest.mark.needs("docker-compose")
def test_the_compose_file_is_valid_and_publishes_only_the_web():
    config = subprocess.run(["docker-compose", "config"], cwd=ROOT, capture_output=True, text=True)
    assert config.returncode == 0, config.stderr
    services = yaml.safe_load(config.stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    assert [name for name in services if "healthcheck" not in services[name]] == ["migrate"]
    assert set(VARIABLES) - set(SERVICES["web"]["environment"]) == {"TURNPOST_DATA_DIR"}


@needs_services
def test_a_hanging_mail_server_delays_no_timeout_and_no_push(stack):
    ada, ben = (scenes.verified_player(stack.web, stack.smtp, name) for name in ("ada", "ben"))
    stack.smtp.hangs = True
    ada.put("/me/push", {"provider": "fcm", "token": "phone"}).ok(204)
    for _ in range(8):
        start(ben, ada)
        ben.do("resign", start(ben, ada)).ok()
    wait_until(lambda: stack.smtp.hanging)
    match = start(ben, ada, clock={"turn_seconds": 1, "on_timeout": "forfeit"})
    finished = {"match": match["id"], "kind": "match_finished"}.items()
    wait_until(lambda: any(finished <= push["data"].items() for push in stack.fcm.pushes))
    assert len(stack.smtp.hanging) < 16, "the mail is still stuck behind its server"
