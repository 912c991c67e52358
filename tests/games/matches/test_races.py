"""Real threads, each on its own connection. SQLite has no row locks, so PostgreSQL is the test."""

from collections import Counter
from functools import partial

import pytest
from django.core.management import call_command

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.models import Notice
from games.matches.locking import lock
from games.models import Match, Move, Seat
from games.scheduler import sweeps
from tests.support.api import MANIACS, PASSWORD, THROWS, start
from tests.support.threads import together

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def the_log_still_verifies(transactional_db):
    yield
    call_command("verify_log")


def outcomes(answers):
    return Counter(answer.json.get("code", answer.status) for answer in answers)


def test_eight_copies_of_one_move_give_one_log_entry(ada, ben):
    match = start(ada, ben)
    answers = together(*[partial(ada.send, match, match["legal_actions"][0])] * 8)
    assert outcomes(answers) == {201: 1, 200: 7}
    assert Move.objects.count() == 2


def test_two_different_moves_give_one_winner(ada, ben):
    match = start(ada, ben, options={"triplets_to_win": 3})
    answers = together(*(partial(ada.send, match, each) for each in match["legal_actions"][:2]))
    assert outcomes(answers) == {201: 1, "not_your_turn": 1}
    [winner] = [answer for answer in answers if answer.status == 201]
    assert ada.log(match)[1:] == winner.json["moves"]


def test_two_seats_moving_at_once_both_count(ada, ben):
    match = start(ada, ben, game=THROWS)
    rock, paper, _ = match["legal_actions"]
    answers = together(partial(ada.send, match, rock), partial(ben.send, match, paper))
    assert sorted(len(answer.ok(201)["moves"]) for answer in answers) == [1, 2]
    assert [seat["rank"] for seat in ada.see(match)["seats"]] == [2, 1]


def test_six_people_racing_for_the_last_seat_seat_one(anyone, ada):
    match = ada.create(seating="random")
    racers = [anyone.register(f"racer{number}") for number in range(6)]
    answers = together(*(partial(racer.join, match) for racer in racers))
    assert outcomes(answers) == {200: 1, "match_not_open": 5}
    assert (Seat.objects.count(), Move.objects.count()) == (2, 1)


def test_parallel_starts_deal_once(ada, ben):
    match = ada.create(seat_count=4)
    ben.join(match).ok()
    answers = together(*[partial(ada.do, "start", match)] * 6)
    assert all(answer.ok() == answers[0].ok() for answer in answers)
    assert (Move.objects.count(), Notice.objects.filter(kind="your_turn").count()) == (1, 1)


def test_a_join_racing_the_hosts_leaving_keeps_a_seated_host(ada, ben, cleo):
    for _ in range(5):
        match = ada.create(seat_count=4)
        ben.join(match).ok()
        _, joined = together(partial(ada.do, "leave", match), partial(cleo.join, match))
        joined.ok()
        after = cleo.see(match)
        assert [seat["player"]["username"] for seat in after["seats"]] == ["ben", "cleo"]
        assert after["host"]["username"] == "ben"


def test_a_move_racing_five_sweeps_gives_one_outcome(now, ada, ben):
    for _ in range(8):
        match = start(ada, ben, options={"triplets_to_win": 3}, clock={"turn_seconds": 60})
        now.shift(60)
        move = partial(ada.send, match, match["legal_actions"][0])
        answer, *_ = together(move, *[partial(sweeps.sweep_matches, sweeps.process_matches)] * 5)
        [logged] = ada.log(match)[1:]
        assert (answer.status, logged["by"]) in ((201, "player"), (409, "clock"))
        ada.do("resign", match).ok()


def test_five_sweeps_remind_once(now, ada, ben):
    start(ada, ben, clock={"turn_seconds": 60})
    now.shift(30)
    together(*[partial(sweeps.sweep_matches, sweeps.process_matches)] * 5)
    assert Notice.objects.filter(kind="reminder").count() == 1


@pytest.mark.needs("postgres")
def test_a_sweep_passes_over_a_locked_match(now, ada, ben):
    held, free = start(ada, ben), start(ada, ben)
    now.shift(86400)
    with lock(held["id"]):
        together(partial(sweeps.sweep_matches, sweeps.process_matches))
    assert (ada.see(held)["version"], ada.see(free)["version"]) == (1, 2)


def test_a_rolled_back_move_sends_nothing(wait, ada, ben, monkeypatch):
    match = start(ada, ben)
    wait(600)
    post, written = outbox.post, []

    def post_and_fail(notices):
        post(notices)
        written.extend(Notice.objects.filter(routed=False))
        raise RuntimeError("The last step failed.")

    monkeypatch.setattr(outbox, "post", post_and_fail)
    ada.send(match, match["legal_actions"][-1]).refused(500, "server_error")
    assert (len(written), wait(600), ben.inbox("your_turn"), Move.objects.count()) == (1, [], [], 1)
    assert ada.see(match) == match


def test_twin_creations_give_one_match(ada):
    form, key = {"game": MANIACS, "seat_count": 2}, {"Idempotency-Key": "k"}
    answers = together(*[partial(ada.post, "/matches", form, headers=key)] * 6)
    assert (outcomes(answers), Match.objects.count()) == ({201: 1, 200: 5}, 1)


def test_twin_sign_ups_give_one_user(anyone):
    forms = [{"username": name, "password": PASSWORD} for name in ("ada", "ADA", "Ada", "ada")]
    answers = together(*(partial(anyone.post, "/auth/register", form) for form in forms))
    assert (outcomes(answers), User.objects.count()) == ({201: 1, "invalid": 3}, 1)


def test_a_vacation_racing_moves_and_joins_stops_every_clock(now, ada, ben):
    matches, lobby = [start(ada, ben) for _ in range(3)], ada.create(options={"first_seat": 1})
    calls = [partial(ada.send, match, match["legal_actions"][-1]) for match in matches]
    calls += [
        partial(ben.join, lobby),
        partial(ben.put, "/me/vacation", {"until": "2027-01-05T00:00Z"}),
    ]
    assert {answer.status for answer in together(*calls)} == {200, 201}
    assert list(Seat.objects.exclude(since=None).values_list("deadline", flat=True)) == [None] * 4
