"""Lobbies on the same terms become one, unless somebody in them must be kept apart."""

from functools import partial

import pytest

from games.lobby import merging
from games.models import Match, Seat
from tests.games.clocks.test_clocks import away
from tests.games.lobby.test_finding import PUBLIC, names, quick
from tests.support.api import DAY
from tests.support.threads import together

pytestmark = pytest.mark.django_db


@pytest.fixture
def dan(anyone):
    return anyone.guest()


@pytest.fixture
def table(now):
    def table(host, *others, seat_count=4, **fields):
        now.shift(1)
        lobby = host.create(seat_count=seat_count, **PUBLIC | fields)
        for player in others:
            player.join(lobby).ok()
        return lobby

    return table


def test_two_half_full_lobbies_become_one_match(table, wait, ada, ben, cleo, dan):
    older, newer = table(ada, ben), table(cleo, dan)
    cleo.put(f"/matches/{newer['id']}/orders", {"defend": "highest"}).ok()
    wait(1)
    left, match = cleo.see(newer), cleo.see(older)
    assert (left["status"], left["successor"], left["seats"]) == ("aborted", older["id"], [])
    assert (match["status"], len(match["seats"])) == ("active", 4)
    assert Seat.objects.get(user=cleo.id).orders["defend"] == "highest"
    for player in (ada, ben, cleo, dan):
        assert [notice["match"] for notice in player.inbox("match_started")] == [older["id"]]


def test_asking_again_merges_at_once_and_tells_the_others(table, ada, ben, cleo):
    older, _ = table(ada), table(ben, cleo)
    assert names(quick(cleo, seat_count=4).ok()) == ["ada", "ben", "cleo"]
    assert [notice["match"] for notice in ben.inbox("lobby_merged")] == [older["id"]]
    assert cleo.inbox("lobby_merged") == []


def test_a_retry_and_a_late_leave_follow_the_seat(table, wait, ada, ben):
    own = quick(ben, key="k", seat_count=4).ok()
    other = table(ada)
    wait(1)
    assert ada.see(other)["successor"] == own["id"]
    ada.do("leave", other).ok(204)
    assert names(ben.see(own)) == ["ben"]

    Match.objects.filter(id=(other := table(ada))["id"]).update(merge_tried_at=other["created_at"])
    wait(1)
    assert quick(ben, key="k", seat_count=4).ok()["id"] == other["id"]


@pytest.mark.parametrize(
    "why", ["clock", "private", "bot", "held", "too many", "block", "removed", "removed there"]
)
def test_lobbies_stay_apart(table, wait, anyone, ada, ben, cleo, dan, why):
    fields = {
        "clock": {"clock": {"max_timeouts": 1}},
        "private": {"visibility": "private"},
        "bot": {"bots": 1},
        "held": {"invite": [str(anyone.guest().id)]},
    }.get(why, {})
    seats = 3 if why == "too many" else 5
    older, newer = table(ada, ben, seat_count=seats), table(cleo, dan, seat_count=seats, **fields)
    if why == "block":
        ben.put(f"/me/blocks/{dan.id}").ok(204)
    if why.startswith("removed"):
        host, lobby, player = (cleo, newer, ben) if why == "removed" else (ada, older, dan)
        player.join(lobby).ok()
        host.delete(f"/matches/{lobby['id']}/players/{player.id}").ok()
    wait(1)
    assert (names(ada.see(older)), len(cleo.see(newer)["seats"])) == (
        ["ada", "ben"],
        3 if why == "bot" else 2,
    )


def test_a_lobby_merges_once_its_host_is_back(table, wait, ada, ben):
    hers, his = table(ada), table(ben)
    away(ada, DAY).ok()
    wait(1)
    assert (names(ada.see(hers)), names(ben.see(his))) == (["ada"], ["ben"])
    ada.delete("/me/vacation").ok(204)
    wait(merging.TRY_AGAIN)
    assert ben.see(his)["successor"] == hers["id"]


def test_a_try_that_finds_nothing_changes_nothing_visible(table, wait, ada):
    lobby = table(ada)
    wait(1)
    assert ada.see(lobby) == lobby


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_sweeps_and_players_at_once_lose_no_seat_and_double_none(anyone):
    guests = [anyone.guest() for _ in range(12)]
    lobbies = [host.create(seat_count=5, **PUBLIC) for host in guests[:6]]
    for guest, lobby in zip(guests[6:], lobbies, strict=True):
        guest.join(lobby).ok()
    answers = together(
        partial(guests[0].do, "leave", lobbies[0]),
        *(partial(quick, guest, seat_count=5) for guest in guests[1:8]),
        merging.merge_due,
        merging.merge_due,
    )
    assert [answer.status for answer in answers[1:8]] == [200] * 7
    has_left = answers[0].status == 204
    assert has_left or answers[0].status == 409  # The match may have started first.
    seated = sorted(str(id) for id in Seat.objects.values_list("user", flat=True))
    assert seated == sorted(str(guest.id) for guest in guests[has_left:])
    assert Match.objects.exclude(successor=None).count() >= 3
