"""The routes that an app's screens use."""

import pytest

from games.engine.chance import Chance
from tests.support.api import HOUR, MANIACS, MONKEYS, THROWS, start, waiting

pytestmark = pytest.mark.django_db


def updates(player, match, after=""):
    return player.get(f"/matches/{match['id']}/updates?after={after}").ok()


@pytest.mark.parametrize("game", [MANIACS, MONKEYS, THROWS])
def test_a_replay_passes_through_each_view_that_the_viewer_had(ada, ben, cleo, game):
    match = start(ada, ben, game=game, visibility="public")
    had = {player: [player.see(match)["view"]] for player in (ada, ben, cleo)}
    for _ in range(6):
        mover = (ada, ben)[waiting(match)[0]]
        seen = mover.see(match)
        move = {"version": seen["version"], "action": seen["legal_actions"][-1]}
        result = mover.post(f"/matches/{match['id']}/moves?replay=true", move).ok(201)
        match = result["match"]
        assert result["moves"][-1]["replay"][-1]["view"] == match["view"]
        for player, views in had.items():
            views.append(player.see(match)["view"])
    for player, views in had.items():
        deal, *moves = (move["replay"] for move in updates(player, match, 0)["moves"])
        assert [frames[-1]["view"] for frames in moves] == views[1:]
        assert game == THROWS or deal[-1]["view"] == views[0]


def test_a_replay_keeps_a_face_down_card_secret(ada, ben):
    match = start(ada, ben)
    ada.move(match, "borrow")
    [frame] = updates(ben, match, 1)["moves"][0]["replay"]
    assert frame["text"].startswith("ada played a card face down")
    assert frame["view"]["borrow"]["card"] is None


def test_updates_begin_after_your_own_last_move(ada, ben):
    match = start(ada, ben)
    ada.move(match, "capture")
    assert [move["number"] for move in updates(ben, match)["moves"]] == [1, 2]
    assert updates(ada, match)["moves"] == updates(ada, match, 99)["moves"] == []
    assert "replay" not in ada.log(match)[0]


def test_the_overview_puts_the_most_urgent_first(now, ada, ben):
    done, slow = start(ada, ben), start(ada, ben)
    fast, theirs = start(ada, ben, clock={"turn_seconds": HOUR}), start(ben, ada)
    invitation = ben.create(invite=["ada"])
    ada.do("resign", done).ok()
    overview = ada.get("/me/overview").ok()
    assert [match["id"] for match in overview["live"]] == [m["id"] for m in (fast, slow, theirs)]
    assert [match["id"] for match in overview["recent"]] == [done["id"]]
    assert overview["invitations"][0]["match"]["id"] == invitation["id"]


def test_the_overview_has_the_same_invitations_as_their_own_list(now, ada, ben, cleo):
    lobbies = []
    for host in (ben, cleo, ben, cleo):
        now.shift(host is ben)  # So some are sent at the same moment.
        lobbies.append(host.create(seat_count=3, invite=["ada"]))
    ada.do("decline", lobbies[0]).ok(204)
    ben.join(lobbies[1]).ok()
    cleo.do("leave", lobbies[1]).ok(204)
    invitations = ada.get("/me/overview").ok()["invitations"]
    assert len(invitations) == 3
    assert invitations == ada.list("/me/invitations")
    assert ben.get("/me/overview").ok()["invitations"] == []


@pytest.mark.parametrize("game", [MANIACS, MONKEYS])
def test_the_first_deal_can_be_recomputed_after_the_end(ada, ben, game):
    [deck] = (each["first_deck"] for each in ada.list("/games") if each["slug"] == game)
    match = start(ada, ben, game=game)
    ada.get(f"/matches/{match['id']}/deal").refused(409, "match_not_over")
    ada.do("resign", match).ok()
    deal = ada.get(f"/matches/{match['id']}/deal").ok()
    assert list(Chance(bytes.fromhex(deal["seed"])).shuffle(deal["shuffle"], deck)) == deal["order"]


def test_links_open_the_client_unless_the_operator_has_an_app(settings, wait, mailoutbox, ada, ben):
    match = ada.create(seat_count=3, invite=["ben"])
    wait(600)
    assert f"http://127.0.0.1:8000/play#/match/{match['id']}" in mailoutbox[0].body
    settings.TURNPOST_MATCH_LINK, settings.TURNPOST_JOIN_LINK = "app://m/{id}", "app://j/{code}"
    assert ada.see(match)["join_url"] == f"app://j/{match['join_code']}"
    match = start(ada, ben)
    wait(600)
    assert f"app://m/{match['id']}" in mailoutbox[0].body
