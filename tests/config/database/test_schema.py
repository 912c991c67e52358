"""No process runs on a database from another version, or makes a new one without a word."""

import sqlite3
import stat
from contextlib import closing

import pytest
from django.db import connection

from config.database.schema import Schema
from harness.processes import Process, free_port, wait_until
from harness.programs import environment
from harness.servers import Redis, Turnpost
from tests.support.starting import run

FORGET_ONE = "DELETE FROM django_migrations WHERE app = 'games' AND name LIKE '0031%'"
ADD_ONE = "INSERT INTO django_migrations (app, name, applied) VALUES ('{}', '9999_x', '2030-01-01')"
WSGI = ("python", "-c", "import config.wsgi")


def change(folder, statement):
    with closing(sqlite3.connect(folder / "data/turnpost.sqlite3")) as database, database:
        database.execute(statement)


def refusal(folder, *command, **variables):
    result = run(folder, *command, EMAIL_URL="none", **variables)
    line = result.stderr.splitlines()[-1]
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert str(folder / "data/turnpost.sqlite3") in line
    return line


@pytest.mark.slow
def test_nothing_serves_on_an_earlier_schema(folder, tmp_path):
    serve = ("turnpost", "serve", "--no-migrate", "--port", str(free_port()))
    assert "is empty" in refusal(tmp_path, *serve)
    change(folder, FORGET_ONE)
    for command in (serve, WSGI):
        assert "lacks the migration games.0031" in refusal(folder, *command)


@pytest.mark.slow
def test_nothing_runs_on_a_later_schema(folder):
    serve = ("turnpost", "serve", "--port", str(free_port()))
    change(folder, ADD_ONE.format("games"))
    for command in (serve, (*serve, "--no-migrate"), ("turnpost", "migrate"), WSGI):
        assert "games.9999_x. Install that version again" in refusal(folder, *command)


@pytest.mark.slow
def test_a_file_from_another_version_is_not_imported(folder):
    command = ("turnpost", "import_sqlite", folder / "data/turnpost.sqlite3")
    unused = {"DATABASE_URL": f"postgres://127.0.0.1:{free_port()}/games"}
    change(folder, ADD_ONE.format("games"))
    assert "later version" in refusal(folder, *command, **unused)
    change(folder, "DELETE FROM django_migrations WHERE name = '9999_x'")
    change(folder, FORGET_ONE)
    assert "Run `turnpost migrate`" in refusal(folder, *command, **unused)


@pytest.mark.django_db
def test_an_app_that_was_taken_out_does_not_count():
    connection.cursor().execute(ADD_ONE.format("theirs"))
    assert Schema(connection).is_current


@pytest.mark.slow
@pytest.mark.needs("redis-server")
def test_a_celery_worker_waits_for_the_migrations_and_refuses_later_ones(tmp_path):
    command = ("celery", "-A", "config", "worker", "--concurrency", "1", "--loglevel", "info")
    with Redis() as redis:
        with Process(command, cwd=tmp_path, env=environment(REDIS_URL=redis.url)) as worker:
            wait_until(lambda: "needs `turnpost migrate`" in worker.output)
            assert "ready" not in worker.output
            run(tmp_path, "turnpost", "migrate")
            wait_until(lambda: "ready" in worker.output)
        change(tmp_path, ADD_ONE.format("accounts"))
        assert "later version" in refusal(tmp_path, *command, REDIS_URL=redis.url)


@pytest.mark.slow
def test_a_new_database_is_announced_once(tmp_path):
    words = f"Making a new, empty database: {tmp_path}/data/turnpost.sqlite3"
    for is_new in (True, False):
        with Turnpost(tmp_path) as server:
            assert (words in server.output) is is_new


def modes(folder):
    return {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()}


@pytest.mark.parametrize(("before", "after"), [(None, 0o600), (0o644, 0o600), (0o660, 0o660)])
def test_other_users_cannot_read_sqlites_files(tmp_path, database, before, after):
    with closing(sqlite3.connect(tmp_path / "db" if before else ":memory:")) as old:
        if before:
            old.executescript("PRAGMA journal_mode=WAL; CREATE TABLE old (x)")
            for file in tmp_path.iterdir():
                file.chmod(before)
        database(f"sqlite:///{tmp_path}/db").cursor().execute("CREATE TABLE new (x)")
        assert modes(tmp_path) == dict.fromkeys(("db", "db-wal", "db-shm"), after)
