from uuid import UUID, uuid4

import pytest

from config.server import ranks
from config.server.ranks import Callers, Rank
from games.matches import onlookers
from tests.support.api import Caller, start

MATCH = uuid4()


def request(method="GET", match=MATCH, token="t"):
    return {
        "REQUEST_METHOD": method,
        "PATH_INFO": f"/api/v1/matches/{match}/updates",
        "HTTP_AUTHORIZATION": f"Bearer {token}",
    }


def knowing_a_watcher():
    callers = Callers()
    callers.learn(request(), status=200, only_watches={MATCH: True})
    return callers


def test_a_change_goes_first_only_while_its_token_is_known_to_be_good():
    callers = knowing_a_watcher()
    assert callers.rank(request("POST")) is Rank.CHANGE
    for token in ("another", "", "é"):
        assert callers.rank(request("POST", token=token)) is Rank.ORDINARY
    callers.forget(request())
    assert callers.rank(request("POST")) is Rank.ORDINARY


def test_a_watcher_of_one_match_is_none_of_another():
    callers = knowing_a_watcher()
    for spelling in (MATCH, MATCH.hex.upper(), f"{{{MATCH}}}"):
        assert callers.rank(request(match=spelling)) is Rank.WATCHING
    for other in (uuid4(), "open", "ÿ"):
        assert callers.rank(request(match=other)) is Rank.ORDINARY


def test_a_watcher_who_takes_a_seat_is_one_no_more():
    callers = knowing_a_watcher()
    callers.learn(request("POST"), status=403, only_watches={MATCH: True})
    assert callers.rank(request()) is Rank.WATCHING
    callers.learn(request("POST"), status=200, only_watches={MATCH: True})
    assert callers.rank(request()) is Rank.ORDINARY

    callers = knowing_a_watcher()  # Here they join through another worker.
    callers.learn(request(), status=200, only_watches={MATCH: False})
    assert callers.rank(request()) is Rank.ORDINARY


def test_only_the_latest_tokens_and_matches_are_remembered(monkeypatch):
    monkeypatch.setattr(ranks, "MOST_TOKENS", 2)
    monkeypatch.setattr(ranks, "MOST_WATCHED", 1)
    callers, other = knowing_a_watcher(), uuid4()
    for token in "utv":
        callers.learn(request(token=token), status=200, only_watches={other: True})
    assert callers.rank(request(match=other)) is Rank.WATCHING
    assert callers.rank(request()) is Rank.ORDINARY
    assert callers.rank(request("POST", token="u")) is Rank.ORDINARY


@pytest.mark.django_db
def test_a_stranger_only_watches_but_a_player_or_their_guardian_has_a_part():
    mum, stranger = Caller().register("mum"), Caller().guest()
    kit, kim = mum.add_child("Kit"), mum.add_child("Kim")
    private, public = start(kit, kim), start(mum, Caller().guest(), visibility="public")
    for caller, match, is_watched in [
        (kit, private, False),
        (mum, private, False),
        (mum, public, False),
        (stranger, public, True),
    ]:
        with onlookers.noting() as noted:
            caller.see(match)
        assert noted == {UUID(match["id"]): is_watched}
