"""A guest may be a child."""

import pytest

from tests.games.lobby.test_finding import ended
from tests.support.api import MANIACS, PASSWORD, start
from tests.support.families import all_that_is_shown, say_hello

pytestmark = pytest.mark.django_db

NEW = {"game": MANIACS, "seat_count": 2}


@pytest.fixture
def guest(anyone):
    return anyone.guest()


@pytest.fixture
def zelda(anyone):
    return anyone.register("zelda")


def test_a_guest_sees_a_stranger_under_the_generated_name(guest, zelda):
    public = start(guest, zelda, visibility="public")
    say_hello(zelda, public)
    zelda.do("nudge", public).ok()
    zelda.create(visibility="public")
    zelda.create(invite=[guest.id])
    guest.do("join", private := zelda.create(invite=[guest.id])).ok()
    guest.join(private).ok()
    zelda.do("resign", private).ok()
    guest.do("rematch", private).ok(201)
    guest.do("join", handed_on := zelda.create(seat_count=4, invite=[guest.id])).ok()
    zelda.do("leave", handed_on).ok(204)
    zelda.join(handed_on).ok()

    shown = all_that_is_shown(guest) + str(guest.list("/matches/open"))
    generated = zelda.get("/me/export").ok()["generated_name"]
    assert ("zelda" in shown, generated in shown) == (False, True)
    assert guest.create(invite=[generated])["invited"][0]["id"] == zelda.id

    etag = {"If-None-Match": guest.get("/me/overview").headers["ETag"]}
    guest.post("/auth/upgrade", {"username": "eve", "password": PASSWORD}).ok()
    assert generated not in str(guest.get("/me/overview", headers=etag).ok())


@pytest.mark.parametrize("how", ["hosts", "came by the code"])
def test_a_guest_sees_chosen_names_at_their_own_table_alone(guest, zelda, how):
    match = ended(guest, zelda) if how == "hosts" else ended(zelda, guest)
    assert "zelda" in str(guest.see(match))
    assert "zelda" in guest.inbox("match_finished")[0]["text"]
    assert "zelda" in str(guest.do("rematch", match).ok(201))
    assert "zelda" not in str(guest.get(f"/users/{zelda.id}").ok())


def test_a_guest_sees_a_friends_chosen_name(guest, zelda):
    assert guest.befriend(zelda).ok(201)["player"]["username"] == "zelda"
    assert "zelda" in str(start(guest, zelda, visibility="public"))


@pytest.mark.parametrize(("who", "allowed"), [("everyone", 2), ("accounts", 1), ("nobody", 0)])
def test_the_operator_says_who_plays_strangers(settings, ada, ben, guest, who, allowed):
    begun, lobby = (
        start(guest, ada, visibility="public"),
        ben.create(MANIACS, 5, visibility="public"),
    )
    settings.TURNPOST_PUBLIC_PLAY = who
    assert ada.get("/meta").ok()["public_play"] == who
    for index, player in enumerate((ada, guest)):
        answers = [
            player.get("/matches/open"),
            player.get(f"/leaderboards/{MANIACS}"),
            player.get(f"/matches/{lobby['id']}"),
            player.post("/matches", NEW | {"visibility": "public"}),
            player.post("/matches/quick", NEW),
            player.join(lobby),
        ]
        assert {answer.status == 403 for answer in answers} == {index >= allowed}
    guest.move(begun)
    guest.do("resign", begun).ok()
    again = guest.do("rematch", begun).ok(201)
    assert again["visibility"] == ("public" if who == "everyone" else "private")
