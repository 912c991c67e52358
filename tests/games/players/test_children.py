"""Children's accounts. `test_access.py` has which routes each of a family may use."""

from functools import partial
from uuid import uuid4

import pytest

from accounts.models import Report, User
from accounts.moderation import actions
from accounts.sign_in import links
from tests.games.lobby.test_finding import ended
from tests.games.players.test_deletion import everything_stored
from tests.support.api import MANIACS, PASSWORD, column, start
from tests.support.names import is_generated
from tests.support.threads import together

pytestmark = pytest.mark.django_db


@pytest.fixture
def mia(ada):
    return ada.add_child("Mia")


def people(match):
    return {each["id"] for each in column(match, "player") + match["invited"]}


def test_a_guardian_makes_up_to_eight_and_a_retry_makes_none(anyone, ada, ben):
    anyone.guest().post("/me/children", {"nickname": "Mia"}).refused(403, "forbidden")
    key = {"Idempotency-Key": str(uuid4())}
    first, again, other = (
        each.post("/me/children", {"nickname": " Mia "}, headers=key).ok(201)
        for each in (ada, ada, ben)
    )
    assert first == again != other
    assert anyone.post("/auth/guest", headers=key).ok(201)["user"]["guardian"] is None
    user = first["user"]
    assert (user["nickname"], user["guardian"], user["guest"]) == ("Mia", ada.id, False)
    assert is_generated(user["username"])
    for _ in range(7):
        ada.add_child("Mia")
    ada.post("/me/children", {"nickname": "Mia"}).refused(409, "quota_exceeded")
    assert len(ada.list("/me/children")) == 8


@pytest.mark.parametrize("nickname", ["0170 5551234", "shithead", "admin", "<b>", " ", "x" * 41])
def test_a_nickname_is_filtered(ada, mia, nickname):
    for method, route in (("POST", "/me/children"), ("PATCH", f"/me/children/{mia.id}")):
        ada.call(method, route, {"nickname": nickname}).refused(400, "invalid", field="nickname")


def test_only_family_and_friends_see_a_nickname(ada, ben, cleo, mia):
    def seen_by(player):
        return player.get(f"/users/{mia.id}").ok()["player"]["nickname"]

    tom = ada.add_child("Tom")
    ada.introduce(mia, ben)
    assert ada.inbox("friend_added")[0]["text"] == "ben is now a friend of Mia."
    assert [seen_by(each) for each in (mia, ada, tom, ben, cleo)] == ["Mia"] * 4 + [None]

    match = start(ben, mia)
    assert "with Mia." in ben.inbox("your_turn")[0]["text"]
    for change, expected in (
        (partial(ada.call, "PATCH", f"/me/children/{mia.id}", {"nickname": "Mimi"}), "Mimi"),
        (partial(ada.delete, f"/me/children/{mia.id}/friends/{ben.id}"), None),
    ):
        routes = "/me/overview", f"/matches/{match['id']}"
        etags = [{"If-None-Match": ben.get(route).headers["ETag"]} for route in routes]
        assert change().status < 300
        overview, after = (ben.get(r, headers=e).ok() for r, e in zip(routes, etags, strict=True))
        for each in (overview["live"][0], after):
            assert each["seats"][1]["player"]["nickname"] == expected


def test_a_child_sits_only_with_bots_family_and_their_own_friends(ada, ben, cleo, mia):
    def refused(host, **form):
        form = {"game": MANIACS, "seat_count": 4} | form
        host.post("/matches", form).refused(403, "forbidden")

    tom = ada.add_child("Tom")
    ada.introduce(mia, ben)
    cleo.befriend(ada).ok(201)  # The guardian's friend is not the child's.
    refused(mia, visibility="public")
    refused(ada, visibility="public", invite=[mia.id])
    refused(cleo, invite=[mia.id])
    refused(mia, invite=["cleo"])
    refused(ben, invite=[mia.id, "cleo"])
    refused(ben, invite=["cleo", mia.id])
    refused(mia, invite=["ben", tom.id])
    mia.join(ben.create(visibility="public")).refused(403, "forbidden")
    mia.join(ben.create(seat_count=3, invite=["cleo"])).refused(403, "forbidden")
    for lobby in (mia.create(seat_count=3), ben.create(seat_count=3, invite=[mia.id])):
        cleo.join(lobby).refused(403, "forbidden")
    assert mia.create(bots=1)["status"] == start(ada, mia, tom)["status"] == "active"
    assert start(ben, mia, ada)["status"] == "active"


@pytest.mark.parametrize("how", ["the guardian", "the friend", "a block"])
def test_a_friendship_that_ends_parts_the_two_in_every_lobby(ada, ben, mia, how):
    ada.introduce(mia, ben)
    over, playing = ended(ben, mia), start(ben, mia)
    lobbies = [
        host.create(seat_count=4, invite=[other.id]) for host, other in [(ben, mia), (mia, ben)] * 2
    ]
    mia.do("join", lobbies[2]).ok()
    ben.do("join", lobbies[3]).ok()
    {
        "the guardian": partial(ada.delete, f"/me/children/{mia.id}/friends/{ben.id}"),
        "the friend": partial(ben.delete, f"/me/friends/{mia.id}"),
        "a block": partial(mia.put, f"/me/blocks/{ben.id}"),
    }[how]().ok(204)
    for host, lobby in zip((ben, mia) * 2, lobbies, strict=True):
        assert people(host.see(lobby)) == {host.id}
    ben.do("rematch", over).refused(409, "too_few_players")
    assert mia.see(playing)["status"] == "active"


def test_a_guardian_looks_after_matches_devices_and_data(ada, mia):
    route, match = f"/me/children/{mia.id}", mia.create(bots=1)
    tablet = ada.signed_in(ada.post(f"{route}/token", {"device_name": "Tablet"}).ok(201))
    assert tablet.see(match)["you"] == 0
    assert [each["id"] for each in ada.list(f"{route}/matches")] == [match["id"]]
    export = ada.get(f"{route}/export").ok()
    assert (export["user"]["nickname"], len(export["matches"])) == ("Mia", 1)
    assert ada.get("/me/export").ok()["children"] == [mia.id]
    [device] = [each for each in ada.list(f"{route}/devices") if each["name"] == "Tablet"]
    ada.delete(f"{route}/devices/{device['id']}").ok(204)
    assert (tablet.get("/me").status, mia.get("/me").status) == (401, 200)
    ada.delete(f"{route}/devices").ok(204)
    assert (mia.get("/me").status, ada.get("/me").status) == (401, 200)


@pytest.mark.parametrize("whose", ["the child's", "the guardian's", "the guardian's, on the page"])
def test_deleting_leaves_nothing_of_a_child(client, ada, ben, whose):
    zelda = ada.add_child("Zelda")
    ada.introduce(zelda, ben)
    match = start(ben, zelda)
    if whose == "the guardian's, on the page":
        assert "children, they are deleted too" in client.get("/account/delete").text
        client.post("/account/delete", {"name": "ada", "password": PASSWORD})
    else:
        route = f"/me/children/{zelda.id}" if whose == "the child's" else "/me"
        ada.delete(route).refused(400, "invalid", field="password")
        ada.delete(route, {"password": PASSWORD}).ok(204)
    zelda.get("/me").refused(401, "unauthenticated")
    assert (column(ben.see(match), "rank"), ben.list("/me/friends")) == ([1, 2], [])
    assert "zelda" not in everything_stored()


@pytest.mark.django_db(transaction=True)
def test_no_child_outlives_a_guardian_in_a_race(anyone):
    for number in range(4):
        guardian = anyone.register(f"parent{number}")
        add = partial(guardian.post, "/me/children", {"nickname": "Mia"})
        answers = together(add, partial(guardian.delete, "/me", {"password": PASSWORD}), add, add)
        assert {answer.status for answer in answers} <= {201, 204, 401}
    assert not User.objects.filter(is_active=True).exists()


def test_a_removed_friend_needs_a_new_code_and_the_guardian_is_told_each_time(ada, ben, mia):
    route = f"/me/children/{mia.id}"
    for _ in range(2):
        code = ada.get(f"{route}/friend_code").ok()
        ben.post("/me/friends", code).ok(202)
        ada.post(f"{route}/friend_requests/{ben.id}").ok(201)
        ada.delete(f"{route}/friends/{ben.id}").ok(204)
        ben.post("/me/friends", code).refused(404, "not_found")
    assert [len(ada.ever_told(kind)) for kind in ("friend_request", "friend_added")] == [2, 2]


def test_a_guardians_block_keeps_somebody_from_being_their_childs_friend(ada, ben, mia):
    ada.introduce(mia, ben)
    ada.put(f"/me/blocks/{ben.id}").ok(204)
    assert mia.list("/me/friends") == []
    code = ada.get(f"/me/children/{mia.id}/friend_code").ok()
    ben.post("/me/friends", code).refused(404, "not_found")


def test_a_borrowed_phone_cannot_move_a_guardians_address(ada, mia):
    change = {"email": "other@example.com"}
    ada.call("PATCH", "/me", change).refused(400, "invalid")
    assert ada.call("PATCH", "/me", {"username": "Ada L"}).ok()["email"] != change["email"]
    assert ada.call("PATCH", "/me", change | {"password": PASSWORD}).ok().items() >= change.items()


def test_a_guardians_reset_shuts_out_whoever_holds_a_childs_token_or_code(anyone, ada, ben, mia):
    code = ada.get(f"/me/children/{mia.id}/friend_code").ok()
    link = links.RESET_PASSWORD.url(User.objects.get(id=ada.id))
    anyone.post("/auth/reset_password", {"token": link, "password": "fig-lantern-17"}).ok()
    mia.get("/me").refused(401, "unauthenticated")
    ben.post("/me/friends", code).refused(404, "not_found")


def test_a_nickname_is_no_chat(now, ada, ben, cleo, mia):
    def rename(to):
        return ada.call("PATCH", f"/me/children/{mia.id}", {"nickname": to})

    assert [rename(name).status for name in ("A", "B", "B", "C", "D")] == [200] * 4 + [429]
    ada.introduce(mia, ben)
    ben.post(f"/users/{mia.id}/report", {"reason": "offensive_name"}).ok(204)
    assert Report.objects.get().username == "C"
    actions.rename(mia.id, to="Renamed")
    assert ben.list("/me/friends")[0]["player"]["nickname"] == "Renamed"
    assert "Renamed" not in str(cleo.get(f"/users/{mia.id}").ok())
    assert mia.get("/me").ok()["username"] == mia.name
    assert ada.inbox("family")[0]["text"] == "Staff changed your child's nickname to Renamed."
    rename("C").refused(403, "forbidden")


def test_a_child_has_the_terms_that_their_guardian_accepted(settings, ada, mia):
    settings.TURNPOST_TERMS_VERSION = "2027-01"
    ada.put("/me/terms", {"version": "2027-01"}).ok()
    assert mia.get("/me").ok()["terms_version"] == "2027-01"


def test_a_child_starts_with_the_guardians_zone_and_language(ada):
    ada.prefer(time_zone="Europe/Berlin", locale="de", reminders=[]).ok()
    own = ada.add_child("Mia").get("/me/preferences").ok()
    assert (own["time_zone"], own["locale"], own["reminders"]) == ("Europe/Berlin", "de", [50, 90])
