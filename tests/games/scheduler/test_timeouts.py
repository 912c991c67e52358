import pytest
from django.core.management import CommandError, call_command

from games.models import Match, Move, Outage
from games.scheduler import sweeps, timeouts
from tests.support.api import DAY, HOUR, MONKEYS, THROWS, column, deadline, start, waiting

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def mail_at_once(settings):
    settings.TURNPOST_EMAIL_DELAY_SECONDS = 0


def last_move(player, match):
    move = player.log(match)[-1]
    return move["seat"], move["by"], move["action"]["type"]


def test_a_silent_player_is_told_reminded_and_skipped(wait, mailoutbox, ada, ben):
    match = start(ada, ben)
    assert wait(0) == [("ada", "Your turn")]
    assert "Saturday 02 January, 09:30 UTC, or you are skipped" in mailoutbox[0].body
    assert wait(DAY / 2 - 1) == []
    assert wait(1) == [("ada", "Reminder:")]
    assert wait(DAY * 0.4) == [("ada", "Reminder:")]
    assert wait(DAY * 0.1 - 1) == []
    assert ada.see(match) == match

    assert wait(1) == [("ada", "You ran o"), ("ben", "Your turn")]
    after = ada.see(match)
    assert last_move(ada, match) == (0, "clock", "timeout")
    assert after["waiting_on"] == [
        {
            "seat": 1,
            "since": 2,
            "deadline": "2027-01-03T09:30:00Z",
            "seconds_left": None,
            "bank_from": None,
        }
    ]
    assert column(after, "timeouts") == [1, 0]
    ada.send(match, match["legal_actions"][0]).refused(409, "not_your_turn")


def test_nothing_is_sent_about_a_turn_that_was_taken(now, wait, ada, ben):
    match = start(ada, ben)
    now.shift(DAY / 2)
    sweeps.sweep_matches(sweeps.process_matches)
    ada.move(match, "capture")
    assert wait(0) == [("ben", "Your turn")]


def test_a_seat_asked_anew_by_its_own_move_gets_a_new_clock_and_no_mail(wait, ada, ben):
    match = start(ada, ben, options={"triplets_to_win": 3})
    ada.move(match, "borrow")
    assert wait(3600) == [("ben", "Your turn")]
    after = ben.move(match)
    assert after["waiting_on"] == [
        {
            "seat": 1,
            "since": 3,
            "deadline": "2027-01-02T10:30:00Z",
            "seconds_left": None,
            "bank_from": None,
        }
    ]
    assert wait(0) == []


def test_a_late_move_is_taken_until_the_scheduler_acts(now, ada, ben):
    match = start(ada, ben)
    now.shift(DAY * 3)
    assert ada.see(match) == match
    batches = []
    sweeps.sweep_matches(batches.append)
    ada.move(match)
    sweeps.process_matches(batches[0])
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
    assert "or you are out of the match" in warning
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
    wait(DAY)
    assert "called off" in ada.inbox("match_finished")[0]["text"]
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
    assert [name for name, what in wait(DAY) if what == "Your turn"] == ["ada", "ben"]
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
    wait(timeouts.FIRST_RETRY)
    assert row.get().clock_failures == 2

    call_command("verify_log", repair=True)
    wait(0)
    assert (ada.see(broken)["version"], row.get().clock_failures) == (1, 0), "a fresh turn"
    wait(DAY)
    assert (ada.see(broken)["version"], row.get().clock_failures) == (2, 0)


def test_a_backlog_is_handed_out_in_bounded_batches(now, monkeypatch, ada, ben):
    monkeypatch.setattr(sweeps, "BATCH_SIZE", 2)
    for _ in range(5):
        start(ada, ben)
    now.shift(DAY)
    batches = []
    sweeps.sweep_matches(batches.append)
    assert [len(batch) for batch in batches] == [2, 2, 1]


def test_the_health_check_follows_the_heartbeat(now, wait):
    with pytest.raises(CommandError, match="never"):
        call_command("check_scheduler")
    wait(0)
    call_command("check_scheduler")
    now.shift(61)
    with pytest.raises(CommandError, match="61 seconds ago"):
        call_command("check_scheduler")


def test_reminders_fall_where_the_player_chose_and_a_delay_brings_one(wait, ada, ben):
    assert ada.prefer(reminders=[75, 10, 25, 10]).ok()["reminders"] == [10, 25, 75]
    ben.prefer(reminders=[]).ok()
    start(ada, ben)
    counts = []
    for share in (0.09, 0.2, 0.4, 0.1, 0.2):
        wait(DAY * share)
        counts.append(len(ada.ever_told("reminder")))
    assert counts == [0, 1, 1, 2, 2]
    wait(DAY * 0.01)
    wait(DAY * 0.99)
    assert [notice["kind"] for notice in ben.inbox()] == ["match_started", "your_turn"]


def test_an_open_lobby_expires(wait, ada, ben):
    match, started = ada.create(seat_count=3), start(ada, ben, clock={"turn_seconds": 30 * DAY})
    ben.join(match).ok()
    wait(14 * DAY - 1)
    assert ada.see(match)["status"] == "open"
    assert wait(1) == [("ada", "Your lobb"), ("ben", "Your lobb")]
    assert (ada.see(match)["status"], ada.see(started)["version"]) == ("aborted", 1)
    assert [notice["match"] for notice in ben.inbox("lobby_expired")] == [match["id"]]


def test_an_outage_is_given_back_once_before_any_timeout(now, wait, settings, ada, ben):
    settings.TURNPOST_SHORTEST_OUTAGE_SECONDS = 120
    before = start(ada, ben, clock={"turn_seconds": HOUR})
    wait(0)
    wait(120)
    assert deadline(ada, before) == "2027-01-01T10:30:00Z"
    now.shift(HOUR)
    during = start(ada, ben, clock={"turn_seconds": HOUR})
    now.shift(4 * HOUR)
    sweeps.process_matches([before["id"]])  # A task that was queued before the outage.
    wait(0)
    wait(60)
    assert deadline(ada, before) == "2027-01-01T15:30:00Z"
    assert deadline(ada, during) == "2027-01-01T15:32:00Z"
    assert (Move.objects.count(), ada.inbox("reminder")) == (2, [])
    assert Outage.objects.get().settled


def test_a_clock_stopped_during_an_outage_is_not_charged_for_it(now, wait, settings, ada, ben):
    settings.TURNPOST_SHORTEST_OUTAGE_SECONDS = 120
    match = start(ada, ben)
    wait(0)
    now.shift(2 * DAY)
    ada.do("pause", match).ok()
    assert ben.do("pause", match).ok()["waiting_on"][0]["seconds_left"] == DAY
