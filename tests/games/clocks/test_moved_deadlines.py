"""Whatever moves a deadline, it keeps its reminders and stays out of quiet hours."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from games.clocks import outages
from tests.games.clocks.test_clocks import NIGHT, away
from tests.support.api import DAY, HOUR, deadline, start

pytestmark = pytest.mark.django_db


def give(player, match, seconds):
    player.post(f"/matches/{match['id']}/give_time", {"seconds": seconds}).ok()


def by_gift(now, match, ada, ben, seconds):
    give(ben, match, seconds)


def by_pause(now, match, ada, ben, seconds):
    for player in (ada, ben):
        player.do("pause", match).ok()
    now.shift(seconds)
    ben.do("resume", match).ok()


def by_own_pause(now, match, ada, ben, seconds):
    by_pause(now, match, ben, ada, seconds)


def by_vacation(now, match, ada, ben, seconds):
    away(ada, seconds + 1).ok()
    now.shift(seconds)
    ada.delete("/me/vacation").ok(204)


def seconds_left(player, match):
    return (datetime.fromisoformat(deadline(player, match)) - timezone.now()).total_seconds()


def test_a_gift_brings_the_reminders_back(wait, ada, ben):
    match = start(ada, ben)
    wait(22 * HOUR)
    give(ben, match, 7 * DAY)
    assert wait(6 * DAY + 14 * HOUR - 1) == []
    assert wait(1) == wait(9.6 * HOUR) == [("ada", "Reminder:")]


@pytest.mark.parametrize("move", [by_gift, by_own_pause, by_vacation])
def test_a_deadline_that_is_past_its_reminders_gets_one_halfway(now, wait, ada, ben, move):
    match = start(ada, ben)
    wait(23 * HOUR)
    move(now, match, ada, ben, 600)
    before, left = len(ada.inbox("reminder")), seconds_left(ada, match)
    wait(left / 2 - 1)
    assert len(ada.inbox("reminder")) == before
    assert ("ada", "Reminder:") in wait(1)
    wait(left / 2 - 1)
    assert (len(ada.inbox("reminder")), ada.see(match)["version"]) == (before + 1, 1)


def test_nobody_gets_a_reminder_who_wants_none(wait, ada, ben):
    ada.prefer(reminders=[]).ok()
    match = start(ada, ben)
    wait(23 * HOUR)
    give(ben, match, 600)
    wait(HOUR)
    assert ada.inbox("reminder") == []


@pytest.mark.parametrize("move", [by_gift, by_pause, by_vacation])
@pytest.mark.parametrize(("hours", "expected"), [(24, "03T08:00"), (11, "02T01:30")])
def test_it_does_not_land_in_quiet_hours(now, ada, ben, move, hours, expected):
    ada.prefer(quiet_hours=NIGHT).ok()
    match = start(ada, ben, clock={"turn_seconds": hours * HOUR})
    move(now, match, ada, ben, (16 if hours == 24 else 5) * HOUR)
    assert deadline(ada, match) == f"2027-01-{expected}:00Z"


def test_nor_after_an_outage(now, wait, settings, ada, ben):
    settings.TURNPOST_OUTAGE_SECONDS = settings.TURNPOST_SHORTEST_OUTAGE_SECONDS = 120
    ada.prefer(quiet_hours=NIGHT).ok()
    match = start(ada, ben)
    outages.note_sweep()
    wait(16 * HOUR)
    assert deadline(ada, match) == "2027-01-03T08:00:00Z"


@pytest.mark.parametrize("move", [by_pause, by_vacation])
def test_stopping_and_starting_gains_no_time(now, ada, ben, move):
    ada.prefer(quiet_hours=NIGHT).ok()
    match = start(ada, ben)
    for _ in range(5):
        move(now, match, ada, ben, 13 * HOUR)
        assert seconds_left(ada, match) == DAY + 9.5 * HOUR
        move(now, match, ada, ben, 11 * HOUR)
        assert seconds_left(ada, match) == DAY


def test_nobody_lives_on_one_night_after_another(now, ada, ben):
    ada.prefer(quiet_hours=NIGHT).ok()
    match = start(ada, ben)
    now.shift(DAY - 60)
    deadlines = []
    for day in (2, 3):
        evening = datetime(2027, 1, day, 22, tzinfo=UTC)
        by_vacation(now, match, ada, ben, (evening - timezone.now()).total_seconds())
        deadlines.append(deadline(ada, match))
        now.shift(seconds_left(ada, match) - 60)
    assert deadlines == ["2027-01-03T08:00:00Z", "2027-01-03T22:01:00Z"]


@pytest.mark.parametrize(("seconds", "expected"), [(0, "09:30:00"), (5, "09:30:05")])
def test_a_moments_vacation_buys_no_night(now, ada, ben, seconds, expected):
    match = start(ada, ben)
    now.shift(DAY - 60)
    ada.prefer(quiet_hours={"start": "09:30", "end": "21:30"}).ok()
    by_vacation(now, match, ada, ben, seconds)
    assert deadline(ada, match) == f"2027-01-02T{expected}Z"


def test_taking_a_loan_back_leaves_time_to_move(now, ada, ben):
    ada.prefer(quiet_hours=NIGHT).ok()
    match = start(ada, ben)
    by_vacation(now, match, ada, ben, 13 * HOUR)
    now.shift(DAY - 5)
    by_own_pause(now, match, ada, ben, 13 * HOUR)
    assert seconds_left(ada, match) == HOUR
