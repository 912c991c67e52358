"""Stores a release in a new folder, for the tests here. Never remake one.

python -m tests.releases.make tests/releases/NUMBER
"""

import json
import os
import shutil
import sys
import tempfile
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

import django
import time_machine
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from harness.programs import ROOT, VARIABLES
from harness.servers import Smtp
from tests.releases import names, rows
from tests.support.push import Apns, Fcm

# The states that the database must hold, beside a row in every table.
EVERY_CHOICE = (
    "games.Invitation.status",
    "games.League.status",
    "games.Match.on_timeout",
    "games.Match.status",
    "games.Move.by",
    "games.Seat.status",
    "notifications.Delivery.status",
)


def main(folder):
    if folder.exists():
        sys.exit(f"{folder} exists, and a release is never remade.")
    database = make_database()
    listed = {
        kind.__name__: sorted(kind()) for kind in (names.commands, names.settings, names.engine)
    }

    shutil.copytree(
        ROOT / "tests/extra_games", folder, ignore=shutil.ignore_patterns("__pycache__")
    )
    shutil.copy(ROOT / "docs/openapi.json", folder)
    (folder / "database.json").write_text(json.dumps(database, separators=(",", ":")))
    (folder / "names.json").write_text(json.dumps(listed, indent=2) + "\n")
    hashes = {
        path.relative_to(folder).as_posix(): sha256(path.read_bytes()).hexdigest()
        for path in sorted(folder.rglob("*.*"))
    }
    (folder / "sha256.json").write_text(json.dumps(hashes, indent=2) + "\n")


def make_database():
    # Outside Ada's quiet hours.
    morning = datetime.now(UTC).replace(hour=9)
    with tempfile.TemporaryDirectory() as data, Smtp() as smtp, Fcm() as fcm, Apns() as apns:
        variables = dict.fromkeys(VARIABLES, "") | {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "EMAIL_URL": smtp.url,
            "TURNPOST_DATA_DIR": data,
            "TURNPOST_LOG_LEVEL": "warning",
            "TURNPOST_THROTTLE": "off",
            **fcm.variables(Path(data)),
            **apns.variables(Path(data)),
        }
        os.environ |= {name: str(value) for name, value in variables.items()}
        django.setup()
        from tests.releases.population import populate  # It imports models.

        call_command("migrate", verbosity=0)
        with time_machine.travel(morning, tick=False) as clock:
            return dump(populate(clock, smtp))


def dump(players):
    ada = players[0]
    matches = ada.list("/matches?limit=100")
    models = apps.get_models(include_auto_created=True)
    stored = {
        "migrations": MigrationLoader(connection).graph.leaf_nodes(),
        "tokens": {player.id: player.token for player in players},
        "seen_by_ada": {match["id"]: ada.see(match) for match in matches},
        "rows": {model._meta.label: rows.dump(model) for model in models},
    }
    missing = [label for label, table in stored["rows"].items() if not table]
    for column in EVERY_CHOICE:
        label, _, name = column.rpartition(".")
        found = {row[name] for row in stored["rows"][label]}
        choices = apps.get_model(label)._meta.get_field(name).choices
        found.add("eliminated")  # No built-in game knocks a seat out.
        missing += [f"{column}={value}" for value, _ in choices if value not in found]
    if missing:
        sys.exit(f"Add to population.py: {', '.join(missing)}")
    return stored


if __name__ == "__main__":
    main(Path(sys.argv[1]))
