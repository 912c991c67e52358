"""Stores a release's data, for `test_releases.py`. The path must not exist: never remake one.

python -m tests.releases.make tests/releases/NAME.json
"""

import json
import os
import random
import sys
import tempfile
from pathlib import Path

import django

os.environ |= {"DJANGO_SETTINGS_MODULE": "config.settings", "DATABASE_URL": "", "REDIS_URL": ""}
os.environ |= {"TURNPOST_DATA_DIR": tempfile.mkdtemp(), "TURNPOST_LOG_LEVEL": "warning"}
django.setup()

from django.apps import apps  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402
from django.db.migrations.loader import MigrationLoader  # noqa: E402

from accounts.notifications import routing  # noqa: E402
from tests.support.api import MANIACS, MONKEYS, Caller, start  # noqa: E402

PHASES = {
    MANIACS: ["act", "defend", "over"],
    MONKEYS: ["draw", "swap_wild", "place_wild", "rummage", "disturb", "give_skip", "over"],
}
OURS = ("accounts", "notifications", "games")


def reach(players, game, phase):
    """A match in this phase. Those that pass it by are taken back."""
    while True:
        with django.db.transaction.atomic():
            options = {"row_size": 1 if phase == "over" else 4} if game == MONKEYS else {}
            match = start(*players, game=game, options=options)
            while match["status"] == "active" and match["version"] < 14:
                player = players[match["waiting_on"][0]["seat"]]
                action = random.choice(player.see(match)["legal_actions"])
                match = player.send(match, action).ok(201)["match"]
                if match["view"]["phase"] == phase:
                    return
            django.db.transaction.set_rollback(True)


def main(path):
    call_command("migrate", verbosity=0)
    django.conf.settings.TURNPOST_THROTTLE = False
    ada, ben, _ = players = [Caller().register(name) for name in ("ada", "ben", "cleo")]
    ada.prefer(time_zone="Europe/Paris", quiet_hours={"start": "22:00", "end": "07:00"}).ok()
    for game, phases in PHASES.items():
        for phase in phases:
            reach(players, game, phase)
        ben.create(game, 3)
        ada.do("resign", ada.create(game, 3, bots=2)).ok()
        paused = start(ada, ben, game=game)
        for player in (ada, ben):
            player.do("pause", paused).ok()
    routing.route_batch()

    seen = {match["id"]: ada.see(match) for match in ada.get("/matches").ok()["results"]}
    models = [model for label in OURS for model in apps.get_app_config(label).get_models()]
    stored = {
        "migrations": MigrationLoader(connection).graph.leaf_nodes(),
        "tokens": {player.id: player.token for player in players},
        "seen_by_ada": seen,
        "rows": {
            model._meta.label: [
                {f.attname: stored_form(f, row) for f in model._meta.concrete_fields}
                for row in model.objects.all()
            ]
            for model in models
        },
    }
    with Path(path).open("x") as file:
        json.dump(stored, file, separators=(",", ":"))


def stored_form(field, row):
    value = field.value_from_object(row)
    return value if value is None or type(value) in (bool, int) else field.value_to_string(row)


main(sys.argv[1])
