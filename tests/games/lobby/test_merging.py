"""Lobbies on the same terms become one, unless somebody in them must be kept apart."""

from collections import Counter
from functools import partial

import pytest

from accounts.models import User
from games.lobby import join_codes, merging
from games.matches import walking_out
from games.models import Match, Seat
from tests.games.clocks.test_clocks import away
from tests.games.lobby.test_finding import PUBLIC, names, quick
from tests.support.api import DAY, start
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


def test_a_shared_code_follows_its_lobby(table, wait, client, anyone, ada, ben, cleo, dan):
    first, own = table(ada, seat_count=5), table(ben, seat_count=5)
    wait(1)
    last = table(cleo, seat_count=5)
    Match.objects.filter(id=last["id"]).update(merge_tried_at=last["created_at"])
    Match.objects.filter(id=first["id"]).update(merge_tried_at=None)
    wait(1)
    assert names(cleo.see(last)) == ["cleo", "ada", "ben"]

    code = own["join_code"]
    preview = anyone.get(f"/join_codes/{code.lower()}").ok()
    assert (preview["code"], preview["status"], preview["free_seats"]) == (code, "open", 2)
    page = client.get(f"/join/{code}").content.decode()
    assert ("2 of 5 seats are free" in page, code in page) == (True, True)
    assert last["join_code"] not in page
    for _ in range(2):
        joined = dan.join(own).ok()
        assert (joined["id"], len(joined["seats"])) == (last["id"], 4)


def test_joining_twice_does_no_harm_across_a_merge(table, wait, ada, ben, cleo, dan):
    older, newer = table(ada), table(ben)
    cleo.do("join", newer).ok()
    wait(1)
    assert cleo.do("join", newer).ok()["id"] == older["id"]
    dan.do("join", newer).refused(409, "match_not_open")


def test_whoever_was_removed_stays_out_after_a_merge(table, wait, ada, ben, cleo):
    older, newer = table(ada), table(ben, cleo)
    ben.delete(f"/matches/{newer['id']}/players/{cleo.id}").ok()
    wait(1)
    cleo.do("join", older).refused(403, "forbidden")
    cleo.join(newer).refused(403, "forbidden")
    assert names(quick(cleo, seat_count=4).ok()) == ["cleo"]
    wait(1)
    assert names(ben.see(older)) == ["ada", "ben"]


def test_an_account_that_closes_meanwhile_signs_nobody_else_out(table, ada, ben, cleo):
    _, own = table(ada), table(ben, cleo)
    User.objects.filter(id=cleo.id).update(is_active=False)
    assert quick(ben, seat_count=4).ok()["id"] == own["id"]
    merging.merge_due()


def test_somebody_past_the_call_off_limit_is_not_moved(settings, table, ada, ben, cleo):
    settings.TURNPOST_THROTTLE = True
    table(ada, rated=True), (own := table(ben, rated=True))
    for _ in range(walking_out.CALL_OFFS.most + 1):
        ben.do("resign", start(ben, cleo, rated=True, **PUBLIC)).ok()
    assert quick(ben, seat_count=4, rated=True).ok()["id"] == own["id"]
    quick(ben, rated=True).refused(429, "throttled")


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
    seated = Counter(str(id) for id in Seat.objects.values_list("user", flat=True))
    expected = Counter(str(guest.id) for guest in guests[has_left:])
    for guest, lobby, answer in zip(guests[1:8], (lobbies * 2)[1:8], answers[1:8], strict=True):
        first, given = (
            join_codes.after_merging(Match.objects.get(id=each["id"]))
            for each in (lobby, answer.json)
        )
        # Whoever asks just after their match has started is asking for another.
        expected[str(guest.id)] += bool(first.version) and first != given
    assert seated == expected
    assert Match.objects.exclude(successor=None).count() >= 3
