import random
from functools import partial

import pytest
from django.utils import timezone

from games.clocks import consent
from games.lobby import seating, starting
from games.matches import auto_moves, seat_clock, walking_out
from tests.stateful import walking
from tests.stateful.tables import Tables

pytestmark = pytest.mark.django_db


@pytest.fixture
def walk(now, monkeypatch, settings):
    settings.TURNPOST_THROTTLE = False
    morning = timezone.now()

    def new_walk():
        """Every walk starts alike, so that a failing one can be played again."""
        luck = random.Random(0)
        monkeypatch.setattr(seating.secrets, "SystemRandom", lambda: luck)
        monkeypatch.setattr(starting, "token_bytes", luck.randbytes)
        monkeypatch.setattr(auto_moves, "choice", luck.choice)
        now.move_to(morning)
        return Tables(now)

    return partial(walking.run, new_walk)


def test_a_short_walk(walk):
    walk(walks=2, steps=12)


@pytest.mark.slow
def test_a_long_walk(walk):
    walk(walks=25, steps=30)


def let_a_stop_cost_time(monkeypatch):
    def stop(locked, seat, *, left, stop=seat_clock._stop):
        stop(locked, seat, left=left / 2)
        seat.stopped_deadline = None

    monkeypatch.setattr(seat_clock, "_stop", stop)


def refill_the_bank_at_each_turn(monkeypatch):
    def reset(locked, seat, reset=seat_clock.reset):
        if seat.bank_spent and seat.since is not None:
            seat.bank_spent, seat.bank_from = 0, None
        reset(locked, seat)

    monkeypatch.setattr(seat_clock, "reset", reset)


def let_leaving_at_once_lose(monkeypatch):
    monkeypatch.setattr(walking_out, "in_place_of", lambda match, move: move)


def let_one_player_call_off_at_any_time(monkeypatch):
    monkeypatch.setattr(type(consent.TO_CALL_OFF), "missing", lambda self, match: [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("undo", "finding"),
    [
        (let_a_stop_cost_time, "an early timeout"),
        (refill_the_bank_at_each_turn, "a bank that grew"),
        (let_leaving_at_once_lose, "an unplayed match"),
        (let_one_player_call_off_at_any_time, "a call-off with no consent"),
    ],
)
def test_the_walk_finds_a_fix_that_is_undone(walk, monkeypatch, undo, finding):
    undo(monkeypatch)
    with pytest.raises(AssertionError, match=finding):
        walk(walks=40, steps=25)  # It stops at the first finding.
