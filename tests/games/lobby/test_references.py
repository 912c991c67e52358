"""Nothing points a viewer at what they cannot open, or carries over what no longer fits."""

import pytest

from tests.games.lobby.test_finding import ended
from tests.support.api import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("chosen", "expected"), [(None, 1), (2, 2), (3, 3)])
def test_a_rematch_keeps_only_the_options_that_were_chosen(
    anyone, ada, ben, cleo, chosen, expected
):
    dev = anyone.register("dev")
    match = ended(ada, ben, cleo, dev, options={"triplets_to_win": chosen, "turns_each": 7})
    assert match["options"]["triplets_to_win"] == (chosen or 2)
    for player in (cleo, dev):
        player.delete("/me", {"password": PASSWORD}).ok(204)
    ada.do("rematch", match).ok(201)
    options = ben.do("rematch", match).ok()["options"]
    assert (options["triplets_to_win"], options["turns_each"]) == (expected, 7)


def rematches(player, match):
    """As each way of reading the match shows it."""
    listed = next(each for each in player.list("/matches") if each["id"] == match["id"])
    recent = player.get("/me/overview").ok()["recent"][0]
    again = player.do("resign", match).ok()
    return {each["rematch"] for each in (player.see(match), listed, recent, again)}


@pytest.mark.parametrize("visibility", ["private", "public"])
@pytest.mark.parametrize("how", ["the asker leaves", "declined", "removed"])
def test_a_rematch_is_shown_only_to_those_who_are_in_it(ada, ben, visibility, how):
    match = ended(ada, ben, visibility=visibility)
    again = ada.do("rematch", match).ok(201)
    assert rematches(ben, match) == {again["id"]}
    etag = {"If-None-Match": ben.get(f"/matches/{match['id']}").headers["ETag"]}
    if how == "removed":
        ada.delete(f"/matches/{again['id']}/players/{ben.id}").ok()
    else:
        (ben if how == "declined" else ada).do("leave", again).ok(204)
    assert rematches(ben, match) == {None}
    ben.get(f"/matches/{match['id']}", headers=etag).ok(200)


@pytest.mark.parametrize("visibility", ["private", "public"])
def test_a_newcomer_is_pointed_only_at_an_earlier_match_that_they_can_open(
    ada, ben, cleo, visibility
):
    match = ended(ada, ben, visibility=visibility)
    again = ada.do("rematch", match).ok(201)
    ben.do("decline", again).ok(204)
    expected = match["id"] if visibility == "public" else None
    assert (cleo.join(again).ok()["rematch_of"], again["rematch_of"]) == (expected, match["id"])


@pytest.mark.parametrize("how", ["declined", "removed", "started without"])
def test_no_notice_leads_to_a_match_that_is_out_of_sight(ada, ben, cleo, how):
    lobby = ada.create(seat_count=4, invite=["ben"], bots=1)
    assert ben.inbox("invited")[0]["match"] == lobby["id"]
    if how == "declined":
        ben.do("decline", lobby).ok(204)
    elif how == "removed":
        ben.do("join", lobby).ok()
        ada.delete(f"/matches/{lobby['id']}/players/{ben.id}").ok()
    else:
        ada.do("start", lobby).ok()
    assert {notice["match"] for notice in ben.get("/me/export").ok()["notices"]} == {None}
    assert {notice["match"] for notice in ada.inbox()} <= {lobby["id"]}
