"""A reserve drains only after the turn's time has gone, and is spent once."""

from datetime import datetime

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.clocks import outages
from games.models import Match, Webhook, WebhookDelivery
from tests.games.clocks.test_clocks import NIGHT, away
from tests.games.clocks.test_moved_deadlines import by_pause, by_vacation, give, seconds_left
from tests.support.api import DAY, HOUR, MANIACS, column, deadline, start
from tests.support.staff import boss  # noqa: F401

pytestmark = pytest.mark.django_db

BANK = {"bank_seconds": DAY}


def banks(player, match):
    return column(player.see(match), "bank_seconds")


def until_bank(player, match):
    moment = player.see(match)["waiting_on"][0]["bank_from"]
    return moment and (datetime.fromisoformat(moment) - timezone.now()).total_seconds()


def test_there_is_none_unless_asked_for(now, ada, ben):
    match = start(ada, ben)
    assert (banks(ada, match), until_bank(ada, match)) == ([0, 0], None)


@pytest.mark.parametrize("seconds", [-1, 30 * DAY + 1, 1.5, "a day"])
def test_a_bad_size_is_named(ada, seconds):
    body = {"game": MANIACS, "seat_count": 2, "clock": {"bank_seconds": seconds}}
    ada.post("/matches", body).refused(400, "invalid", field="clock.bank_seconds")


@pytest.mark.parametrize(("hours", "left"), [(23, 24), (24, 24), (30, 18), (49, 0)])
def test_a_move_is_charged_for_what_is_beyond_the_turn(now, ada, ben, hours, left):
    match = start(ada, ben, clock=BANK)
    assert (until_bank(ada, match), seconds_left(ada, match)) == (DAY, 2 * DAY)
    shown = ada.see(match)
    now.shift(hours * HOUR)
    assert ada.see(match) == shown
    assert column(ada.move(match, "borrow"), "bank_seconds") == [left * HOUR, DAY]
    call_command("verify_log")


def test_each_step_of_a_turn_has_only_what_is_left(now, ada, ben):
    match = start(ada, ben, game="too-many-monkeys", clock=BANK)
    spent = [0, 0]
    for _ in range(8):
        seat = ada.see(match)["waiting_on"][0]["seat"]
        assert seconds_left(ada, match) == 2 * DAY - spent[seat]
        now.shift(DAY + HOUR)
        (ada, ben)[seat].move(match)
        spent[seat] += HOUR
    assert banks(ada, match) == [DAY - each for each in spent]


def test_the_timeout_comes_at_the_deadline_and_empties_it(wait, ada, ben):
    match = start(ada, ben, clock=BANK)
    wait(2 * DAY - 1)
    assert ada.see(match)["version"] == 1
    wait(1)
    assert banks(ada, match) == [0, DAY]
    ben.move(match, "borrow")
    assert (until_bank(ada, match), seconds_left(ada, match)) == (None, DAY)


@pytest.mark.parametrize(("turn", "quiet"), [(DAY, 36 * HOUR), (60, 12 * HOUR + 60)])
def test_warnings_go_by_the_deadline(wait, ada, ben, turn, quiet):
    match = start(ada, ben, clock=BANK | {"turn_seconds": turn})
    wait(quiet - 1)
    assert ada.inbox("reminder") == []
    wait(1)
    day = "Sunday 03 January, 09:30" if turn == DAY else "Saturday 02 January, 09:31"
    assert f"Move by {day}" in ada.inbox("reminder")[0]["text"]
    ben.do("nudge", match).ok()
    assert f"Move by {day}" in ada.inbox("nudge")[0]["text"]


def test_so_do_lists(now, ada, ben):
    banked = start(ada, ben, clock={"turn_seconds": HOUR, "bank_seconds": 2 * DAY})
    plain = start(ada, ben)
    listed = ada.get("/matches?my_turn=true").ok()["results"]
    assert [each["id"] for each in listed] == [plain["id"], banked["id"]]


@pytest.mark.parametrize("stop", [by_pause, by_vacation])
def test_a_stop_neither_drains_nor_refills_it(now, ada, ben, stop):
    match = start(ada, ben, clock=BANK)
    now.shift(DAY + HOUR)
    for left in (23, 22):
        stop(now, match, ada, ben, 3 * DAY)
        assert banks(ada, match) == [left * HOUR, DAY]
        assert (until_bank(ada, match), seconds_left(ada, match)) == (0, left * HOUR)
        now.shift(HOUR)


def test_nor_does_a_move_on_vacation(now, ada, ben):
    match = start(ada, ben, clock=BANK)
    now.shift(DAY + HOUR)
    away(ada, 9 * DAY).ok()
    now.shift(5 * DAY)
    assert until_bank(ada, match) is None
    assert column(ada.move(match, "borrow"), "bank_seconds") == [23 * HOUR, DAY]


def test_time_to_come_back_and_a_gift_are_used_first(now, ada, ben):
    match = start(ada, ben, clock=BANK)
    now.shift(2 * DAY - HOUR)
    by_pause(now, match, ada, ben, DAY)
    assert (banks(ada, match)[0], until_bank(ada, match)) == (HOUR, 11 * HOUR)
    now.shift(11.5 * HOUR)
    give(ben, match, DAY)
    assert (banks(ada, match)[0], until_bank(ada, match)) == (HOUR / 2, DAY)


def test_the_largest_bank_leaves_room_for_a_gift(now, ada, ben):
    match = start(ada, ben, clock={"turn_seconds": 30 * DAY, "bank_seconds": 30 * DAY})
    give(ben, match, 30 * DAY)
    assert seconds_left(ada, match) == 90 * DAY


def test_quiet_hours_move_the_deadline_and_their_loan_costs_no_reserve(now, ada, ben):
    ada.prefer(quiet_hours=NIGHT).ok()
    match = start(ada, ben, clock={"turn_seconds": HOUR, "bank_seconds": DAY})
    by_vacation(now, match, ada, ben, 13 * HOUR)
    assert deadline(ada, match) == "2027-01-03T08:00:00Z"
    now.shift(until_bank(ada, match) + HOUR)
    away(ada, DAY).ok()
    assert banks(ada, match)[0] == ada.see(match)["waiting_on"][0]["seconds_left"] == 23 * HOUR


@pytest.mark.parametrize("seconds", [60, 5 * HOUR, 3 * DAY])
@pytest.mark.parametrize("first", ["a sweep", "the move", "a gift"])
def test_an_outage_drains_nothing(now, wait, settings, ada, ben, seconds, first):
    match = start(ada, ben, clock=BANK)
    now.shift(DAY + HOUR)
    settings.TURNPOST_SHORTEST_OUTAGE_SECONDS, settings.TURNPOST_OUTAGE_SECONDS = 15, 120
    outages.note_sweep()
    now.shift(seconds)
    if first == "a sweep":
        wait(0)
        assert seconds_left(ada, match) == 23 * HOUR
    elif first == "a gift":
        give(ben, match, HOUR)
    assert column(ada.move(match, "borrow"), "bank_seconds") == [23 * HOUR, DAY]


def test_a_rebuild_gives_a_fresh_turn_and_no_fresh_reserve(now, boss, ada, ben):  # noqa: F811
    match = start(ada, ben, clock=BANK)
    now.shift(DAY + HOUR)
    assert "23 hours in the bank" in boss.see(match)
    Match.objects.update(snapshot={})
    assert "has been rebuilt" in boss.act("verify", match)
    assert (banks(ada, match), until_bank(ada, match)) == ([23 * HOUR, DAY], DAY)


def test_staff_create_a_match_with_one(boss, ada, ben):  # noqa: F811
    form = {"game": MANIACS, "players": "ada,ben", "bots": 0, "turn_time": 2, "on_timeout": "bot"}
    boss.confirm("games/match/add/", bank=1.5, **form)
    assert "Time bank 1 hour 30 minutes" in boss.see({"id": Match.objects.get().id})


def test_a_rematch_has_a_full_one_and_the_export_has_what_was_left(now, ada, ben):
    match = start(ada, ben, clock=BANK)
    now.shift(DAY + HOUR)
    ben.do("resign", match).ok()
    [exported] = ada.get("/me/export").ok()["matches"]
    assert column(exported["match"], "bank_seconds") == [23 * HOUR, DAY]
    again = ada.do("rematch", match).json
    assert (again["clock"]["bank_seconds"], column(again, "bank_seconds")) == (DAY, [DAY])


def test_quick_match_keeps_banks_apart(now, ada, ben, cleo):
    def find(player, clock):
        body = {"game": MANIACS, "seat_count": 2, "clock": clock}
        return player.post("/matches/quick", body).json["id"]

    assert find(ada, BANK) != find(ben, {})
    assert find(cleo, BANK) == str(Match.objects.get(bank_seconds=DAY, status="active").id)


def test_a_webhook_hears_of_both_moments(now, ada, ben):
    Webhook.objects.create(url="http://127.0.0.1:9/", events=["turn.started"])
    start(ada, ben, clock=BANK)
    data = WebhookDelivery.objects.get().data
    assert (data["bank_from"], data["deadline"]) == ("2027-01-02T09:30:00Z", "2027-01-03T09:30:00Z")
