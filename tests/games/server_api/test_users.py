from functools import partial
from urllib.parse import quote

import pytest

from accounts.models import Identity, User
from tests.support.api import PASSWORD, Caller, column
from tests.support.studio import Studio
from tests.support.threads import together

USER = "/server/users/auth0%7C7"


def test_an_id_has_one_account_however_often_it_is_put(studio):
    user = studio.put(USER).ok(201)["user"]
    assert (user["guest"], user["has_password"]) == (False, False)
    assert studio.put(USER, {}).ok(200)["user"] == user
    player = studio.signed_in(studio.post(f"{USER}/token", {"device_name": " Pixel "}).ok(201))
    assert player.get("/me").ok() == user
    assert [device["name"] for device in player.list("/me/devices")] == ["Pixel"]
    assert player.get("/me/export").ok()["external_id"] == "auth0|7"


def test_an_ids_case_counts(studio):
    for id in ("Zoé", "zoé"):
        studio.put(f"/server/users/{quote(id)}").ok(201)


@pytest.mark.parametrize(
    "id", ["%207", "7%20", "7%2F", "7%00", "7%0A", "%EF%BF%BD", "e%CC%81", "x" * 256]
)
def test_an_id_that_could_pass_for_another_is_refused(studio, id):
    player = studio.sign_in("7")
    for send in (studio.put, studio.delete):
        send(f"/server/users/{id}").refused(400, "invalid", field="external_id")
    player.get("/me").ok()


def test_a_username_is_checked_and_filtered_as_any_is(studio, ada):
    studio.put(USER, {"username": "ADA"}).refused(400, "invalid", field="username")
    assert not User.objects.exclude(external_id=None)
    assert studio.put(USER, {"username": " Zoe "}).ok(201)["user"]["shown_as"] == "Zoe"
    user = studio.put(USER, {"username": "0170 5551234"}).ok()["user"]
    assert user["name_problem"] == "contact_details"
    studio.put("/server/users/8", {"username": "zoe"}).refused(400, "invalid", field="username")


@pytest.mark.parametrize("state", [{"name_locked": True}, {"is_staff": True}, {"is_active": False}])
def test_a_name_that_is_staffs_to_change_stays_and_fails_no_sign_in(studio, state):
    User.objects.filter(id=studio.sign_in("7", username="Zoe").id).update(**state)
    found = studio.put("/server/users/7", {"username": "Rude"}).ok()
    assert (found["user"]["username"], found["closed"]) == ("Zoe", "is_active" in state)


def test_a_studio_signs_its_user_out_everywhere(studio):
    devices, other = [studio.sign_in("7"), studio.sign_in("7")], studio.sign_in("8")
    studio.delete("/server/users/7/token").ok(204)
    assert [each.get("/me").status for each in (*devices, other)] == [401, 401, 200]


def test_staff_find_an_account_by_the_studios_id(studio, boss):
    player = studio.sign_in("Id-7", username="Zoe")
    assert "Zoe" in boss.read("accounts/user/?q=+Id-7")
    assert "External id: Id-7" in boss.read(f"accounts/user/{player.id}/change/")


def test_a_repeated_request_for_a_token_adds_no_device(studio):
    first, other = studio.sign_in("7"), studio.sign_in("8")
    headers = {"Idempotency-Key": "login-123"}
    tokens = [studio.post(f"/server/users/{id}/token", headers=headers).ok(201) for id in "778"]
    assert tokens[0] == tokens[1]
    assert (tokens[2]["user"]["id"], len(first.list("/me/devices"))) == (other.id, 2)


def test_no_token_is_given_for_an_unknown_closed_or_staff_account(studio, appoint):
    studio.post("/server/users/7/token").refused(404, "not_found")
    User.objects.filter(id=studio.sign_in("7").id).update(is_active=False)
    assert studio.post("/server/users/7/token").refused(403, "forbidden")["reason"]
    appoint(studio.sign_in("8"))
    studio.post("/server/users/8/token").refused(403, "forbidden")
    studio.delete("/server/users/8").refused(403, "forbidden")


@pytest.mark.parametrize("by", ["the studio", "the player"])
def test_an_erased_account_gives_up_its_matches_children_and_id(studio, ada, by):
    player = studio.sign_in("7")
    child, match = player.add_child("Mia"), studio.start(player, ada).ok(201)
    (studio.delete("/server/users/7") if by == "the studio" else player.delete("/me")).ok(204)
    studio.delete("/server/users/7").ok(204)
    assert [each.get("/me").status for each in (player, child)] == [401, 401]
    assert [each["deleted"] for each in column(ada.see(match), "player")] == [True, False]
    assert studio.put("/server/users/7").ok(201)["user"]["id"] != player.id


def test_the_studio_counts_as_a_way_in(now, studio):
    player = studio.sign_in("7")
    Identity.objects.create(
        user_id=player.id, provider="apple", subject="1", created_at="2027-01-01T00:00Z"
    )
    player.delete("/me/identities/apple").ok(204)
    player.delete("/me/devices").ok(204)
    player.get("/me").refused(401, "unauthenticated")
    studio.sign_in("7").post("/auth/upgrade", {"username": "zoe", "password": PASSWORD}).ok()
    assert Caller().log_in("zoe").ok()["user"]["id"] == studio.sign_in("7").id == player.id


@pytest.mark.django_db(transaction=True)
def test_twins_make_one_account():
    put = partial(Studio().put, USER, {"username": "Zoe"})
    answers = together(put, put, put)
    assert sorted(answer.status for answer in answers) == [200, 200, 201]
    assert User.objects.count() == 1
