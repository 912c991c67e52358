import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import Device, Report, User
from accounts.notifications.models import Delivery, Notice
from tests.support.api import PASSWORD, column

pytestmark = pytest.mark.django_db


def to(act, player):
    return f"accounts/user/act/{act}/?on={player.id}"


def test_a_persons_page_has_their_affairs_and_no_secret(wait, boss, ben, match):
    ben.put("/me/push", {"provider": "fcm", "token": "a-long-push-address-1234"}).ok(204)
    wait(600)
    ben.put("/me/vacation", {"until": "2027-01-03T00:00:00Z"}).ok()
    for term in ("BE", "ben@example.com", ben.id):
        assert f"{ben.id}/change/" in boss.html(f"accounts/user/?q={term}")
    shown = boss.read(f"accounts/user/{ben.id}/change/")
    for part in (
        match["id"][:8],
        "fcm …1234",
        "Away until 3 Jan",
        "It is your turn",
        "email: sent",
    ):
        assert part in shown
    paths = [f"accounts/user/{ben.id}/{page}/" for page in ("change", "password")]
    paths += [f"notifications/notice/?user={ben.id}", "notifications/delivery/?q=BEN"]
    paths += [
        f"notifications/{m._meta.model_name}/{m.objects.last().id}/change/"
        for m in (Notice, Delivery)
    ]
    for path in paths:
        for secret in ("argon2", "push-address", Device.hash_token(ben.token)):
            assert secret not in boss.html(path)


def test_deactivating_is_leaving_but_can_be_undone(moderator, anyone, ada, ben, match):
    lobby = ben.create(invite=["ada"])
    assert "Done" in moderator.confirm(to("deactivate", ben), reason="Rude name.")
    assert column(ada.see(match), "status") == ["playing", "resigned"]
    assert ada.log(match)[-1]["by"] == "staff"
    assert "Reason: Rude name." in moderator.see(lobby)
    assert "moderator Deactivate: Rude name." in moderator.read(f"accounts/user/{ben.id}/history/")
    anyone.log_in("ben").refused(401, "wrong_credentials")
    moderator.confirm(to("reactivate", ben))
    ben.get("/me").refused(401, "unauthenticated")
    anyone.log_in("ben").ok()


def test_renaming_signing_out_and_erasing(moderator, ada, ben, match):
    assert "is taken" in moderator.confirm(to("rename", ben), username="ADA")
    moderator.confirm(to("rename", ben), username=" Benjamin ")
    assert ben.inbox("staff_action")[0]["text"] == "Staff changed your username to Benjamin."
    moderator.confirm(to("sign_out", ben))
    ben.get("/me").refused(401, "unauthenticated")
    moderator.confirm(to("erase", ben))
    assert ada.see(match)["seats"][1]["player"]["deleted"]
    assert "ben" not in str(list(LogEntry.objects.values())).lower()
    assert "has been erased" in moderator.confirm(to("reactivate", ben))


def test_a_moderator_cannot_act_on_staff(moderator, boss):
    assert "Only a superuser" in moderator.confirm(to("deactivate", boss.user))
    assert "colleague" in boss.confirm(to("erase", boss.user))


def test_a_report_is_closed_and_a_delivery_retried(wait, moderator, ada, ben, match):
    ada.post(f"/users/{ben.id}/report", {"reason": "cheating", "match": match["id"]}).ok(204)
    assert f"Cheating ben ada {match['id'][:8]}" in moderator.read("accounts/report/?state=open")
    assert "Mark as dealt with" in moderator.read(
        f"accounts/report/{Report.objects.get().id}/change/"
    )
    moderator.confirm(f"accounts/report/act/close/?on={Report.objects.get().id}")
    assert "Nothing here" in moderator.read("accounts/report/?state=open")

    wait(600)
    retry = f"notifications/delivery/act/retry/?on={Delivery.objects.get().id}"
    assert "Refused" in moderator.confirm(retry)
    Delivery.objects.update(status="failed", attempts=10)
    moderator.confirm(retry)
    assert wait(1) == [("ben", "Your turn")]


def test_a_superuser_adds_staff_and_sets_passwords(boss, anyone, ada):
    form = {"password1": PASSWORD, "password2": PASSWORD}
    refused = boss.client.post("/admin/accounts/user/add/", form | {"username": "ADA"})
    assert list(refused.context["adminform"].errors) == ["username"]
    boss.client.post("/admin/accounts/user/add/", form | {"username": "Zoë"})
    zoe = User.objects.get(username="Zoë")
    boss.client.post(f"/admin/accounts/user/{zoe.id}/change/", {"is_staff": "on"})
    assert User.objects.get(id=zoe.id, is_active=True).is_staff
    session = boss.client.session.session_key
    boss.client.post(f"/admin/accounts/user/{ada.id}/password/", form | {"usable_password": "true"})
    assert boss.client.session.session_key == session  # Or a second click would be signed out.
    assert "Password changed successfully." in boss.read(f"accounts/user/{ada.id}/change/")
    ada.get("/me").refused(401, "unauthenticated")
