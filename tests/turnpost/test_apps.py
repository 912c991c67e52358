"""An operator's own app. `check_install.py` installs the example with pip."""

import ast
import re
import shutil
from uuid import UUID

import httpx2
import pytest

from games.notices.lobbies import InvitationDeclined
from harness.programs import ROOT
from harness.servers import Turnpost
from tests.support import achievements
from tests.support.api import PASSWORD, Caller, start
from tests.support.starting import run
from turnpost import apps

EXAMPLE = ROOT / "examples/achievements/achievements"


@pytest.fixture
def site(tmp_path):
    """A folder for PYTHONPATH, with the example in it as pip would leave it."""
    shutil.copytree(EXAMPLE, tmp_path / "achievements")
    (info := tmp_path / "achievements-1.0.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: achievements\nVersion: 1.0.0\n")
    (info / "entry_points.txt").write_text("[turnpost.apps]\nachievements = achievements\n")
    return tmp_path


def change(site, code):
    with (site / "achievements/subject.py").open("a") as file:
        file.write(f"from dataclasses import replace\n{code}\n")


@pytest.mark.slow
def test_the_example_plays_and_staff_can_see_its_table(site, folder):
    with Turnpost(folder, PYTHONPATH=site, DJANGO_SUPERUSER_PASSWORD=PASSWORD) as server:
        achievements.play(server)
        server.run("turnpost", "createsuperuser", "--no-input", "--username=sam", "--email=s@x.org")
        with httpx2.Client(base_url=server.url, follow_redirects=True) as browser:
            browser.get("/admin/login/")
            form = {"username": "sam", "password": PASSWORD}
            form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
            page = browser.post("/admin/login/?next=/admin/achievements/achievement/", data=form)
            assert ">cleo<" in page.text
            assert browser.get("/admin/admin/logentry/").status_code == 200


@pytest.mark.slow
def test_its_errors_fail_no_move_and_pass_for_no_outage(site, folder):
    broken = """
from uuid import uuid4
from django.db import connection, transaction

def break_a_foreign_key(change):
    with transaction.atomic():
        Achievement.objects.create(user_id=uuid4(), game="none")

def fail(change):
    raise RuntimeError("A fault of the app's.")

def miscount(now):
    yield connection.cursor().execute("SELECT * FROM no_such_table")

SUBJECT = replace(SUBJECT, reactions=[break_a_foreign_key, award_first_wins, fail])
SUBJECT = replace(SUBJECT, metrics=[miscount])
"""
    change(site, broken)
    token = "t" * 32
    with Turnpost(folder, PYTHONPATH=site, TURNPOST_METRICS_TOKEN=token) as server:
        ada, ben = (Caller(url=server.url).register(name) for name in ("ada", "ben"))
        match = start(ada, ben, options={"triplets_to_win": 3})
        assert ada.move(match)["version"] == ada.see(match)["version"] > match["version"]
        assert ben.do("resign", match).ok()["status"] == "finished"
        assert len(achievements.fetch(ada, "/me/achievements")["achievements"]) == 1
        assert "RuntimeError" in server.output
        assert "A fault of the app's." not in server.output
        assert "IntegrityError" in server.output
        metrics = httpx2.get(f"{server.url}/metrics", headers={"Authorization": f"Bearer {token}"})
        assert "turnpost_database_up 1.0" in metrics.text
        assert "OperationalError" in server.output


def test_an_app_that_would_break_a_promise_is_refused(site):
    careless = """
from django.contrib import admin
from turnpost.apps import Limit

SUBJECT = replace(
    SUBJECT,
    erase=None,
    export=None,
    admin={Achievement: admin.ModelAdmin},
    routes=[route("api/v1/matches/best", get=list_achievements)],
    limits=[Limit("exports", 1, "exports", 60)],
)
"""
    change(site, careless)
    result = run(site, "turnpost", "serve", PYTHONPATH=site)
    assert sorted(re.findall(r"turnpost.E001\) (.*)", result.stderr)) == [
        "The admin of achievements.Achievement must be based on `ImpartialAdmin`.",
        "The limit exports is declared twice.",
        "The route api/v1/matches/best of achievements is taken by an earlier one.",
        "achievements.Achievement refers to a user, so its subject needs an `erase`.",
        "achievements.Achievement refers to a user, so its subject needs an `export`.",
    ]


@pytest.mark.slow
def test_a_mistake_in_an_export_a_notice_or_a_struct_is_named(site):
    mistaken = """
from uuid import UUID
from msgspec import Struct

class Player(Struct):
    score: int

class Long(AchievementEarned):
    name = "a" * 33

class Turn(AchievementEarned):
    name = "your_turn"
    texts = {name: AchievementEarned.texts["achievement_earned"]}

    rival: UUID | None = None

SUBJECT = replace(SUBJECT, export=lambda user, device: None, notices=[Long, Turn])
"""
    change(site, mistaken)
    result = run(site, "turnpost", "serve", PYTHONPATH=site)
    assert sorted(re.findall(r"turnpost.E001\) (.*)", result.stderr)) == [
        "The `export` of achievements must be annotated with the Struct that it returns.",
        f"The notice {'a' * 33} has a name of over 32 characters.",
        f"The notice {'a' * 33} needs a text under that name in its `texts`.",
        "The notice your_turn may hold a user's id only in a field called `by`.",
        "The notice your_turn of achievements has the name of another.",
        "The notice your_turn/your_turn is declared twice.",
        "The struct Player of achievements has the name of one of the server's.",
    ]


def test_the_example_imports_only_what_is_public():
    nodes = [
        node for path in EXAMPLE.rglob("*.py") for node in ast.walk(ast.parse(path.read_text()))
    ]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    others = ("achievements", "django", "msgspec")
    assert {each for each in modules if not each.startswith(others)} == {"turnpost.apps"}


def test_the_docs_name_all_that_is_public():
    page = (ROOT / "docs/apps.md").read_text()
    assert [name for name in apps.__all__ if not re.search(f"`{name}\\b", page)] == []


@pytest.mark.django_db
def test_its_notice_does_not_come_from_somebody_out_of_reach(ada, ben, cleo):
    ada.put(f"/me/blocks/{cleo.id}").ok(204)
    reader = apps.User.objects.get(id=ada.id)
    for sender in (ben, cleo):
        apps.notify(reader, InvitationDeclined(game="Chess", by=UUID(sender.id)))
    assert [each["params"]["by"] for each in ada.inbox()] == [ben.id]
