"""Profiles, opponents, blocks and reports."""

from typing import get_args, get_type_hints

import pytest

from accounts.models import Report
from games.players.api.people import NewReport
from tests.support.api import DAY, HOUR, MANIACS, MONKEYS, start

pytestmark = pytest.mark.django_db


def test_a_profile_has_a_record_and_a_pace(now, wait, ada, ben, cleo):
    assert cleo.get(f"/users/{ada.id}").ok()["median_move_seconds"] is None
    match = start(ada, ben, options={"triplets_to_win": 3})
    for delay in (60, HOUR, 600):
        now.shift(delay)
        ada.move(match, "capture")
        now.shift(5)
        ben.move(match, "capture")
    wait(DAY)
    now.shift(HOUR)
    ben.do("resign", match).ok()
    ada.create(MONKEYS, bots=1)

    profile = cleo.get(f"/users/{ada.id}").ok()
    records = {each["game"]: (each["played"], each["won"]) for each in profile["games"]}
    assert (records[MANIACS], records[MONKEYS]) == ((1, 1), (0, 0))
    assert (profile["median_move_seconds"], profile["timeout_share"]) == (600, 0.25)
    profile = cleo.get(f"/users/{ben.id}").ok()
    assert (profile["median_move_seconds"], profile["turns_counted"]) == (5, 3)
    assert "example.com" not in str(profile)


def test_a_turn_that_a_bot_stood_in_for_is_one_timeout(wait, ada, ben):
    start(ada, ben, game=MONKEYS, clock={"on_timeout": "bot", "max_timeouts": 10})
    for _ in range(8):
        wait(DAY)
    profile = ben.get(f"/users/{ada.id}").ok()
    timeouts = len(ada.ever_told("timed_out"))
    assert (profile["timeout_share"], profile["turns_counted"]) == (1, timeouts)


def test_recent_opponents_are_people_latest_first(now, ada, ben, cleo):
    for other in (ben, cleo, ben):
        now.shift(1)
        last = start(ada, other)
    ada.create(bots=1)
    opponents = ada.list("/me/opponents")
    assert [each["player"]["username"] for each in opponents] == ["ben", "cleo"]
    assert opponents[0]["match"] == last["id"]


@pytest.mark.parametrize("ada_blocks", [True, False])
def test_a_block_keeps_two_people_apart_both_ways(ada, ben, cleo, ada_blocks):
    playing, invitation = start(ben, ada), ada.create(invite=["ben"])
    theirs = cleo.create(visibility="public", seat_count=3)
    ben.join(theirs).ok()
    blocker, blocked = (ada, ben) if ada_blocks else (ben, ada)
    for _ in range(2):
        blocker.put(f"/me/blocks/{blocked.id}").ok(204)
    assert [each["player"]["id"] for each in blocker.list("/me/blocks")] == [blocked.id]
    assert not blocked.get(f"/users/{blocker.id}").ok()["blocked"]

    assert ben.list("/me/invitations") == ada.list("/me/opponents") == []
    route = f"/matches/{invitation['id']}/invitations"
    ada.post(route, {"invite": ["ben"]}).refused(403, "forbidden")
    route = f"/matches/{theirs['id']}/invitations"
    cleo.post(route, {"invite": ["ada"]}).refused(403, "forbidden")
    ben.join(invitation).refused(403, "forbidden")
    ada.do("nudge", playing).refused(403, "forbidden")
    assert ada.list("/matches/open") == []
    ada.do("join", theirs).refused(403, "forbidden")
    assert ada.post("/matches/quick", {"game": MANIACS, "seat_count": 3}).ok()["id"] != theirs["id"]

    blocker.delete(f"/me/blocks/{blocked.id}").ok(204)
    ada.do("nudge", playing).ok()
    ada.do("join", theirs).ok()


def test_a_report_has_a_reason_from_the_list_and_is_filed_once(ada, ben, cleo):
    route, match = f"/users/{ben.id}/report", start(ada, ben)
    for _ in range(2):
        ada.post(route, {"reason": " Stalling", "match": match["id"]}).ok(204)
    ada.post(route, {"reason": "he is mean"}).refused(400, "invalid", field="reason")
    cleo.post(route, {"reason": "spam", "match": match["id"]}).refused(404, "not_found")
    ben.post(route, {"reason": "spam"}).refused(403, "forbidden")
    assert list(Report.objects.values_list("username", "reason")) == [("ben", "stalling")]
    assert list(get_args(get_type_hints(NewReport)["reason"])) == Report.Reason.values
