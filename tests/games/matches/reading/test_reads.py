import pytest

from games.engine import runner
from games.matches.loading import ByIds
from tests.support.api import MANIACS, MONKEYS, start
from webapi.routing.paging import MAX_PAGE_SIZE

pytestmark = pytest.mark.django_db


def listed(player, query=""):
    ids, route = [], f"/matches?limit=2&{query}"
    while route:
        page = player.get(route).ok()
        ids, route = ids + [match["id"] for match in page["results"]], page["next"]
    return ids


def test_my_matches_are_listed_newest_first_or_by_deadline(now, ada, ben):
    ids = []
    for players, hours in (((ada, ben), 5), ((ben, ada), 1), ((ada, ben), 2), ((ada, ben), 9)):
        now.shift(1)
        ids.append(start(*players, clock={"turn_seconds": hours * 3600})["id"])
    now.shift(1)
    lobby = ada.create()["id"]
    ben.create(visibility="public")

    assert listed(ada) == [lobby, *reversed(ids)]
    assert listed(ada, "status=Open") == [lobby]
    assert listed(ada, "status=finished,aborted") == []
    assert listed(ada, "status=open&status=active") == listed(ada)
    assert listed(ada, f"status={'active,' * 6}open") == listed(ada)
    assert listed(ada, "my_turn=true") == [ids[2], ids[0], ids[3]]
    assert listed(ada, "my_turn=false") == [lobby, ids[1]]
    assert listed(ada, "status=&my_turn=&cursor=") == listed(ada)


@pytest.mark.parametrize("query", ["", "my_turn=true"])
def test_matches_of_one_instant_are_each_listed_once(now, ada, ben, query):
    ids = [start(ada, ben)["id"] for _ in range(5)]
    assert sorted(listed(ada, query)) == sorted(ids)
    filters = f"status=active&game={MANIACS}&opponent={ben.id}"
    assert listed(ada, f"{query}&{filters}") == listed(ada, query)


def test_a_page_of_any_size_is_whole_and_in_order(now, settings, ada, ben):
    settings.TURNPOST_LIMITS = {"public_lobbies": MAX_PAGE_SIZE + 1}
    newest_first = []
    for _ in range(MAX_PAGE_SIZE + 1):
        now.shift(1)
        newest_first.insert(0, ada.create(visibility="public")["id"])

    for limit in (*ByIds.SIZES, min(ByIds.SIZES) + 1):
        for player, route in ((ada, "/matches"), (ben, "/matches/open")):
            page = player.get(f"{route}?limit={limit}").ok()
            assert [match["id"] for match in page["results"]] == newest_first[:limit]
            assert player.list(page["next"])[0]["id"] == newest_first[limit]


def test_a_listed_match_is_the_match_without_its_table(ada, ben):
    match = start(ada, ben)
    del match["view"], match["legal_actions"]
    assert ada.get("/matches").ok() == {"results": [match], "next": None}


@pytest.mark.parametrize(
    "query",
    [
        *("status=done", "status=%00", "my_turn=maybe", "limit=0", "limit=101"),
        *("cursor=x", "cursor=1.2", f"cursor={10**30}.{'0' * 32}", "cursor=%ff"),
    ],
)
def test_a_bad_list_query_names_its_field(ada, query):
    ada.get(f"/matches?{query}").refused(400, "invalid", field=query.split("=")[0])


@pytest.mark.parametrize("after", [-1, "x", 10**30, "%00"])
def test_a_bad_log_query_names_its_field(ada, after):
    route = f"/matches/{ada.create()['id']}/moves?after={after}"
    ada.get(route).refused(400, "invalid", field="after")


@pytest.mark.parametrize("id", ["7", "nonsense", "%00", "%ff", "0" * 33])
def test_a_bad_id_is_not_found(ada, id):
    assert "UUID" in ada.get(f"/matches/{id}").refused(404, "not_found")["detail"]


def test_the_etag_changes_whenever_the_copy_does(now, ada, ben, cleo):
    match = ada.create(seat_count=3)
    route = f"/matches/{match['id']}"
    etag = ada.get(route).headers["ETag"]
    for change in (
        lambda: ben.join(match),
        lambda: ben.do("leave", match),
        lambda: cleo.join(match),
        lambda: cleo.call("PATCH", "/me", {"username": "Cleo"}),
        lambda: ada.do("start", match),
        lambda: ada.move(match),
    ):
        unchanged = ada.get(route, headers={"If-None-Match": etag})
        assert (unchanged.status, unchanged.headers["ETag"]) == (304, etag)
        change()
        changed = ada.get(route, headers={"If-None-Match": etag})
        assert changed.status == 200
        etag = changed.headers["ETag"]
    assert cleo.get(route, headers={"If-None-Match": etag}).status == 200
    assert ben.get(route, headers={"If-None-Match": "*"}).status == 404
    assert "private" in changed.headers["Cache-Control"]
    assert "private" in unchanged.headers["Cache-Control"]


def test_an_unchanged_match_runs_no_rules(ada, ben, monkeypatch):
    route = f"/matches/{start(ada, ben)['id']}"
    etag = ada.get(route).headers["ETag"]
    monkeypatch.delattr(runner, "view")
    assert ada.get(route, headers={"If-None-Match": f'"other", W/{etag}'}).status == 304


def test_your_matches_of_one_game_or_with_one_opponent(ada, ben, cleo):
    first, second, third = start(ada, ben), start(ben, ada, game=MONKEYS), start(ada, cleo, ben)
    start(ben, cleo, visibility="public")

    def found(query):
        return {match["id"] for match in ada.list(f"/matches?{query}")}

    assert found(f"game=%20{MONKEYS.upper()}") == {second["id"]}
    assert found(f"opponent={cleo.id.upper()}") == {third["id"]}
    assert found(f"opponent={ben.id}&game={first['game']}") == {first["id"], third["id"]}
    assert found(f"opponent={ada.id}") == set()
    ada.get("/matches?game=chess").refused(400, "invalid", field="game")
    ada.get("/matches?opponent=ben").refused(400, "invalid", field="opponent")
