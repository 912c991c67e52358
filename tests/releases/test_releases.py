"""What each release stored still opens whole. `make.py` adds a release."""

import json
from pathlib import Path

import pytest
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from tests.support.api import Caller


def load_at_its_own_state(stored):
    targets = [tuple(node) for node in stored["migrations"]]
    try:
        MigrationExecutor(connection).migrate(targets)
        apps = MigrationExecutor(connection).loader.project_state(targets).apps
        models = [apps.get_model(label) for label in stored["rows"]]
        with transaction.atomic(), connection.cursor() as cursor:
            for model, rows in zip(models, stored["rows"].values(), strict=True):
                field = model._meta.get_field
                model.objects.bulk_create(
                    model(**{name: field(name).to_python(value) for name, value in row.items()})
                    for row in rows
                )
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
    finally:
        call_command("migrate", verbosity=0)


def within(old, new):
    """Later releases may add fields, and nothing else."""
    if isinstance(old, dict):
        return all(name in new and within(value, new[name]) for name, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.json")), ids=lambda p: p.stem)
def test_it_migrates_verifies_and_plays_on(path):
    stored = json.loads(path.read_text())
    load_at_its_own_state(stored)
    call_command("verify_log")
    players = {id: Caller(token) for id, token in stored["tokens"].items()}
    ada = players[Caller().log_in("ada@example.com").ok()["user"]["id"]]

    for match in stored["seen_by_ada"].values():
        assert within(match, ada.see(match))
        assert len(ada.log(match)) == match["version"]
        if match["status"] == "paused":
            match = ada.do("resume", match).ok()
        for _ in range(5):
            if match["status"] == "active":
                seat = match["seats"][match["waiting_on"][0]["seat"]]
                match = players[seat["player"]["id"]].move(match)
    call_command("verify_log")
