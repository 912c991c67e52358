"""A vacation stalls no stranger, and no rated match, before the deal."""

import pytest

from tests.games.clocks.test_clocks import away
from tests.games.lobby.test_finding import PUBLIC, ended, names, quick
from tests.support.api import DAY, MANIACS

pytestmark = pytest.mark.django_db

RATED = {"rated": True, "seating": "random"}


def test_no_way_into_a_public_or_rated_match_is_open_on_vacation(now, ada, ben):
    played = ended(ada, ben, visibility="public")
    public, rated = quick(ada, rated=True).ok(), ada.create(**RATED, invite=["ben"])
    away(ben, 29 * DAY).ok()
    for answer in (
        quick(ben, rated=True),
        ben.do("join", public),
        ben.join(public),
        ben.do("join", rated),
        ben.do("rematch", played),
        ben.post("/matches", {"game": MANIACS, "seat_count": 2} | PUBLIC),
    ):
        answer.refused(403, "forbidden")
        assert "vacation" in answer.json["detail"]
    assert ben.join(ada.create()).ok()["status"] == "active", "friends may wait if they like"
    ben.delete("/me/vacation").ok(204)
    assert quick(ben, rated=True).ok()["id"] == public["id"]


def test_a_vacation_frees_a_seat_only_where_others_wait(wait, ada, ben, cleo):
    shared, alone = quick(ada, seat_count=3).ok(), quick(ada).ok()
    quick(ben, seat_count=3).ok()
    away(ada, 29 * DAY).ok()
    cleo.join(shared).refused(409, "match_not_open")
    wait(1)
    assert (names(ada.see(shared)), names(ada.see(alone))) == (["ben"], ["ada"])
    [notice] = ada.inbox("removed")
    assert (notice["match"], notice["message"]) == (shared["id"], "removed_for_vacation")
    assert names(quick(cleo, seat_count=3).ok()) == ["ben", "cleo"]


def test_a_rated_lobby_starts_only_when_everybody_is_back(now, ada, ben):
    lobby = ada.create(seat_count=3, **RATED)
    ben.join(lobby).ok()
    away(ben, DAY).ok()
    ada.do("start", lobby).refused(409, "match_not_open")
    ben.delete("/me/vacation").ok(204)
    assert ada.do("start", lobby).ok()["status"] == "active"
