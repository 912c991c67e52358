import pytest
from django.core.management import CommandError

from accounts.models import ServerCall, ServerKey
from games.server_api import calls
from tests.support.api import DAY
from tests.support.studio import Studio


def test_only_the_hash_of_a_key_is_kept(studio, boss):
    [row] = ServerKey.objects.values()
    assert studio.token[-10:] not in str(row) + boss.html("accounts/serverkey/")
    assert f"login {studio.token[-4:]}" in boss.read("accounts/serverkey/")


@pytest.mark.parametrize("name", [" ", "n" * 61])
def test_a_key_needs_a_short_name(db, name):
    with pytest.raises(CommandError, match="Bad name"):
        Studio(name)


def test_a_revoked_key_stops_at_once_and_leaves_others_and_its_devices(studio, boss, moderator):
    player, other = studio.sign_in("7"), Studio("matchmaker")
    revoke = f"accounts/serverkey/act/revoke/?on={ServerKey.objects.get(name='login').id}."
    moderator.html(revoke, 403)
    assert "Done" in boss.confirm(revoke)
    studio.put("/server/users/7").refused(401, "unauthenticated")
    other.put("/server/users/7").ok()
    player.get("/me").ok()
    boss.html("accounts/serverkey/add/", 403)


def test_calls_are_recorded_with_their_outcomes_for_90_days(now, studio, boss, ada):
    player = studio.sign_in("secret@example.com")
    match = studio.start(player, ada).ok(201)
    studio.start(player).refused(400, "invalid")
    studio.get(f"/server/matches/{match['id']}").ok()
    studio.delete("/server/users/secret@example.com").ok(204)
    assert [
        (call.operation, str(call.user_id or call.match_id), call.outcome)
        for call in ServerCall.objects.order_by("id")
    ] == [
        ("Put an account", player.id, "made"),
        ("Sign a device in", player.id, "done"),
        ("Start a match", match["id"], "done"),
        ("Start a match", "None", "invalid"),
        ("Read a match", match["id"], "done"),
        ("Erase an account", player.id, "done"),
    ]
    assert "secret" not in str(list(ServerCall.objects.values()))
    key = ServerKey.objects.get()
    assert "See them" in boss.read(f"accounts/serverkey/{key.id}/change/")
    page = boss.read(f"accounts/servercall/?key={key.id}&q=+{match['id'].upper()}")
    assert ("Read a match" in page, "Erase an account" in page) == (True, False)
    assert "Read a match" not in boss.read("accounts/servercall/?q=nonsense")

    for days, left in ((89, 6), (2, 0)):
        now.shift(days * DAY)
        calls.delete_old()
        assert ServerCall.objects.count() == left


def test_the_record_says_who_was_renamed_or_refused(studio, ada):
    player = studio.sign_in("7")
    for name in ("Zoe", "Zoe", "ada"):
        studio.put("/server/users/7", {"username": name})
    studio.start(player, ada.add_child("Mia"))
    about = ServerCall.objects.filter(user_id=player.id).order_by("id")
    assert [call.outcome for call in about[2:]] == ["renamed", "found", "invalid", "may_not_meet"]


def test_a_call_that_fails_is_still_on_record(studio, monkeypatch):
    monkeypatch.setattr("games.server_api.users.ensure", None)
    studio.put("/server/users/7").refused(500, "server_error")
    assert ServerCall.objects.get().outcome == "unfinished"


def test_each_key_has_its_own_limit(studio, settings):
    settings.TURNPOST_LIMITS = {"server_calls": 2}
    studio.sign_in("7")
    assert studio.put("/server/users/7").refused(429, "throttled")
    Studio("other").put("/server/users/7").ok()
