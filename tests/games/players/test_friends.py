from functools import partial

import pytest

from tests.games.lobby.test_finding import ended
from tests.games.players.test_deletion import everything_stored
from tests.support.api import MANIACS, PASSWORD
from tests.support.threads import together

pytestmark = pytest.mark.django_db


def friends(player):
    return [each["player"]["username"] for each in player.list("/me/friends")]


def test_a_code_makes_two_people_friends_and_its_owner_is_told_once(ada, ben):
    code = ada.get("/me/friend_code").ok()["code"]
    assert ada.get("/me/friend_code").ok()["code"] == code
    typed = {"code": f" {code.lower().replace('-', ' ')} "}
    for _ in range(2):
        assert ben.post("/me/friends", typed).ok(201)["player"]["id"] == ada.id
        ben.post("/me/friends", typed).ok(200)
        assert (friends(ada), friends(ben)) == (["ben"], ["ada"])
        for _ in range(2):
            ben.delete(f"/me/friends/{ada.id}").ok(204)
        assert friends(ada) == friends(ben) == []
    assert [notice["text"] for notice in ada.inbox()] == ["ben is now your friend."]
    ada.post("/me/friends", typed).refused(400, "invalid", field="code")
    assert ada.post("/me/friend_code").ok()["code"] != code
    ben.post("/me/friends", typed).refused(404, "not_found")


def test_whoever_you_unfriend_cannot_come_back_with_your_old_code(anyone, ada, ben):
    old = ada.get("/me/friend_code").ok()
    ben.post("/me/friends", old).ok(201)
    ada.delete(f"/me/friends/{ben.id}").ok(204)
    for returning in (ben, anyone.guest()):
        returning.post("/me/friends", old).refused(404, "not_found")
    ben.befriend(ada).ok(201)
    assert [notice["read"] for notice in ada.inbox("friend_added")] == [False]


def test_guessing_is_limited(now, ada, ben):
    for _ in range(20):
        ben.post("/me/friends", {"code": "AAAA-AAAA"}).refused(404, "not_found")
    ben.befriend(ada).refused(429, "throttled")
    ada.befriend(ben).ok(201)


def test_a_block_ends_a_friendship_and_keeps_it_ended(ada, ben):
    ben.befriend(ada).ok(201)
    ada.put(f"/me/blocks/{ben.id}").ok(204)
    assert friends(ada) == friends(ben) == []
    assert "ben" not in str([notice["text"] for notice in ada.inbox()])
    for one, other in ((ada, ben), (ben, ada)):
        one.befriend(other).refused(404, "not_found")


def test_only_friends_can_invite_somebody_who_asks_for_that(ada, ben, cleo):
    over = ended(ada, cleo)
    ada.prefer(invites_from="friends").ok()
    ben.befriend(ada).ok(201)
    assert ben.create(invite=[ada.id])["invited"][0]["username"] == "ada"
    form = {"game": MANIACS, "seat_count": 2, "invite": ["ada"]}
    cleo.post("/matches", form).refused(403, "forbidden")
    cleo.do("rematch", over).refused(409, "too_few_players")
    ada.do("rematch", over).ok(201)


def test_a_name_wins_over_an_id_unless_that_is_a_friends(anyone, ada, ben):
    namesake = anyone.register(ben.id, email=None)
    assert ada.create(invite=[ben.id])["invited"][0]["id"] == namesake.id
    ada.befriend(ben).ok(201)
    assert ada.create(invite=[ben.id])["invited"][0]["id"] == ben.id


def test_export_and_deletion_cover_friends(anyone, ada):
    zelda = anyone.register("zelda")
    code = zelda.get("/me/friend_code").ok()["code"]
    zelda.befriend(ada).ok(201)
    export = zelda.get("/me/export").ok()
    assert (export["friend_code"], export["friends"][0]["player"]) == (code, ada.id)
    zelda.delete("/me", {"password": PASSWORD}).ok(204)
    assert friends(ada) == []
    assert [text for text in ("zelda", code.lower()) if text in everything_stored()] == []


@pytest.mark.django_db(transaction=True)
def test_two_who_add_each_other_at_once_are_friends_once(ada, ben):
    answers = together(*[partial(ada.befriend, ben), partial(ben.befriend, ada)] * 2)
    assert sorted(answer.status for answer in answers) == [200, 200, 200, 201]
    assert (friends(ada), friends(ben)) == (["ben"], ["ada"])
