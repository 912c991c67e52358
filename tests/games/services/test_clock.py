import pytest
from django.core.management import CommandError, call_command

from accounts.notifications import delivery
from games.models import Match, Move
from games.services import clock
from tests.support.api import MONKEYS, THROWS, start, waiting

pytestmark = pytest.mark.django_db

DAY = 86400


@pytest.fixture
def wait(now, mailoutbox):
    """Let some seconds pass, then sweep twice. Gives who was mailed what."""

    def wait(seconds):
        now.shift(seconds)
        mailoutbox.clear()
        for _ in range(2):
            clock.sweep(clock.attend)
            delivery.sweep(delivery.deliver)
        return sorted((mail.to[0].split("@")[0], mail.subject[:9]) for mail in mailoutbox)

    return wait


def last_move(player, match):
    move = player.log(match)[-1]
    return move["seat"], move["by"], move["action"]["type"]


def column(match, name):
    return [seat[name] for seat in match["seats"]]


def test_a_silent_player_is_told_reminded_once_and_skipped(wait, mailoutbox, ada, ben):
    match = start(ada, ben)
    assert wait(0) == [("ada", "Your turn")]
    assert "Saturday 02 January 2027, 09:30 UTC, or you are skipped" in mailoutbox[0].body
    assert wait(DAY / 2 - 1) == []
    assert wait(1) == [("ada", "Reminder:")]
    assert wait(DAY / 2 - 1) == []
    assert ada.see(match) == match

    assert wait(1) == [("ben", "Your turn")]
    after = ada.see(match)
    assert last_move(ada, match) == (0, "clock", "timeout")
    assert after["waiting_on"] == [{"seat": 1, "since": 2, "deadline": "2027-01-03T09:30:00Z"}]
    assert column(after, "timeouts") == [1, 0]
    ada.send(match, match["legal_actions"][0]).refused(409, "not_your_turn")


def test_nothing_is_sent_about_a_turn_that_was_taken(now, wait, ada, ben):
    match = start(ada, ben)
    now.shift(DAY / 2)
    clock.sweep(clock.attend)
    ada.move(match, "capture")
    assert wait(0) == [("ben", "Your turn")]


def test_a_seat_asked_anew_by_its_own_move_gets_a_new_clock_and_no_mail(wait, ada, ben):
    match = start(ada, ben, options={"triplets_to_win": 3})
    ada.move(match, "borrow")
    assert wait(3600) == [("ben", "Your turn")]
    after = ben.move(match)
    assert after["waiting_on"] == [{"seat": 1, "since": 3, "deadline": "2027-01-02T10:30:00Z"}]
    assert wait(0) == []


def test_a_late_move_is_taken_until_the_scheduler_acts(now, ada, ben):
    match = start(ada, ben)
    now.shift(DAY * 3)
    assert ada.see(match) == match
    batches = []
    clock.sweep(batches.append)
    ada.move(match)
    clock.attend(batches[0])
    assert last_move(ada, match) == (0, "player", "capture")


def test_a_move_resets_the_count_and_the_last_timeout_forfeits(wait, mailoutbox, ada, ben):
    match = start(ada, ben, options={"triplets_to_win": 3}, clock={"max_timeouts": 2})
    wait(DAY)
    ben.move(match, "capture")
    assert column(ada.move(match, "capture"), "timeouts") == [0, 0]
    for _ in range(2):
        ben.move(match, "capture")
        wait(0)
        warning = mailoutbox[0].body
        wait(DAY)
    after = ben.see(match)
    assert "or you forfeit the match" in warning
    assert last_move(ben, match) == (0, "clock", "forfeit")
    assert (column(after, "status"), column(after, "rank")) == (["forfeited", "playing"], [2, 1])


def test_a_strict_clock_forfeits_at_once(wait, ada, ben, cleo):
    match = start(ada, ben, cleo, clock={"on_timeout": "forfeit"})
    wait(DAY)
    after = ada.see(match)
    assert (column(after, "status"), waiting(after)) == (["forfeited", "playing", "playing"], [1])


def test_a_match_that_nobody_plays_is_aborted(wait, ada, ben, cleo):
    match = start(ada, ben, cleo, game=MONKEYS, clock={"max_timeouts": 2})
    for _ in range(4):
        wait(DAY)
    before = ben.see(match)
    assert wait(DAY) == []
    after = ben.see(match)
    actions = [move["action"]["type"] for move in ben.log(match)]
    assert actions == ["start", "timeout", "timeout", "timeout", "forfeit", "abort"]
    assert (after["status"], after["waiting_on"], after["view"]) == ("aborted", [], before["view"])
    assert column(after, "rank") == [None] * 3
    assert after["fairness"]["seed"]
    call_command("verify_log")


def test_two_waited_on_seats_have_a_clock_each(wait, ada, ben):
    match = start(ada, ben, game=THROWS)
    assert wait(0) == [("ada", "Your turn"), ("ben", "Your turn")]
    assert wait(DAY) == [("ada", "Your turn"), ("ben", "Your turn")]
    assert (column(ada.see(match), "timeouts"), Move.objects.count()) == ([1, 1], 3)
    ben.move(match)
    assert wait(DAY / 2) == [("ada", "Reminder:")]


def test_a_match_that_fails_is_put_off_and_blocks_no_other(wait, now, caplog, ada, ben):
    broken = start(ada, ben)
    now.shift(1)
    sound = start(ada, ben)
    row = Match.objects.filter(id=broken["id"])
    row.update(snapshot={})
    wait(DAY)
    assert ada.see(sound)["version"] == 2
    assert row.get().clock_failures == 1
    assert broken["id"] in caplog.text
    wait(clock.FIRST_PUT_OFF)
    assert row.get().clock_failures == 2

    call_command("verify_log", repair=True)
    wait(0)
    assert (ada.see(broken)["version"], row.get().clock_failures) == (2, 0)


def test_a_backlog_is_handed_out_in_bounded_batches(now, monkeypatch, ada, ben):
    monkeypatch.setattr(clock, "BATCH_SIZE", 2)
    for _ in range(5):
        start(ada, ben)
    now.shift(DAY)
    batches = []
    clock.sweep(batches.append)
    assert [len(batch) for batch in batches] == [2, 2, 1]


def test_the_health_check_follows_the_heartbeat(now, wait):
    with pytest.raises(CommandError, match="never"):
        call_command("check_scheduler")
    wait(0)
    call_command("check_scheduler")
    now.shift(61)
    with pytest.raises(CommandError, match="61 seconds ago"):
        call_command("check_scheduler")
