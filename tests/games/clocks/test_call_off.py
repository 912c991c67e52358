"""A match is called off by anybody at first, and later by everybody."""

import pytest
from django.core.management import call_command

from games.models import Seat
from tests.support.api import DAY, MANIACS, MONKEYS, PASSWORD, column, start, waiting

pytestmark = pytest.mark.django_db

SLOW = {"turn_seconds": 10 * DAY}
PUBLIC = {"visibility": "public"}
RATED = {"rated": True, "seating": "random"}


def everybody_moves(match, *players):
    while not all(column(match := players[0].see(match), "has_moved")):
        asked = match["seats"][waiting(match)[0]]["player"]["id"]
        next(each for each in players if each.id == asked).move(match)
    return match


def under_way(*players, **fields):
    return everybody_moves(start(*players, clock=SLOW, **fields), *players)


def proposals(player):
    return [each["text"] for each in player.inbox("call_off_proposed")]


def take_back(player, match):
    return player.delete(f"/matches/{match['id']}/call_off")


def last_words(player, match):
    last = player.list(f"/matches/{match['id']}/moves?replay=true")[-1]
    return " ".join(frame["text"] for frame in last["replay"])


@pytest.mark.parametrize("game", [MANIACS, MONKEYS])
def test_anybody_calls_off_until_each_person_has_moved(ada, ben, cleo, game):
    match = start(ada, ben, cleo, game=game)
    ada.move(match)
    for _tap in range(2):
        after = cleo.do("call_off", match).ok()
        assert (after["status"], column(after, "rank")) == ("aborted", [None] * 3)
    assert column(after, "has_moved") == [True, False, False]
    assert "called off" in ben.inbox("match_finished")[0]["text"]
    assert last_words(ben, match).startswith("cleo left before everybody had moved.")
    call_command("verify_log")


def test_later_it_takes_everybody(ada, ben, cleo):
    match = under_way(ada, ben, cleo)
    for player in (ada, ada, ben):
        after = player.do("call_off", match).ok()
    assert (after["status"], column(after, "wants_call_off")) == ("active", [True, True, False])
    assert [len(proposals(each)) for each in (ada, ben, cleo)] == [0, 0, 1]
    assert proposals(cleo)[0].startswith("ada proposes to call off")
    after = cleo.do("call_off", match).ok()
    assert (after["status"], column(after, "wants_call_off")) == ("aborted", [False] * 3)
    assert (proposals(cleo), len(ada.inbox("match_finished"))) == ([], 1)
    assert last_words(ada, match).startswith("Everybody agreed to stop.")
    call_command("verify_log")


@pytest.mark.parametrize(
    "how", ["the scheduler", "no scheduler", "a move", "second thoughts", "a block"]
)
def test_consent_lapses(now, wait, ada, ben, how):
    match = under_way(ada, ben)
    asker, other = (ada, ben) if waiting(match) == [0] else (ben, ada)
    asker.do("call_off", match).ok()
    wait(3 * DAY - 1)
    assert (sum(column(ada.see(match), "wants_call_off")), len(proposals(other))) == (1, 1)
    if how == "a move":
        asker.move(match)
    elif how == "second thoughts":
        take_back(asker, match).ok()
    elif how == "a block":
        other.put(f"/me/blocks/{asker.id}").ok(204)
    elif how == "the scheduler":
        wait(1)
    else:
        now.shift(1)
    if how != "no scheduler":
        assert (column(ada.see(match), "wants_call_off"), proposals(other)) == ([False] * 2, [])
    assert other.do("call_off", match).ok()["status"] == "active"


@pytest.mark.parametrize("is_waited_on", [True, False])
def test_it_ends_when_the_last_who_had_not_agreed_leaves(ada, ben, cleo, is_waited_on):
    match = under_way(*(players := [ada, ben, cleo]))
    number = next(n for n in range(3) if (n in waiting(match)) == is_waited_on)
    leaver = players.pop(number)
    for player in players:
        player.do("call_off", match).ok()
    after = leaver.do("resign", match).ok()
    assert (after["status"], column(after, "status")[number]) == ("aborted", "resigned")
    for player in players:
        assert (player.inbox("your_turn"), len(player.inbox("match_finished"))) == ([], 1)


def test_a_proposal_does_not_take_a_win_away(ada, ben):
    match = under_way(ada, ben)
    ada.do("call_off", match).ok()
    after = ben.do("resign", match).ok()
    assert (column(after, "rank"), column(after, "wants_call_off")) == ([1, 2], [False] * 2)
    assert proposals(ben) == []
    ada.do("call_off", match).refused(409, "match_not_active")


def test_somebody_who_left_without_moving_does_not_keep_it_open_to_all(ada, ben, cleo):
    match = start(ada, ben, cleo)
    cleo.do("resign", match).ok()
    while column(match := ada.see(match), "has_moved") != [True, True, False]:
        (ada, ben)[waiting(match)[0]].move(match)
    assert ada.do("call_off", match).ok()["status"] == "active"
    cleo.do("call_off", match).refused(403, "forbidden")


def test_it_works_in_a_pause_and_against_a_bot_but_not_in_a_lobby(ada, ben):
    match = under_way(ada, ben)
    for verb in ("pause", "call_off"):
        for player in (ada, ben):
            after = player.do(verb, match).ok()
    assert (after["status"], after["paused_until"]) == ("aborted", None)
    ada.move(solo := ada.create(bots=1))
    assert ada.do("call_off", solo).ok()["status"] == "aborted"
    ada.do("call_off", ada.create()).refused(409, "match_not_active")


@pytest.mark.parametrize("how", ["resigns", "stays away", "deletes the account"])
def test_leaving_a_rated_match_early_calls_it_off(wait, ada, ben, how):
    match = start(ada, ben, clock={"on_timeout": "forfeit"}, **RATED)
    leaver, other = (ada, ben) if waiting(match) == [ada.see(match)["you"]] else (ben, ada)
    if how == "resigns":
        for _tap in range(2):
            leaver.do("resign", match).ok()
        other.do("resign", match).refused(409, "match_not_active")
    elif how == "stays away":
        wait(DAY)
        assert "time ran out before everybody had moved" in last_words(other, match)
    else:
        leaver.delete("/me", {"password": PASSWORD}).ok(204)
    wait(1)
    after = other.see(match)
    assert (after["status"], after["rating_status"]) == ("aborted", "not_counted")
    call_command("verify_log")


def test_leaving_a_rated_match_later_loses(wait, ada, ben):
    ben.do("resign", match := under_way(ada, ben, **RATED)).ok()
    wait(1)
    after = ben.see(match)
    change = after["seats"][after["you"]]["rating_change"]
    assert (after["rating_status"], change["after"] < change["before"]) == ("counted", True)


def test_resigning_an_unrated_match_always_loses(ada, ben):
    assert column(ben.do("resign", start(ada, ben)).ok(), "rank") == [1, 2]


def test_call_offs_against_strangers_are_limited(now, ada, ben):
    for _match in range(3):
        ben.do("call_off", start(ada, ben, **PUBLIC)).ok()
        now.shift(DAY)
    fourth = start(ada, ben, clock=SLOW, **PUBLIC)
    refusal = ben.do("call_off", fourth)
    refusal.refused(429, "throttled")
    assert (refusal.headers["Retry-After"], ben.see(fourth)["status"]) == (str(4 * DAY), "active")
    assert ben.do("call_off", start(ada, ben)).ok()["status"] == "aborted"
    now.shift(4 * DAY)
    assert ben.do("call_off", fourth).ok()["status"] == "aborted"


def test_resigning_is_no_way_round_the_limit(now, ada, ben):
    for _match in range(4):
        assert ben.do("resign", start(ada, ben, **PUBLIC, **RATED)).ok()["status"] == "aborted"
    lobby = ada.create(**PUBLIC, **RATED)
    ben.do("join", lobby).refused(429, "throttled")
    ben.post("/matches/quick", {"game": MANIACS, "seat_count": 2, "rated": True}).refused(
        429, "throttled"
    )
    assert start(ada, ben, **PUBLIC)["status"] == start(ada, ben, **RATED)["status"] == "active"
    now.shift(7 * DAY)
    assert start(ada, ben, **PUBLIC, **RATED)["status"] == "active"


def test_nor_is_staying_away_until_the_opponent_gives_up(wait, ada, ben):
    matches = [start(ada, ben, **PUBLIC, **RATED) for _ in range(4)]
    for _day in range(2):
        for match in matches:
            if ada.see(match)["legal_actions"]:
                ada.move(match, "capture")
        wait(DAY)
    for match in matches:
        assert ada.do("call_off", match).ok()["status"] == "aborted"
    assert {str(seat.user_id) for seat in Seat.objects.filter(walked_out=True)} == {ben.id}
    ben.do("join", ada.create(**PUBLIC, **RATED)).refused(429, "throttled")


def test_nor_is_joining_many_before_leaving_any(now, ada, ben):
    for match in [start(ada, ben, **PUBLIC, **RATED) for _ in range(10)]:
        ben.do("resign", match).ok()
    now.shift(21 * DAY - 1)
    refusal = ben.do("join", lobby := ada.create(**PUBLIC, **RATED))
    refusal.refused(429, "throttled")
    assert refusal.headers["Retry-After"] == "1"
    now.shift(1)
    assert ben.do("join", lobby).ok()["status"] == "active"


@pytest.mark.parametrize("opponent", ["a friend", "timed out", "on vacation"])
def test_some_call_offs_are_free(wait, ada, ben, opponent):
    match = start(ada, ben, **PUBLIC)
    if opponent == "a friend":
        ada.befriend(ben)
    elif opponent == "timed out":
        wait(DAY)
    else:
        ada.put("/me/vacation", {"until": "2027-01-10T00:00:00Z"}).ok()
    assert ben.do("call_off", match).ok()["status"] == "aborted"
    assert not Seat.objects.filter(walked_out=True).exists()
