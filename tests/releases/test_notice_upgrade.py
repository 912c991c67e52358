"""What release 1 stored as sentences still reads, and keeps no name."""

import json
from importlib import import_module
from uuid import uuid4

import pytest

from accounts.models import User
from accounts.notifications import wording
from accounts.notifications.models import Delivery, Notice
from tests.releases.test_releases import HERE, load_at_its_own_state
from tests.support.api import PASSWORD, Caller

sentences = import_module("games.migrations.0031_sentences_to_params")

GAME = "ANiMaL MaNiacS!"
STAFF = f"Staff acted on your match of {GAME}"
# Those that the stored database lacks: a kind, a subject and a text.
READ_THE_SAME = [
    ("nudge", f"ben nudged you in {GAME}", f"ben nudged you. It is your turn in {GAME} with ben."),
    ("invited", f"You are invited to {GAME}", f"ben invites you to a rematch of {GAME}"),
    ("staff_action", STAFF, f"{GAME}: staff gave ben 1 day 4 hours more."),
    ("staff_action", STAFF, f"{GAME}: staff took ben out of the match."),
    ("staff_action", STAFF, STAFF),
    ("staff_action", "Staff changed your username", "Staff changed your username to a.b."),
    ("reports", "New reports: 3", "Players have sent reports. Offensive name: 2, Spam: 1."),
    (
        "reports",
        "Urgent: a report about a child's safety",
        "A player has reported a risk to a child.",
    ),
    (
        "vacation_ended",
        "Your vacation is over",
        "Your vacation is over, and your clocks are running again.",
    ),
]
DIGEST = ("digest", "2 matches are waiting for you", f"2 matches…\n\n{GAME} with ben: by noon")


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_sentences_become_params(now):
    stored = json.loads((HERE / "1/database.json").read_text())
    ids = {user["username"]: user["id"] for user in stored["rows"]["accounts.User"]}
    rows = stored["rows"]["notifications.Notice"]
    model = next(row for row in rows if row["text"] == f"{GAME} with ben has started.")
    for id, (kind, subject, text) in enumerate([*READ_THE_SAME, DIGEST], start=9000):
        words = {"kind": kind, "subject": subject, "text": text}
        rows.append(model | words | {"id": id, "public_id": str(uuid4())})
    load_at_its_own_state(stored)

    *same, digest = wording.of(list(Notice.objects.filter(id__gte=9000).order_by("id")))
    assert [each[:2] for each in same] == [each[1:] for each in READ_THE_SAME]
    assert digest.body == "2 matches are waiting for you."
    assert "No such user" in Delivery.objects.get(status="failed").error
    chosen = User.objects.get(id=ids["ada"]).preferences
    assert chosen.keys() == {"time_zone", "quiet_hours"}

    Caller(stored["tokens"][ids["ben"]]).delete("/me", {"password": PASSWORD}).ok(204)
    assert "ben" not in str(list(Notice.objects.values()))
    assert "ben" not in str(Caller(stored["tokens"][ids["ada"]]).get("/me/export").ok()["notices"])


@pytest.mark.parametrize(
    ("subject", "game"),
    [
        ("You are invited to Too Many Monkeys", "too-many-monkeys"),
        ("An invitation to Cat in the Box was declined", "Cat in the Box"),
        ("Your lobby for Go has closed", "Go"),
    ],
)
def test_a_notice_that_lost_its_match_still_names_its_game(subject, game):
    assert sentences.game_in(subject, {"too-many-monkeys"}) == game
