"""Quiet hours, vacations, pauses, gifts of time and nudges."""

from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from tests.support.api import DAY, HOUR, column, deadline, start

pytestmark = pytest.mark.django_db

NIGHT = {"start": "22:00", "end": "7:00"}


def away(player, seconds):
    until = timezone.now() + timedelta(seconds=seconds)
    return player.put("/me/vacation", {"until": until.isoformat()})


@pytest.mark.parametrize(
    ("quiet", "hours", "plain", "moved"),
    [
        (NIGHT, 24, "01-10T20:59", "01-10T20:59"),
        (NIGHT, 24, "01-10T21:00", "01-11T07:00"),
        (NIGHT, 12, "01-11T06:59", "01-11T07:00"),
        (NIGHT, 24, "01-11T07:01", "01-11T07:01"),
        (NIGHT, 11, "01-10T23:00", "01-10T23:00"),
        (NIGHT, 24, "03-27T23:00", "03-28T06:00"),  # The clocks go forward that night,
        (NIGHT, 24, "10-30T20:00", "10-31T07:00"),  # and back on this one.
        ({"start": "22:00", "end": "02:30"}, 24, "03-27T23:00", "03-28T02:00"),  # No 02:30.
        ({"start": "22:00", "end": "02:30"}, 24, "10-30T23:00", "10-31T02:30"),  # Two of them.
        ({"start": "13:00", "end": "23:30"}, 24, "01-10T23:15", "01-10T23:30"),
    ],
)
def test_a_deadline_moves_out_of_quiet_hours(now, ada, ben, quiet, hours, plain, moved):
    ada.prefer(time_zone="europe/paris", quiet_hours=quiet).ok()
    now.move_to(datetime.fromisoformat(f"2027-{plain}Z") - timedelta(hours=hours))
    match = start(ada, ben, clock={"turn_seconds": hours * HOUR})
    ada.prefer(time_zone="Asia/Tokyo").ok()
    assert deadline(ada, match) == f"2027-{moved}:00Z"


def test_what_is_still_true_is_sent_when_quiet_hours_end(now, wait, ada, ben):
    ada.prefer(quiet_hours=NIGHT, reminders=[5, 10]).ok()
    now.move_to(datetime(2027, 1, 1, 22, tzinfo=UTC))
    start(ada, ben)
    taken = start(ada, ben)
    for _ in range(8):
        assert wait(HOUR) == []
    ada.move(taken)
    assert [what for name, what in wait(HOUR + 300) if name == "ada"] == ["Your turn"]
    assert wait(5 * HOUR) == [("ada", "Reminder:")]


def test_a_vacation_stops_the_clock_and_ends_by_itself(now, wait, ada, ben, cleo):
    match = start(ada, ben, visibility="public")
    strict = start(ada, ben, clock={"vacation": False, "turn_seconds": 30 * DAY})
    now.shift(HOUR)
    until = away(ada, 10 * DAY).ok()["until"]
    seen = ben.see(match)
    assert (seen["waiting_on"][0]["deadline"], column(seen, "vacation_until")) == (
        None,
        [until, None],
    )
    assert (column(cleo.see(match), "vacation_until"), ada.see(strict)) == ([None, None], strict)
    assert [m["id"] for m in ada.get("/matches?my_turn=true").ok()["results"]] == [
        strict["id"],
        match["id"],
    ]
    ben.do("nudge", match).refused(409, "not_waited_on")
    call_command("verify_log")
    wait(10 * DAY - 1)
    assert (ada.see(match)["version"], ada.inbox("reminder")) == (1, [])
    wait(1)
    assert deadline(ada, match) == "2027-01-12T09:30:00Z"
    assert (len(ada.inbox("vacation_ended")), ada.get("/me/vacation").ok()["until"]) == (1, None)


def test_a_question_put_during_a_vacation_waits_for_its_end(now, ada, ben):
    away(ben, 5 * DAY).ok()
    match = start(ada, ben)
    assert ada.move(match, "borrow")["waiting_on"][0]["seconds_left"] == DAY
    now.shift(2 * DAY)
    for _ in range(2):
        ben.call("DELETE", "/me/vacation").ok(204)
    assert deadline(ben, match) == "2027-01-04T09:30:00Z"
    assert ben.get("/me/vacation").ok() == {"until": None, "seconds_left": 28 * DAY}


def test_the_allowance_is_thirty_days_in_any_year(wait, ada):
    away(ada, 30 * DAY + 1).refused(400, "invalid", field="until")
    away(ada, 20 * DAY).ok()
    assert away(ada, 30 * DAY).ok()["seconds_left"] == 0
    away(ada, 31 * DAY).refused(400, "invalid", field="until")
    for _ in range(2):
        wait(150 * DAY)
        away(ada, 60).refused(400, "invalid", field="until")
    wait(95 * DAY)
    away(ada, 30 * DAY).ok()


@pytest.mark.parametrize(
    "until", ["2020-01-01T00:00:00Z", "2027-01-05", "2027-01-05T00:00", "9999-12-31T23:59-23:00", 5]
)
def test_a_bad_date_is_named(now, ada, until):
    ada.put("/me/vacation", {"until": until}).refused(400, "invalid", field="until")


def test_a_hundred_pauses_neither_add_nor_lose_time(now, ada, ben):
    match, tick = start(ada, ben), timedelta(microseconds=1234567)
    for number in range(100):
        now.shift(tick)
        if number % 2:
            away(ada, DAY).ok()
        else:
            ada.do("pause", match).ok()
            ben.do("pause", match).ok()
        now.shift(HOUR)
        ada.call("DELETE", "/me/vacation") if number % 2 else ben.do("resume", match).ok()
    assert deadline(ada, match) == "2027-01-06T13:30:00Z"


def test_a_pause_needs_every_person_and_any_one_ends_it(wait, ada, ben):
    match = ada.create(seat_count=3, bots=1)
    ben.join(match).ok()
    assert column(ada.do("pause", match).ok(), "wants_pause") == [True, False, False]
    ben.do("resume", match).ok()
    assert ben.do("pause", match).ok()["status"] == "active"
    paused = ada.do("pause", match).ok()
    assert (paused["status"], paused["legal_actions"]) == ("paused", [])
    ada.send(paused, {"type": "defend", "card": 5}).refused(409, "match_not_active")
    assert (wait(20 * DAY), ada.do("pause", match).ok()) == ([], paused)
    assert ada.get("/me/summary").ok()["my_turn"] == 0
    assert ben.do("resume", match).ok()["waiting_on"][0]["deadline"] == "2027-01-22T09:30:00Z"
    assert wait(HOUR) == [("ada", "Your turn")]


def test_the_last_to_disagree_leaves(now, ada, ben, cleo):
    match = start(ada, ben, cleo)
    ben.do("pause", match).ok()
    cleo.do("pause", match).ok()
    assert ada.do("resign", match).ok()["status"] == "paused"
    ada.do("resume", match).refused(403, "forbidden")
    assert ben.do("resign", match).ok()["status"] == "finished"
    call_command("verify_log")


def test_time_is_given_to_a_waited_on_opponent(wait, ada, ben):
    match = start(ada, ben)
    route = f"/matches/{match['id']}/give_time"
    for _ in range(2):
        ben.post(route, {"seat": 0, "seconds": HOUR}, headers={"Idempotency-Key": "k"}).ok()
    assert ben.post(route).ok()["waiting_on"][0]["deadline"] == "2027-01-03T10:30:00Z"
    ada.post(route).refused(409, "not_waited_on")
    ada.post(route, {"seat": 0}).refused(400, "invalid", field="seat")
    wait(2 * DAY)
    assert ada.see(match)["version"] == 1
    ben.post(route, {"seconds": 30 * DAY}).ok()
    ben.post(route, {"seconds": 30 * DAY}).refused(400, "invalid", field="seconds")


def test_a_match_allows_one_nudge_in_twelve_hours(now, ada, ben, cleo):
    match = start(ada, ben, cleo)
    ada.do("nudge", match).refused(409, "not_waited_on")
    ben.do("nudge", match).ok()
    now.shift(12 * HOUR - 1)
    answer = cleo.do("nudge", match)
    answer.refused(429, "throttled")
    now.shift(int(answer.headers["Retry-After"]))
    cleo.do("nudge", match).ok()
    assert [text.split()[0] for text in ada.ever_told("nudge")] == ["ben", "cleo"]


def test_a_clock_that_first_runs_after_a_vacation_respects_quiet_hours(now, ada, ben):
    ada.prefer(quiet_hours=NIGHT).ok()
    away(ada, DAY).ok()
    match = start(ada, ben)
    now.shift(14 * HOUR)
    ada.call("DELETE", "/me/vacation").ok(204)
    assert deadline(ada, match) == "2027-01-03T08:00:00Z"


def test_a_held_notice_follows_a_gift_and_the_end_of_quiet_hours(wait, mailoutbox, ada, ben):
    ada.prefer(quiet_hours={"start": "09:00", "end": "20:00"}).ok()
    match = start(ada, ben, clock={"turn_seconds": 4 * HOUR})
    assert wait(2 * HOUR) == []
    ben.post(f"/matches/{match['id']}/give_time", {"seconds": DAY}).ok()
    ada.prefer(quiet_hours=None).ok()
    assert wait(0) == [("ada", "Your turn")]
    assert "Move by Saturday 02 January, 13:30 UTC" in mailoutbox[0].body


def test_nobody_is_told_of_a_timeout_or_a_vacations_end_that_is_behind_them(wait, ada, ben):
    match = start(ada, ben)
    wait(DAY)
    ben.move(match, "borrow")
    ada.move(match)
    away(ben, 10).ok()
    wait(10)
    away(ben, DAY).ok()
    assert wait(600) == []
    assert (len(ada.ever_told("timed_out")), len(ben.ever_told("vacation_ended"))) == (1, 1)


@pytest.mark.parametrize(
    ("typed", "kept", "shown"),
    [
        *(
            (typed, "GMT+05:30", "15:00")
            for typed in ("GMT+05:30", "GMT+0530", " utc +5:30", "+530")
        ),
        *((typed, "GMT-08:00", "01:30") for typed in ("GMT-8", "GMT-08", "GMT\u221208:00")),
        ("GMT+00:00", "GMT+00:00", "09:30"),
        ("gmt+0", "GMT+0", "09:30"),
    ],
)
def test_a_zone_may_be_an_offset(now, ada, ben, typed, kept, shown):
    assert ada.prefer(time_zone=typed).ok()["time_zone"] == kept
    start(ada, ben)
    assert f"02 January, {shown} GMT" in ada.inbox("your_turn")[0]["text"]


@pytest.mark.parametrize("typed", ["GMT+24:00", "GMT+05:60", "GMT+", "5"])
def test_an_offset_that_no_place_has_is_refused(ada, typed):
    ada.prefer(time_zone=typed).refused(400, "invalid", field="time_zone")


def test_every_gift_is_given_once_whatever_came_between(now, ada, ben):
    matches = [start(ada, ben) for _ in range(2)]
    for match in matches:
        for key in "ababa":
            route, headers = f"/matches/{match['id']}/give_time", {"Idempotency-Key": key}
            ben.post(route, {"seconds": HOUR}, headers=headers).ok()
        assert deadline(ada, match) == "2027-01-02T11:30:00Z"
