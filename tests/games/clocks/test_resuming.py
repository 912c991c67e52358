"""Whoever did not end a pause has time to come back, and no deadline ever comes earlier."""

import pytest

from tests.games.clocks.test_clocks import NIGHT, away
from tests.games.clocks.test_moved_deadlines import by_pause, by_vacation, give, seconds_left
from tests.support.api import DAY, HOUR, MANIACS, column, deadline, start
from tests.support.packages import uninstalled
from tests.support.staff import boss  # noqa: F401

pytestmark = pytest.mark.django_db


def pause(match, *players):
    for player in players:
        player.do("pause", match).ok()


@pytest.mark.parametrize(
    ("turn", "paused_for", "fair"),
    [
        (DAY, 1, 12 * HOUR),
        (DAY, 20 * DAY, 12 * HOUR),
        (7 * DAY, 1, DAY),
        (120, 1, HOUR),
        (120, 3 * HOUR, 3 * HOUR),
        (120, 20 * DAY, 12 * HOUR),
    ],
)
def test_an_opponent_cannot_resume_and_win(now, wait, ada, ben, turn, paused_for, fair):
    match = start(ada, ben, clock={"turn_seconds": turn, "on_timeout": "forfeit"})
    now.shift(turn - 60)
    by_pause(now, match, ada, ben, paused_for)
    assert seconds_left(ada, match) == fair
    wait(fair - 1)
    assert ada.see(match)["status"] == "active"
    wait(1)
    assert column(ada.see(match), "status") == ["forfeited", "playing"]


def test_nor_resume_move_and_win(now, ada, ben):
    match = start(ada, ben, clock={"turn_seconds": 120})
    by_pause(now, match, ben, ada, DAY)
    ada.move(match, "borrow")
    assert seconds_left(ben, match) == 12 * HOUR
    ben.move(match)
    assert seconds_left(ben, match) == 120


@pytest.mark.parametrize(("is_waited_on", "hours"), [(True, 9), (False, 8)])
def test_nor_resume_in_the_night_and_win(now, ada, ben, is_waited_on, hours):
    ada.prefer(quiet_hours=NIGHT).ok()
    now.shift(13 * HOUR)
    match = start(*((ada, ben) if is_waited_on else (ben, ada)), clock={"turn_seconds": HOUR})
    for _ in range(3):
        by_pause(now, match, ada, ben, HOUR / 2)
    if not is_waited_on:
        ben.move(match, "borrow")
    assert seconds_left(ada, match) == hours * HOUR


def test_a_pause_that_runs_out_leaves_time_too(now, wait, ada, ben):
    match = start(ada, ben)
    now.shift(DAY - 60)
    pause(match, ada, ben)
    wait(30 * DAY)
    assert seconds_left(ada, match) == 12 * HOUR


def test_so_does_every_pause_by_staff(now, boss, ada, ben):  # noqa: F811
    match = start(ada, ben)
    for _ in range(2):
        now.shift(seconds_left(ada, match) - 60)
        boss.act("pause", match)
        boss.act("resume", match)
        assert seconds_left(ada, match) == 12 * HOUR


def test_so_does_a_game_that_comes_back(now, wait, ada, ben):
    match = start(ada, ben)
    with uninstalled(MANIACS):
        wait(DAY - 60)
    wait(DAY)
    assert seconds_left(ada, match) == 12 * HOUR


def test_it_is_kept_through_a_vacation(now, ada, ben):
    match = start(ada, ben)
    now.shift(DAY - 60)
    away(ada, 2 * DAY).ok()
    by_pause(now, match, ada, ben, DAY)
    ada.delete("/me/vacation").ok(204)
    assert seconds_left(ada, match) == 12 * HOUR


def test_whoever_resumes_gains_nothing(now, ada, ben):
    match = start(ada, ben)
    now.shift(DAY - 60)
    by_pause(now, match, ben, ada, DAY)
    assert seconds_left(ada, match) == 60


def test_pausing_again_and_again_gains_nothing(now, ada, ben):
    match, played = start(ada, ben), 0
    for _ in range(5):
        played += (most := seconds_left(ada, match) - 60)
        now.shift(most)
        by_pause(now, match, ada, ben, DAY)
    assert played + seconds_left(ada, match) == DAY + 12 * HOUR


def test_an_early_pause_does_not_use_it_up(now, ada, ben):
    match = start(ada, ben)
    now.shift(12 * HOUR + 60)
    by_pause(now, match, ada, ben, 1)
    now.shift(12 * HOUR - 60)
    by_pause(now, match, ada, ben, 1)
    assert seconds_left(ada, match) == 12 * HOUR


@pytest.mark.parametrize("stop", [by_pause, by_vacation])
def test_new_quiet_hours_and_a_stop_bring_no_deadline_forward(now, ada, ben, stop):
    ada.prefer(quiet_hours=NIGHT).ok()
    match = start(ada, ben)
    by_vacation(now, match, ada, ben, 13 * HOUR)
    shown = deadline(ada, match)
    ada.prefer(quiet_hours=None).ok()
    stop(now, match, ada, ben, 60)
    assert deadline(ada, match) == shown


def test_quiet_hours_do_not_swallow_a_gift_to_a_stopped_clock(now, ada, ben):
    ada.prefer(quiet_hours=NIGHT).ok()
    match = start(ada, ben)
    by_vacation(now, match, ada, ben, 13 * HOUR)
    assert deadline(ada, match) == "2027-01-03T08:00:00Z"
    away(ada, DAY).ok()
    give(ben, match, HOUR)
    ada.delete("/me/vacation").ok(204)
    assert deadline(ada, match) == "2027-01-03T09:00:00Z"


def test_anothers_move_takes_no_time_away(now, ada, ben, cleo):
    match = start(ada, ben, cleo)
    give(ben, match, 7 * DAY)
    shown = deadline(ada, match)
    cleo.do("resign", match).ok()
    assert deadline(ada, match) == shown
