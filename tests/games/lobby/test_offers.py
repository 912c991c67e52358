"""The list, quick match and joining by id agree on which lobbies are on offer."""

import pytest

from tests.games.lobby.test_finding import PUBLIC, ended, names, quick
from tests.support.api import DAY, HOUR, MANIACS

pytestmark = pytest.mark.django_db


def listed(player):
    return [match["id"] for match in player.list("/matches/open")]


@pytest.mark.parametrize(
    ("turn", "limit"), [(60, HOUR + 60), (DAY, DAY + HOUR), (7 * DAY, 3 * DAY)]
)
def test_a_host_must_have_been_seen_within_the_lobbys_clock(now, ada, ben, cleo, turn, limit):
    terms = {"seat_count": 3, "clock": {"turn_seconds": turn}}
    lobby = ada.create(**PUBLIC, **terms)
    now.shift(limit - 1)
    assert listed(ben) == [lobby["id"]]
    now.shift(2)
    assert listed(ben) == []
    ben.do("join", lobby).refused(409, "match_not_open")
    assert names(quick(ben, **terms).ok()) == ["ben"]
    assert names(cleo.join(lobby).ok()) == ["ada", "cleo"], "the code still works"


def test_a_rematch_is_joined_by_id_only_by_its_players(ada, ben, cleo):
    again = ada.do("rematch", ended(ada, ben, visibility="public")).ok(201)
    ben.do("decline", again).ok(204)
    cleo.do("join", again).refused(409, "match_not_open")
    assert ben.do("join", again).ok()["status"] == "active"


@pytest.fixture
def two_each(settings):
    settings.TURNPOST_THROTTLE, settings.TURNPOST_LIMITS = True, {"public_lobbies": 2}


def test_a_host_has_only_so_many_public_lobbies(two_each, ada, ben):
    played = ended(ada, ben, visibility="public")
    first, _ = (ada.create(**PUBLIC) for _ in range(2))
    ada.post("/matches", {"game": MANIACS, "seat_count": 2} | PUBLIC).refused(409, "quota_exceeded")
    quick(ada, seat_count=3).refused(409, "quota_exceeded")

    ada.create()
    ada.create(**PUBLIC, bots=1)
    ada.do("rematch", played).ok(201)
    his = quick(ben, seat_count=4).ok()
    assert quick(ada, seat_count=4).ok()["id"] == his["id"]
    ada.do("leave", first).ok(204)
    ada.create(**PUBLIC)


def test_a_host_over_the_quota_is_offered_only_with_the_oldest(two_each, now, ada, ben, cleo):
    lobbies = []
    for host in (ada, ada, ben):
        now.shift(1)
        lobbies.append(host.create(seat_count=3, **PUBLIC))
    first, second, handed_over = lobbies
    ada.do("join", handed_over).ok()
    ben.do("leave", handed_over).ok(204)
    assert listed(cleo) == [second["id"], first["id"]]
    cleo.do("join", handed_over).refused(409, "match_not_open")
    ada.do("leave", first).ok(204)
    assert listed(cleo) == [handed_over["id"], second["id"]]


def test_lobbies_from_before_the_quota_do_not_fill_the_list(now, settings, ada, ben):
    settings.TURNPOST_THROTTLE = False
    for _ in range(12):
        ada.create(**PUBLIC)
    settings.TURNPOST_THROTTLE = True
    assert len(listed(ben)) == 10
