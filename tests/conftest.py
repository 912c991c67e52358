import gc
import os
import random
import shutil
import subprocess
from contextlib import nullcontext
from datetime import UTC, datetime
from importlib import import_module

import pytest
import time_machine
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from hypothesis import settings as hypothesis_settings

from accounts.me import erasure_record
from accounts.notifications import channels
from config.env import push as push_settings
from config.env.environment import Environment
from games.leagues import running
from games.scheduler import sweeps

pytest.register_assert_rewrite("tests.support")

from harness.programs import environment, find  # noqa: E402
from harness.servers import Postgres, Smtp  # noqa: E402
from tests.support.api import Caller  # noqa: E402
from tests.support.sending import send_all  # noqa: E402

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

# At its default, the collector keeps walking all that has been imported.
gc.set_threshold(50_000)

# CI sets this, so that a missing program cannot pass for a green run.
NO_SKIPS = bool(os.environ.get("TEST_NO_SKIPS"))


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        if missing := [program for program in marker.args if not find(program)]:
            pytest.skip(f"not installed: {', '.join(missing)}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and NO_SKIPS:
        report.outcome, report.longrepr = (
            "failed",
            f"{report.longrepr[2]}, and TEST_NO_SKIPS is set",
        )
    return report


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(f"The tests' database was {connection.display_name}.")
    if terminalreporter.config.option.markexpr == "not slow":
        terminalreporter.write_line("The slow whole-system tests are in `make test-system`.")
    if skipped := terminalreporter.stats.get("skipped"):
        reasons = sorted({report.longrepr[2].removeprefix("Skipped: ") for report in skipped})
        terminalreporter.write_line(f"Left out {len(skipped)} tests ({'; '.join(reasons)}).")


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    # Autovacuum sees no uncommitted row, and plans for "empty" tables make a test ten times slower.
    with Postgres("autovacuum=off") if settings.ON_POSTGRES else nullcontext() as server:
        if server:
            settings.DATABASES["default"]["PORT"] = server.port
        yield


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Emptying the tables between tests is the one time that the log may be erased."""
    triggers = import_module("games.migrations.0047_delete_whole_matches")
    before, after = triggers.UNPROTECT[connection.vendor], triggers.PROTECT[connection.vendor]
    if connection.vendor == "postgresql":
        before, after = ["SET LOCAL session_replication_role = replica"], []  # No trigger fires.

    def sql_flush(style, tables, **options):
        # PostgreSQL's TRUNCATE would make new files for every table and index.
        return [*before, *(f'DELETE FROM "{table}"' for table in tables), *after]

    connection.ops.sql_flush = sql_flush


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def no_earlier_erasures():
    """The stored releases have fixed ids, and one test's deletion would reach the next."""
    erasure_record.path().unlink(missing_ok=True)


@pytest.fixture(autouse=True)
def the_same_luck_every_run(monkeypatch):
    monkeypatch.setattr("games.lobby.starting.token_bytes", random.Random(0).randbytes)
    monkeypatch.setattr("games.matches.auto_moves.choice", random.Random(0).choice)


@pytest.fixture
def now():
    """Stops time. `now.shift(seconds)` moves it."""
    with time_machine.travel(datetime(2027, 1, 1, 9, 30, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def wait(now, mailoutbox):
    """Let some time pass, then sweep twice. Gives who was mailed what."""

    def wait(delay):
        now.shift(delay)
        mailoutbox.clear()
        for _ in range(2):
            sweeps.sweep_matches(sweeps.process_matches)
            sweeps.sweep_people(sweeps.process_people)
            running.sweep(running.process)
            send_all()
        return sorted((mail.to[0].split("@")[0], mail.subject[:9]) for mail in mailoutbox)

    return wait


@pytest.fixture(scope="session")
def new_folder(tmp_path_factory):
    """Makes a folder to run a server in. Its SQLite database is a copy of a migrated one."""
    template = tmp_path_factory.mktemp("template")
    subprocess.run(["turnpost", "migrate", "-v0"], check=True, cwd=template, env=environment())

    def new_folder():
        return shutil.copytree(template, tmp_path_factory.mktemp("server"), dirs_exist_ok=True)

    return new_folder


@pytest.fixture
def folder(new_folder):
    return new_folder()


@pytest.fixture
def smtp():
    with Smtp() as server:
        yield server


@pytest.fixture
def configure(settings, tmp_path):
    """Sets push up from these variables."""

    def configure(variables):
        env = Environment(tmp_path / "none")
        env._values = {name: str(value) for name, value in variables.items()}
        settings.TURNPOST_PUSH = {"fcm": push_settings.fcm(env), "apns": push_settings.apns(env)}
        channels.get.cache_clear()

    return configure


@pytest.fixture
def anyone():
    return Caller()


@pytest.fixture
def ada(anyone):
    return anyone.register("ada")


@pytest.fixture
def ben(anyone):
    return anyone.register("ben")


@pytest.fixture
def cleo(anyone):
    return anyone.register("cleo")
