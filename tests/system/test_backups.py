"""`turnpost backup` and `turnpost restore`, and the page on them, with real servers."""

import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest

from harness.processes import wait_until
from harness.programs import ROOT, environment, find
from harness.servers import Postgres, Redis, Turnpost
from tests.support import scenes
from tests.support.api import PASSWORD, Caller, deadline, start

pytestmark = pytest.mark.slow

needs_postgres = pytest.mark.needs("postgres", "pg_dump", "pg_restore", "psql")
on_postgres = pytest.mark.parametrize(
    "site", [pytest.param("postgres", marks=needs_postgres)], indirect=True
)
SECRET = "p@ss 'word"

# Runs a container's command here, with a folder of the test's for the volume.
DOCKER = r"""#!/bin/bash
set -e
root=$PWD/container; mkdir -p "$root/data"
case "$*" in
  "compose stop web worker beat" | "compose up --detach") exit ;;
  "compose cp web:"*) exec cp -Rp "$root${3#web:}" "$4" ;;
  "compose exec -T web "*) shift 4 ;;
  "compose run --rm -T migrate "*) shift 5 ;;
  *) exit 1 ;;
esac
cd "$root" && TURNPOST_DATA_DIR=$root/data exec "${@//\/data/$root/data}"
"""


class Site:
    """An operator's folder and settings."""

    def __init__(self, folder, postgres=None):
        self.folder, self.postgres, self.variables = folder, postgres, {}

    def lose_the_database(self, **options):
        if self.postgres:
            self.admin_url = self.postgres.new_database(name := f"site_{uuid4().hex}", **options)
            self.sql(f"ALTER DATABASE {name} OWNER TO operator")
            url = self.admin_url.replace("turnpost@", "operator:p%40ss%20%27word@")
            self.variables["DATABASE_URL"] = url
        else:
            (self.folder / "data/turnpost.sqlite3").unlink()

    def sql(self, statement):
        if self.postgres:
            database = psycopg.connect(self.admin_url, autocommit=True)
        else:
            database = sqlite3.connect(self.folder / "data/turnpost.sqlite3", isolation_level=None)
        with closing(database):
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def serve(self, *flags):
        return Turnpost(self.folder, ("turnpost", "serve", *flags), **self.variables)

    def run(self, script, *, answer="", fails=False):
        variables = environment(**self.variables)
        programs = Path(find("pg_dump") or ".").parent
        variables["PATH"] = f"{self.folder}/bin:{variables['PATH']}:{programs}"
        options = {"cwd": self.folder, "env": variables, "umask": 0o022, "timeout": 600}
        command = ["bash", "-ec", script]
        result = subprocess.run(command, input=answer, capture_output=True, text=True, **options)
        said = result.stdout + result.stderr
        assert bool(result.returncode) == fails, said
        assert "Traceback" not in said
        return said

    def as_documented(self, heading, **options):
        section = (ROOT / "docs/backups.md").read_text().partition(f"## {heading}\n")[2]
        return self.run(re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1], **options)

    def add_program(self, name, script):
        (self.folder / "bin").mkdir(exist_ok=True)
        (self.folder / "bin" / name).write_text(script)
        (self.folder / "bin" / name).chmod(0o700)


@pytest.fixture(scope="module")
def postgres(tmp_path_factory):
    """Its `operator` is no superuser, and needs a password. `migrated` is a database to copy."""
    with Postgres() as server:
        rules = Path(server.folder, "data/pg_hba.conf")
        rules.write_text(f"host all operator 127.0.0.1/32 scram-sha-256\n{rules.read_text()}")
        with psycopg.connect(server.url, autocommit=True) as database:
            database.execute(f"CREATE ROLE operator LOGIN PASSWORD $${SECRET}$$")
            database.execute("SELECT pg_reload_conf()")
        site = Site(tmp_path_factory.mktemp("migrated"), server)
        site.lose_the_database()
        site.run("turnpost migrate")
        server.migrated = site.admin_url.rpartition("/")[2]
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=needs_postgres)])
def site(request, folder):
    if request.param == "sqlite":
        return Site(folder)
    site = Site(folder, request.getfixturevalue("postgres"))
    site.lose_the_database(copy_of=site.postgres.migrated)
    return site


class Family:
    def __init__(self, server):
        self.ada = Caller(url=server.url).register("ada")
        self.kit = self.ada.add_child("Kit")

    def delete_the_child(self):
        self.ada.delete(self.kit.route, {"password": PASSWORD}).ok(204)

    def assert_the_child_is_gone(self, server):
        self.ada.url = self.kit.url = server.url
        self.kit.get("/me").refused(401, "unauthenticated")
        assert self.ada.list("/me/children") == []


def mode(path):
    return path.stat().st_mode & 0o777


def test_a_restore_undoes_play_but_no_erasure_and_costs_nobody_a_turn(site):
    # So that even a gap of seconds is given back to a deadline that is far off.
    site.variables |= scenes.QUICK_CLOCK | {"TURNPOST_OUTAGE_SECONDS": 1}
    with site.serve() as server:
        family, ben = Family(server), Caller(url=server.url).guest()
        match = start(family.ada, ben, clock={"turn_seconds": 600, "on_timeout": "forfeit"})
        due = datetime.fromisoformat(deadline(ben, match))
        site.as_documented("Back up")
        backed_up_at = datetime.now(UTC)
        family.delete_the_child()
        ben.do("resign", match).ok()
        assert "in use" in site.as_documented("Restore", answer="yes\n", fails=True)
    [backup] = (site.folder / "backups").iterdir()
    assert re.fullmatch(r"turnpost-\d{4}-\d\d-\d\dT\d{6}Z\.(sqlite3|dump)", backup.name)

    for answer in ("", "no\n"):
        assert "Nothing was restored" in site.as_documented("Restore", answer=answer, fails=True)
    assert site.sql("SELECT status FROM games_match") == [("finished",)]
    said = site.as_documented("Restore", answer="yes\n")
    assert "erased again: 1" in said
    assert "0 faulty" in said
    [kept] = (site.folder / "data").glob("before-restore-*")
    assert mode(backup) == mode(kept) == 0o600

    gap = datetime.now(UTC) - backed_up_at
    with site.serve() as server:
        family.assert_the_child_is_gone(server)
        ben.url = server.url
        wait_until(lambda: datetime.fromisoformat(deadline(ben, match)) >= due + gap)
    site.run(f"turnpost restore --no-input {kept}")
    assert site.sql("SELECT status FROM games_match") == [("finished",)]


def test_a_restore_starts_the_warnings_of_unused_accounts_again(site):
    with site.serve() as server:
        Family(server)
    site.sql("UPDATE accounts_user SET warned_at = used_at")
    site.as_documented("Back up")
    site.as_documented("Restore", answer="yes\n")
    assert site.sql("SELECT warned_at FROM accounts_user") == [(None,), (None,)]


def test_a_restore_by_hand_brings_nobody_back(site):
    kind = "PostgreSQL" if site.postgres else "SQLite"
    with site.serve() as server:
        family = Family(server)
        site.as_documented(f"Back up {kind}")
        family.delete_the_child()
    if site.postgres:
        assert mode(site.folder / "turnpost.dump") == 0o600
        site.lose_the_database()
        site.run('pg_restore --no-owner --dbname "$DATABASE_URL" turnpost.dump')
    else:
        site.run("mkdir -m 700 restored && cp backup.sqlite3 restored/turnpost.sqlite3")
        site.run('mv data "data-before-$(date +%s)" && mv restored data')
    with site.serve("--no-migrate") as server:
        family.assert_the_child_is_gone(server)


def test_the_folder_of_backups_is_enough_on_a_new_machine(folder):
    site = Site(folder)
    with site.serve() as server:
        family = Family(server)
        site.as_documented("Back up")
        family.delete_the_child()
    site.as_documented("Back up")
    assert mode(site.folder / "backups/erasures.txt") == 0o600
    site.lose_the_database()
    shutil.rmtree(site.folder / "data")
    said = site.run('turnpost restore --no-input "$(ls backups/turnpost-* | head -n 1)"')
    assert "erased again: 1" in said
    assert "kept as" not in said
    with site.serve() as server:
        family.assert_the_child_is_gone(server)


@on_postgres
def test_compose_is_restored_on_a_new_machine(site):
    site.add_program("docker", DOCKER)
    with site.serve() as server:
        family = Family(server)
        site.as_documented("Back up Compose")
        family.delete_the_child()
    site.as_documented("Back up Compose")
    max((site.folder / "backups").glob("turnpost-*")).unlink()
    site.lose_the_database()
    shutil.rmtree(site.folder / "container")
    assert "erased again: 1" in site.as_documented("Restore Compose")
    left = {file.name: mode(file) for file in (site.folder / "container/data").iterdir()}
    assert left == {"erasures.txt": 0o600, "secret_key": 0o600}


@pytest.mark.needs("redis-server")
def test_a_celery_worker_that_starts_first_applies_the_record(folder):
    site = Site(folder)
    with site.serve() as server:
        guest = Caller(url=server.url).guest()
    (folder / "data/erasures.txt").write_text(guest.id)
    with Redis() as redis, Turnpost(folder, REDIS_URL=redis.url).celery("worker", "-c", 1):
        wait_until(lambda: site.sql("SELECT id FROM accounts_user WHERE erased_at IS NOT NULL"))
    assert site.sql("SELECT id FROM accounts_device") == []


def test_a_wrong_file_loses_nothing(site):
    site.run("turnpost backup good")
    site.sql("INSERT INTO django_migrations VALUES (9999, 'games', '9999_next', '2030-01-01')")
    site.run("turnpost backup newer")
    whole = (site.folder / "good").read_bytes()
    files = {"half": whole[: len(whole) // 2], "nearly": whole[:-20], "empty": b""}
    files["other"] = b"SQLite format 3\0" if site.postgres else b"PGDMP"
    for name, content in files.items():
        (site.folder / name).write_bytes(content)
    for name, reason in {
        "half": "damaged|end of file",
        "nearly": "damaged|end of file",
        "empty": "not a backup",
        "other": "DATABASE_URL",
        "newer": "games.9999_next. Upgrade",
        "missing": "No such file",
    }.items():
        assert re.search(reason, site.run(f"turnpost restore --no-input {name}", fails=True))
    assert site.sql("SELECT name FROM django_migrations WHERE id = 9999") == [("9999_next",)]
    assert not list((site.folder / "data").glob("*restore*"))


@on_postgres
def test_an_older_backup_is_migrated(site):
    before = site.sql("SELECT app, name FROM django_migrations ORDER BY 1, 2")
    site.run("turnpost backup present")
    site.lose_the_database()
    site.run("turnpost migrate games 0001 && turnpost backup older")
    site.run("turnpost restore --no-input present && turnpost restore --no-input older")
    assert site.sql("SELECT app, name FROM django_migrations ORDER BY 1, 2") == before


def test_a_folder_that_is_missing_does_not_become_a_file(folder):
    assert "no such folder" in Site(folder).run("turnpost backup backups/", fails=True)
    assert not (folder / "backups").exists()


def test_a_damaged_sqlite_file_is_replaced_and_kept(folder):
    site = Site(folder)
    site.run("turnpost backup good")
    (folder / "data/turnpost.sqlite3").write_text(damage := "Not a database. " * 1000)
    site.run("turnpost restore --no-input good && turnpost verify_log")
    [kept] = (folder / "data").glob("before-restore-*")
    assert kept.read_text() == damage


@on_postgres
def test_a_restore_that_fails_midway_is_rolled_back(site):
    site.run("turnpost backup good")
    site.sql("INSERT INTO auth_group VALUES (99, 'Since')")
    real = find("pg_restore")
    dies = f'[ "$1" = --clean ] || exec {real} "$@"\n{real} "$@" | sed "/^COPY/,\\$d"; exit 1'
    site.add_program("pg_restore", f"#!/bin/sh\n{dies}")
    assert "rolled back" in site.run("turnpost restore --no-input good", fails=True)
    assert site.sql("SELECT name FROM auth_group WHERE id = 99") == [("Since",)]


@on_postgres
def test_another_applications_database_is_neither_replaced_nor_restored(site):
    site.run("turnpost backup ours")
    site.lose_the_database()
    site.run('psql "$DATABASE_URL" -c "CREATE TABLE auth_user (id int)"')
    site.run('pg_dump --format custom --file theirs "$DATABASE_URL"')
    assert "no database here" in site.run("turnpost backup nothing", fails=True)
    assert "another application" in site.run("turnpost restore --no-input ours", fails=True)
    assert "not hold a Turnpost" in site.run("turnpost restore --no-input theirs", fails=True)


@on_postgres
def test_pg_dump_is_not_shown_the_password_and_leaves_no_half_backup(site):
    site.run("mkdir backups")
    alone = 'PATH=$(dirname "$(command -v turnpost)") turnpost backup backups'
    assert "apt install postgresql-client-" in site.run(alone, fails=True)
    half = f'echo "$@" > arguments; {find("pg_dump")} "$@" && echo "error: disk full" >&2; exit 1'
    site.add_program("pg_dump", f"#!/bin/sh\n{half}")
    assert "disk full" in site.run("turnpost backup backups", fails=True)
    assert not list((site.folder / "backups").iterdir())
    arguments = (site.folder / "arguments").read_text()
    assert "user=operator" in arguments
    assert "p@ss" not in arguments
