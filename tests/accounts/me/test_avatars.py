import pytest

from tests.support.api import PASSWORD, column, start

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def avatars(settings):
    settings.TURNPOST_AVATARS = ["Otter", "🦉"]


def shown(viewer, match):
    return [player["avatar"] for player in column(viewer.see(match), "player")]


def test_an_avatar_is_one_of_the_operators(ada):
    assert ada.get("/meta").ok()["avatars"] == ["Otter", "🦉"]
    assert ada.patch("/me", {"avatar": " otter "}).ok()["avatar"] == "Otter"
    assert ada.patch("/me", {"avatar": "🦉\ufe0f"}).ok()["avatar"] == "🦉"
    ada.patch("/me", {"avatar": "Otter"}).ok()
    form = {"avatar": "https://example.com/me.png", "username": "Adah"}
    ada.patch("/me", form).refused(400, "invalid", field="avatar")
    user = ada.patch("/me", {}).ok()
    assert (user["username"], user["avatar"]) == ("ada", "Otter")
    assert ada.patch("/me", {"avatar": None}).ok()["avatar"] is None


def test_others_see_a_change_and_the_end_of_an_avatar_despite_their_etags(settings, ada, ben):
    match = start(ada, ben)
    routes = (f"/matches/{match['id']}", "/me/overview")
    for change, expected in [
        (lambda: ada.patch("/me", {"avatar": "🦉"}).ok(), "🦉"),
        (lambda: setattr(settings, "TURNPOST_AVATARS", ["Otter"]), None),
    ]:
        held = {route: ben.get(route).headers["ETag"] for route in routes}
        change()
        for route, etag in held.items():
            ben.get(route, headers={"If-None-Match": etag}).ok(200)
        assert shown(ben, match) == [expected, None]


def test_a_blocked_or_deleted_player_has_none(ada, ben, cleo):
    match = start(ada, ben, cleo)
    ada.patch("/me", {"avatar": "🦉"}).ok()
    ben.put(f"/me/blocks/{ada.id}").ok(204)
    assert (shown(ben, match)[0], shown(cleo, match)[0]) == (None, "🦉")
    ada.delete("/me", {"password": PASSWORD}).ok(204)
    assert shown(cleo, match)[0] is None


def test_a_child_or_a_guardian_chooses_it_and_the_child_changes_nothing_else(ada):
    mia = ada.add_child("Mia")
    assert mia.patch("/me", {"avatar": "🦉"}).ok()["avatar"] == "🦉"
    for more in ({"username": "mia"}, {"email": "mia@example.com"}):
        mia.patch("/me", {"avatar": "Otter"} | more).refused(403, "forbidden")
    player = ada.patch(mia.route, {"avatar": "Otter"}).ok()["player"]
    assert (player["avatar"], player["nickname"]) == ("Otter", "Mia")


def test_changes_are_limited(now, settings, ada):
    settings.TURNPOST_LIMITS = {"avatar_changes": 1}
    for _ in range(2):
        ada.patch("/me", {"avatar": "🦉"}).ok()
    ada.patch("/me", {"avatar": "Otter"}).refused(429, "throttled")
