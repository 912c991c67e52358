"""Nobody is left waiting with people who have gone, or apart from somebody else who waits."""

from functools import partial

import pytest

from games.lobby import pairing
from tests.games.clocks.test_clocks import away
from tests.games.lobby.test_finding import PUBLIC, names, quick
from tests.support.api import DAY, start
from tests.support.threads import together

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("how", ["signed out", "unseen", "away", "timed out"])
@pytest.mark.parametrize("is_host", [True, False])
def test_a_lobby_is_not_offered_while_somebody_in_it_is_absent(
    now, wait, anyone, ada, ben, cleo, how, is_host
):
    first, second = (ada, ben) if is_host else (ben, ada)
    start(ada, ben, clock={"turn_seconds": 60}) if how == "timed out" else None
    lobby = first.create(seat_count=4, **PUBLIC, bots=1)
    second.join(lobby).ok()
    assert len(cleo.list("/matches/open")) == 1
    if how == "signed out":
        ada.post("/auth/logout").ok(204)
    elif how == "unseen":
        now.shift(3 * DAY + 1)
    elif how == "away":
        away(ada, 30 * DAY).ok()
    else:
        wait(60)
    ben.get("/me").ok()
    assert cleo.list("/matches/open") == []
    assert names(quick(cleo, seat_count=4).ok()) == ["cleo"]

    ada = anyone.signed_in(anyone.log_in("ada").ok()) if how == "signed out" else ada
    ada.delete("/me/vacation").ok(204)
    assert lobby["id"] in [match["id"] for match in cleo.list("/matches/open")]


def test_two_who_wait_apart_meet(ada, ben):
    hers, his = (player.create(**PUBLIC) for player in (ada, ben))
    match = quick(ben, key="k").ok()
    assert (match["id"], match["status"], match["successor"]) == (hers["id"], "active", None)
    left = ben.see(his)
    assert (left["status"], left["successor"], left["seats"]) == ("aborted", hers["id"], [])
    assert quick(ben, key="k").ok()["id"] == hers["id"]


def test_nobody_is_taken_from_an_invitation_or_to_their_own_other_lobby(ada, ben, cleo):
    first, _ = (ada.create(**PUBLIC) for _ in range(2))
    assert quick(ada).ok()["id"] == first["id"]
    ada.create(seat_count=3, **PUBLIC)
    his = ben.create(seat_count=3, **PUBLIC, invite=["cleo"])
    assert quick(ben, seat_count=3).ok()["id"] == his["id"]


def test_whoever_waits_with_the_absent_moves_on_by_asking_again(now, ada, ben, cleo):
    lobby = quick(ada, seat_count=3).ok()
    quick(ben, seat_count=3).ok()
    now.shift(4 * DAY)
    assert names(quick(ben, seat_count=3).ok()) == ["ben"]
    assert names(quick(cleo, seat_count=3).ok()) == ["ben", "cleo"]
    assert (names(ada.see(lobby)), ada.see(lobby)["successor"]) == (["ada"], None)


@pytest.mark.django_db(transaction=True)
def test_waiters_who_all_ask_while_others_join_and_leave_deadlock_nothing(anyone):
    guests = [anyone.guest() for _ in range(8)]
    lobbies = [guest.create(**PUBLIC) for guest in guests]
    asks = [partial(quick, guest) for guest in guests]
    leaves = [
        partial(guest.do, "leave", own) for guest, own in zip(guests[:2], lobbies, strict=False)
    ]
    joins = [partial(guests[2].do, "join", lobby) for lobby in lobbies[3:5]]
    answers = together(*asks, *leaves, *joins)
    assert [answer.status for answer in answers[:8]] == [200] * 8
    assert {answer.status for answer in answers[8:]} <= {200, 204, 409}


@pytest.mark.parametrize(
    "own", [{"clock": {"turn_seconds": 7 * DAY}}, {"options": {"turns_each": 5}}]
)
def test_nobody_is_moved_to_a_lobby_with_other_settings(ada, ben, own):
    quick(ben).ok()
    lobby = ada.create(**PUBLIC, **own)
    assert quick(ada, **own).ok() == lobby


def test_a_host_with_company_keeps_the_lobby(now, ada, ben, cleo):
    lobby = ada.create(seat_count=4, **PUBLIC)
    for player in (ben, cleo):
        player.join(lobby).ok()
    away(ben, DAY).ok()
    assert names(quick(ada, seat_count=4).ok()) == ["ada", "ben", "cleo"]


def test_a_seat_that_is_held_for_the_absent_counts_too(ada, ben, cleo):
    ada.create(seat_count=3, **PUBLIC, invite=["ben"])
    ben.post("/auth/logout").ok(204)
    assert names(quick(cleo, seat_count=3).ok()) == ["cleo"]


def test_a_lobby_is_found_behind_many_that_are_not_offered(
    now, monkeypatch, settings, ada, ben, cleo
):
    settings.TURNPOST_LIMITS = {"public_lobbies": 20}
    monkeypatch.setattr(pairing, "LOBBIES_TRIED", 1)
    hosts = [ada] * 5 + [ben] + [ada] * 5 + [ben] + [ada] * 5
    lobbies = []
    for host in hosts:
        now.shift(1)
        lobbies.append(host.create(**PUBLIC)["id"])
    away(ada, 30 * DAY).ok()

    first = cleo.get("/matches/open?limit=1").ok()
    second = cleo.get(first["next"].partition("/api/v1")[2]).ok()
    shown = [[match["id"] for match in page["results"]] for page in (first, second)]
    assert (shown, second["next"]) == ([[lobbies[11]], [lobbies[5]]], None)
    assert quick(cleo).ok()["id"] == lobbies[5]
