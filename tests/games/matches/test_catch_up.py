"""A vacation or a deletion reaches its matches one at a time, and is finished after a kill."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import User
from accounts.notifications.models import Notice
from games.clocks import vacation
from games.matches import catch_up
from games.matches.locking import lock
from games.models import CatchUp, JournalEntry, Seat, Vacation
from games.players import deletion, leaving
from games.scheduler import health, sweeps
from tests.support.api import DAY, PASSWORD, column, deadline, start
from tests.support.threads import together

pytestmark = pytest.mark.django_db


class Killed(BaseException):
    pass


@pytest.fixture
def kill_after(monkeypatch):
    """Runs a call, which dies as it comes to one more match than this."""

    def kill_after(count, call):
        left = iter(range(count))

        def dying(match_id):
            if next(left, None) is None:
                raise Killed
            return lock(match_id)

        with monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(catch_up, "lock", dying)
            call()

    return kill_after


def go_away(player):
    return vacation.begin(user_id=player.id, until=timezone.now() + timedelta(days=5))


def test_a_vacation_is_finished_by_the_scheduler(wait, kill_after, ada, ben):
    matches = [start(ada, ben) for _ in range(3)]
    kill_after(1, lambda: go_away(ada))
    assert sum(deadline(ben, match) is None for match in matches) == 1
    wait(20)
    assert [deadline(ben, match) for match in matches] == [None] * 3
    assert not CatchUp.objects.exists()


def test_a_clock_that_the_vacation_has_not_reached_does_not_run_out(now, kill_after, ada, ben):
    match = start(ada, ben)
    kill_after(0, lambda: go_away(ada))
    now.shift(DAY)
    sweeps.sweep_matches(sweeps.process_matches)
    assert (ben.see(match)["version"], deadline(ben, match)) == (1, None)


@pytest.mark.parametrize("is_killed", [True, False])
def test_a_heavy_or_cut_off_deletion_frees_the_name_at_once_and_is_finished_later(
    wait, monkeypatch, kill_after, anyone, ben, is_killed
):
    zelda = anyone.register("zelda")
    matches = [start(ben, zelda) for _ in range(4)]
    ben.do("resign", matches[0]).ok()
    if is_killed:
        kill_after(1, lambda: deletion.erase(zelda.id))
    else:
        monkeypatch.setattr(deletion, "STEPS_BEFORE_THE_ANSWER", 1)
        zelda.delete("/me", {"password": PASSWORD}).ok(204)
    zelda.get("/me").refused(401, "unauthenticated")
    anyone.register("zelda")
    assert [ben.see(match)["status"] for match in matches].count("active") == 2

    wait(20 if is_killed else 0)
    assert [column(ben.see(match), "rank") for match in matches] == [[2, 1]] + [[1, 2]] * 3
    assert "zelda" not in str(ben.inbox())
    assert not Notice.objects.filter(user=zelda.id).exists()
    assert not CatchUp.objects.exists()


@pytest.mark.parametrize("is_reactivated", [False, True])
def test_staffs_reason_outlives_a_kill(wait, ada, ben, cleo, is_reactivated):
    match = start(ada, ben)
    deletion.begin_deactivation(ada.id, staff=User.objects.get(id=cleo.id), reason="Spam.")
    User.objects.filter(id=ada.id).update(is_active=is_reactivated)
    wait(20)
    noted = list(JournalEntry.objects.values_list("actor__username", "reason"))
    expected = ("system", []) if is_reactivated else ("staff", [("cleo", "Spam.")])
    assert (ben.log(match)[-1]["by"], noted) == expected


def test_a_match_that_fails_holds_up_no_other(wait, monkeypatch, ada, ben):
    matches, real = [start(ada, ben) for _ in range(3)], vacation.stop_or_start_clocks
    with monkeypatch.context() as patch:
        patch.setattr(
            vacation,
            "stop_or_start_clocks",
            lambda locked: 1 / 0 if str(locked.match.id) == matches[0]["id"] else real(locked),
        )
        go_away(ada)
    assert [deadline(ben, match) is None for match in matches] == [False, True, True]
    wait(20)
    assert deadline(ben, matches[0]) is None


def test_nor_the_rest_of_an_erasure(wait, monkeypatch, anyone, ben):
    zelda = anyone.register("zelda")
    over, failing = (start(ben, zelda) for _ in range(2))
    ben.do("resign", over).ok()
    with monkeypatch.context() as patch:
        patch.setattr(leaving, "give_up_seat", lambda *_, **__: 1 / 0)
        zelda.delete("/me", {"password": PASSWORD}).ok(204)
        assert "zelda" not in str(ben.inbox())
        assert not Notice.objects.filter(user=zelda.id).exists()
        wait(20)
        assert health.failing_catch_ups(timezone.now()).count() == 1
    wait(1800)
    assert (ben.see(failing)["status"], CatchUp.objects.count()) == ("finished", 0)


@pytest.mark.parametrize("is_failing", [False, True])
def test_finished_matches_hold_up_no_other_part_of_an_erasure(
    wait, monkeypatch, ada, ben, is_failing
):
    for _ in range(3):
        ben.do("resign", start(ada, ben)).ok()
    Seat.objects.filter(user=ada.id).update(is_muted=True)
    go_away(ada)
    with monkeypatch.context() as patch:
        if is_failing:
            patch.setattr(deletion, "_blank", lambda *_: 1 / 0)
        else:
            patch.setattr(deletion, "STEPS_BEFORE_THE_ANSWER", 2)
        ada.delete("/me", {"password": PASSWORD}).ok(204)
    assert not Notice.objects.filter(user=ada.id).exists()
    assert not Vacation.objects.exists()
    assert Seat.objects.filter(is_muted=True).exists()
    wait(20)
    assert not Seat.objects.filter(is_muted=True).exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("change", [go_away, lambda player: deletion.erase(player.id)])
def test_no_lock_is_held_from_one_match_to_the_next(monkeypatch, ada, ben, change):
    matches, answers = [start(ben, ada) for _ in range(3)], []

    def after_the_opponent(match_id):
        assert not connection.in_atomic_block
        answers.extend(together(*(lambda m=m: ben.do("resume", m).status for m in matches)))
        return lock(match_id)

    monkeypatch.setattr(catch_up, "lock", after_the_opponent)
    change(ada)
    assert len(answers) == 9
    assert set(answers) <= {200, 409}
