"""What each release stored still opens whole. `make.py` adds a release."""

import json
import subprocess
import sys
from datetime import datetime, timedelta
from operator import itemgetter
from pathlib import Path

import pytest
from django.apps import apps as current_apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.notifications.models import Notice
from games.matches import walking_out
from games.models import Match, Seat
from harness.programs import ROOT, environment
from tests.releases import moved, rows
from tests.support.api import DAY, PASSWORD, Caller
from tests.support.personal_data import assert_erasure_leaves_only_what_subjects_keep

HERE = Path(__file__).parent
RELEASED = sorted(HERE.glob("*/database.json"))
# From before the first release. Migrations since then have moved some of their columns.
EARLIER = sorted(HERE.glob("*.json"))


def load_at_its_own_state(stored):
    targets = [tuple(node) for node in stored["migrations"]]
    try:
        MigrationExecutor(connection).migrate(targets)
        apps = MigrationExecutor(connection).loader.project_state(targets).apps
        models = [apps.get_model(label) for label in stored["rows"]]
        with transaction.atomic(), connection.cursor() as cursor:
            for model in models:
                if model.objects.exists():  # Migrations make roles and permissions.
                    model.objects.all().delete()
            for model, table in zip(models, stored["rows"].values(), strict=True):
                rows.load(model, table)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
    finally:
        ContentType.objects.clear_cache()
        call_command("migrate", verbosity=0)


def within(old, new):
    """Later releases may add fields, and nothing else."""
    if isinstance(old, dict):
        return all(name in new and within(value, new[name]) for name, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def assert_every_row_is_kept(stored):
    for label, table in moved.check_and_leave_out(stored["rows"]).items():
        model = current_apps.get_model(label)
        key = itemgetter(*(field.attname for field in model._meta.pk_fields))
        kept = {key(row): row for row in rows.dump(model)}
        for row in table:
            assert row.items() <= kept.get(key(row), {}).items(), label


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [*RELEASED, *EARLIER],
    ids=lambda path: str(path.relative_to(HERE)),
)
def test_it_migrates_verifies_and_plays_on(path, now, wait, client, caplog):
    assert_it_plays_on(path, now, wait, client, caplog)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_the_next_release_can_be_stored(tmp_path, now, wait, client, caplog):
    folder = tmp_path / "release"
    command = [sys.executable, "-m", "tests.releases.make", folder]
    result = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    hashes = json.loads((folder / "sha256.json").read_text())
    assert hashes.keys() >= json.loads((HERE / "1/sha256.json").read_text()).keys()
    assert_it_plays_on(folder / "database.json", now, wait, client, caplog)
    assert_erasure_leaves_only_what_subjects_keep(now)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_pause_counts_from_the_upgrade(now, wait):
    stored = json.loads((HERE / "1/database.json").read_text())
    now.shift(400 * DAY)
    load_at_its_own_state(stored)
    paused = Match.objects.filter(status="paused")
    consents = Seat.objects.filter(match__status="active", wants_pause_at__isnull=False)
    assert (paused.count(), consents.count()) == (3, 1)
    assert {match.paused_until for match in paused.all()} == {
        None,
        timezone.now() + timedelta(days=30),
    }
    Seat.objects.update(deadline=None)  # So that only time can end the consent.
    wait(3 * DAY)
    assert not consents.exists()
    wait(26 * DAY)
    assert (paused.count(), Notice.objects.filter(kind="pause_ending").count()) == (3, 4)
    wait(DAY)
    assert [match.paused_by_staff for match in paused.all()] == [True]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_stored_match_is_called_off_alone_only_if_somebody_has_not_moved(now):
    stored = json.loads((HERE / "2/database.json").read_text())
    load_at_its_own_state(stored)
    movers = {
        (move["match_id"], move["seat"])
        for move in stored["rows"]["games.Move"]
        if move["by"] in ("player", "orders", "plan") and move["action"]["type"] != "resign"
    }
    marked = Seat.objects.filter(has_moved=True)
    assert {(str(seat.match_id), seat.number) for seat in marked} == movers
    active = Match.objects.filter(status="active")
    assert {walking_out.is_early(match) for match in active} == {True, False}


def assert_it_plays_on(path, now, wait, client, caplog):
    stored = json.loads(path.read_text())
    last_change = max(match["updated_at"] for match in stored["rows"]["games.Match"])
    now.move_to(datetime.fromisoformat(last_change))
    load_at_its_own_state(stored)
    if path not in EARLIER:
        assert_every_row_is_kept(stored)
        assert client.login(username="mod", password=PASSWORD)
        assert client.get("/admin/games/match/").status_code == 200
    call_command("verify_log")
    players = {id: Caller(token) for id, token in stored["tokens"].items()}
    ada = players[Caller().log_in("ada@example.com").ok()["user"]["id"]]

    for match in stored["seen_by_ada"].values():
        assert within(match, ada.see(match))
    for match in stored["seen_by_ada"].values():
        assert len(ada.log(match)) == match["version"]
        if match["status"] == "paused" and not match.get("paused_by_staff"):
            match = ada.do("resume", match).ok()
        for _ in range(2):
            if match["status"] == "active":
                seat = match["seats"][match["waiting_on"][0]["seat"]]
                match = players[seat["player"]["id"]].move(match)
    for player in players.values():
        player.get("/me/export").ok()
    assert wait(4 * DAY) or path in EARLIER
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []
    call_command("verify_log")
