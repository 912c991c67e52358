"""A guardian approves each friend, and the name that their child sees."""

from functools import partial

import pytest

from accounts.moderation import actions
from tests.games.players.test_deletion import everything_stored
from tests.support.api import DAY, MANIACS, start
from tests.support.families import (
    PROOF,
    all_that_is_shown,
    askers,
    called,
    code_of,
    friends,
    say_hello,
    texts,
)
from tests.support.threads import together

pytestmark = pytest.mark.django_db


def approve(child, asker, **body):
    return child.guardian.post(f"{child.route}/friend_requests/{asker.id}", body)


def test_a_code_makes_a_request_of_which_each_guardian_is_told_once(wait, ada, dad, ben, mia):
    wait(1)
    for _ in range(2):
        asked = ben.post("/me/friends", code_of(mia)).ok(202)
    assert (asked["pending"], asked["player"]["nickname"]) == (True, None)
    assert (friends(ben), friends(mia), mia.inbox()) == ([], [], [])
    assert wait(1) == [("ada", "Somebody "), ("dad", "Somebody ")]
    [request] = dad.list(f"{mia.route}/friend_requests")
    assert (request["player"]["username"], request["guardian"]) == ("ben", None)

    assert called(approve(mia, ben, name=" Uncle  Ben ").ok(201)["player"]) == "Uncle Ben"
    approve(mia, ben).ok(200)
    assert (friends(ben), friends(mia), askers(mia)) == (["Mia"], ["Uncle Ben"], [])
    assert texts(dad, "friend_added") == ["Uncle Ben is now a friend of Mia."]
    assert (texts(ben), texts(mia)) == (
        ["Mia is now your friend."],
        ["Uncle Ben is now your friend."],
    )
    assert (len(dad.ever_told("friend_request")), dad.inbox("friend_request")) == (1, [])


def test_a_child_cannot_read_their_code_or_who_asks(ada, ben, mia):
    code = code_of(mia)
    ben.post("/me/friends", code).ok(202)
    own = str(mia.get("/me/export").ok())
    assert (code["code"] in own, ben.id in own) == (False, False)
    guardians = ada.get(f"{mia.route}/export").ok()
    assert guardians["friend_code"] == code["code"]
    assert guardians["friend_requests"] == ben.get("/me/export").ok()["friend_requests"] != []


def test_a_refusal_ends_the_code_and_no_other_request(ada, ben, cleo, mia):
    code = code_of(mia)
    for asker in (ben, cleo):
        asker.post("/me/friends", code).ok(202)
    ada.delete(f"{mia.route}/friend_requests/{ben.id}").ok(204)
    ben.post("/me/friends", code).refused(404, "not_found")
    approve(mia, ben).refused(404, "not_found")
    assert (askers(mia), ben.inbox()) == (["cleo"], [])


def test_two_children_need_both_guardians_and_keep_the_names_that_were_seen(ada, cleo, mia, lily):
    cleo.post(f"{lily.route}/friends", code_of(mia)).ok(202)
    for child in (mia, lily):
        child.guardian.patch(child.route, {"nickname": "meet me later"}).ok()
    [request] = ada.list(f"{mia.route}/friend_requests")
    assert (called(request["player"]), called(request["guardian"])) == ("Lily", "cleo")
    approve(mia, lily).ok(201)
    assert (friends(mia), friends(lily)) == (["Lily"], ["Mia"])
    assert called(ada.get(f"/users/{lily.id}").ok()["player"]) == "Lily"


@pytest.mark.django_db(transaction=True)
def test_requests_that_cross_make_the_friendship(ada, cleo, mia, lily):
    one = partial(ada.post, f"{mia.route}/friends", code_of(lily) | {"name": "Lil"})
    other = partial(cleo.post, f"{lily.route}/friends", code_of(mia))
    assert sorted(answer.status for answer in together(one, other)) == [201, 202]
    assert (friends(mia), friends(lily), askers(mia), askers(lily)) == (["Lil"], ["Mia"], [], [])


@pytest.mark.parametrize("how", ["all", "by id"])
def test_a_guardian_approves_for_siblings(ada, ben, cleo, mia, tom, lily, how):
    siblings = True if how == "all" else [tom.id.upper()]
    ben.post("/me/friends", code_of(mia)).ok(202)
    approve(mia, ben, siblings=[lily.id]).refused(400, "invalid", field="siblings")
    approve(mia, ben, name="Grandpa", siblings=siblings).ok(201)
    assert friends(tom) == ["Grandpa"]

    cleo.post(f"{lily.route}/friends", code_of(mia)).ok(202)
    approve(mia, lily, siblings=siblings).ok(201)
    assert (friends(lily), askers(lily)) == (["Mia"], ["Tom"]), "Cleo had agreed to Mia alone"
    approve(lily, tom).ok(201)
    assert sorted(friends(tom)) == ["Grandpa", "Lily"]


def test_a_friends_new_name_never_reaches_a_child(wait, ada, ben, mia):
    ada.introduce(mia, ben)
    match = start(mia, ben)
    say_hello(ben, match)
    ben.do("nudge", match).ok()
    ben.create(invite=[mia.id])
    ben.patch("/me", {"username": "come to the park"}).ok()
    assert "park" not in all_that_is_shown(mia) + str(texts(ada))
    assert "park" not in str(ada.see(match)), "a guardian who watches sees what the child does"

    etag = {"If-None-Match": mia.get("/me/overview").headers["ETag"]}
    ada.patch(f"{mia.route}/friends/{ben.id}", {"name": "Coach"}).ok()
    assert "Coach" in str(mia.get("/me/overview", headers=etag).ok())
    assert texts(mia, "nudge")[0].startswith("Coach nudged you")
    assert mia.create(invite=["coach"])["invited"][0]["id"] == ben.id
    assert mia.get("/me/export").ok()["friends"][0]["name"] == "Coach"

    ada.delete(f"{mia.route}/friends/{ben.id}").ok(204)
    shown = all_that_is_shown(mia)
    assert ("park" in shown, "Coach" in shown) == (False, False)


def test_a_name_that_the_filter_or_staff_turn_against_goes_for_a_child_too(settings, ada, ben, mia):
    ada.introduce(mia, ben)
    ada.patch(f"{mia.route}/friends/{ben.id}", {"name": "<b>"}).refused(
        400, "invalid", field="name"
    )
    ben.patch("/me", {"username": "harmless"}).ok()
    actions.rename(ben.id, to="Grump")
    assert friends(mia) == ["Grump"]
    settings.TURNPOST_BLOCKED_WORDS = ["grump"]
    assert friends(mia) == [ben.get("/me/export").ok()["generated_name"]]


def test_a_refusal_names_the_missing_friendship_and_one_request_asks_for_it(ada, mia, tom, lily):
    ada.introduce(mia, lily)
    form = {"game": MANIACS, "seat_count": 3, "invite": [tom.id, lily.id]}
    refusal = ada.post(f"{mia.route}/matches", form).refused(403, "forbidden")
    assert refusal["detail"] == "Tom and Lily are not friends yet. You can ask for that friendship."
    assert (refusal["reason"], refusal["players"]) == ("missing_friendship", [tom.id, lily.id])
    assert tom.list("/matches") == []
    ada.put(f"{tom.route}/friends/{lily.guardian.id}").refused(404, "not_found")
    ada.put(f"{tom.route}/friends/{lily.id}").ok(202)
    approve(lily, tom).ok(201)
    assert (
        lily.do("join", ada.post(f"{mia.route}/matches", form).ok(201)).ok()["status"] == "active"
    )


def test_whoever_has_said_no_is_not_asked_again_without_their_code(ada, ben, mia, tom, lily):
    for other in (ben, lily):
        ada.introduce(mia, other)
    ada.put(f"{tom.route}/friends/{ben.id}").ok(201)
    ada.put(f"{tom.route}/friends/{lily.id}").ok(202)
    ben.delete(f"/me/friends/{tom.id}").ok(204)
    lily.guardian.delete(f"{lily.route}/friend_requests/{tom.id}").ok(204)
    for other in (ben, lily):
        ada.put(f"{tom.route}/friends/{other.id}").refused(404, "not_found")
        approve(mia, other, siblings=True).ok(200)
    assert (friends(tom), askers(lily)) == ([], [])
    ada.put(f"{ada.add_child('Sam').route}/friends/{ben.id}").refused(404, "not_found")
    assert ben.get("/me/export").ok()["friends_refused"] == [tom.id]
    ada.introduce(tom, ben)
    assert ben.get("/me/export").ok()["friends_refused"] == []


def test_a_refusal_reads_the_same_for_a_child_a_block_and_a_preference(anyone, ada, ben, cleo, mia):
    stranger, refusals = anyone.register("eve"), set()
    ben.put(f"/me/blocks/{stranger.id}").ok(204)
    cleo.prefer(invites_from="friends").ok()
    for other in (mia, ben, cleo):
        form = {"game": MANIACS, "seat_count": 2, "invite": [other.id]}
        refusal = stranger.post("/matches", form).refused(403, "forbidden")
        refusals.add((refusal["detail"].replace(other.name, ""), refusal.get("reason")))
    assert len(refusals) == 1
    at_the_door = [stranger.join(host.create()).refused(403, "forbidden") for host in (mia, ben)]
    assert at_the_door[0]["detail"] == at_the_door[1]["detail"]


def test_a_request_goes_with_its_asker(wait, anyone, ada, mia):
    zelda, guest = anyone.register("zelda"), anyone.guest()
    for asker in (zelda, guest):
        asker.post("/me/friends", code_of(mia)).ok(202)
    zelda.delete("/me", PROOF).ok(204)
    assert (askers(mia), "zelda" in everything_stored()) == ([guest.name], False)
    wait(60 * DAY)
    anyone.guest().post("/me/friends", code_of(mia)).ok(202)
    wait(31 * DAY)
    assert len(askers(mia)) == 1


def test_a_notice_outlives_the_guest_whom_it_names(now, wait, anyone, ada):
    guest = anyone.guest()
    now.shift(89 * DAY)
    guest.do("decline", ada.create(invite=[guest.id])).ok(204)
    guest.post("/auth/logout").ok(204)
    wait(2 * DAY)
    assert texts(ada)[0].startswith(f"Former player #{guest.id.replace('-', '')[:12]} will not")
