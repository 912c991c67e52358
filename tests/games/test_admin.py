import pytest
from django.contrib.auth.models import Permission

from accounts.limits import FAILED_LOGINS
from accounts.models import User
from accounts.notifications.models import Notice
from games.models import Match
from tests.support.api import PASSWORD, start

pytestmark = pytest.mark.django_db


@pytest.fixture
def match(ada, ben):
    match = start(ada, ben)
    ada.move(match, "borrow")
    return match


def page(client, path, status=200):
    response = client.get(f"/admin/{path}")
    assert response.status_code == status
    return response.text


def test_a_live_match_shows_its_seats_and_log_but_no_secret(admin_client, ada, match):
    shown = page(admin_client, f"games/match/{match['id']}/change/")
    log = page(admin_client, f"games/match/{match['id']}/log/")
    assert "Seat 1 must defend" in shown
    assert ">ben<" in shown
    assert "Hand:" not in shown
    assert bytes(Match.objects.get().seed).hex() not in shown + log
    assert log.count("cards=null") == log.count("card=null") == 2
    assert "deck=null" in log
    ada.do("resign", match).ok()
    assert "=null" not in page(admin_client, f"games/match/{match['id']}/log/")


def test_a_filter_cannot_ask_about_a_snapshot(admin_client, match):
    assert match["id"] in page(
        admin_client, f"games/match/?game={match['game']}&status__exact=active"
    )
    page(admin_client, "games/match/?snapshot__table__deck__0=5", 400)


def test_a_match_is_found_by_id_code_or_player(admin_client, match):
    link = f"/admin/games/match/{match['id']}/change/"
    for term in (match["id"], match["join_code"].lower(), "BEN"):
        assert link in page(admin_client, f"games/match/?q={term}")
    assert link not in page(admin_client, "games/match/?q=nobody")


def test_a_damaged_match_can_still_be_looked_at(admin_client, match):
    Match.objects.update(snapshot={})
    assert "verify_log" in page(admin_client, f"games/match/{match['id']}/change/")


def test_not_even_a_superuser_writes_to_a_match(admin_client, ada, match):
    for path in ("add/", f"{match['id']}/change/", f"{match['id']}/delete/"):
        assert admin_client.post(f"/admin/games/match/{path}", {"post": "yes"}).status_code == 403
    admin_client.post(f"/admin/accounts/user/{ada.id}/delete/", {"post": "yes"})
    assert ada.see(match)["version"] == 2


def test_the_log_needs_the_permission_to_view_matches(client, match):
    log = f"games/match/{match['id']}/log/"
    page(client, log, 302)
    staff = User.objects.create_user("sam", is_staff=True)
    client.force_login(staff)
    page(client, log, 403)
    staff.user_permissions.add(Permission.objects.get(codename="view_match"))
    page(client, log)
    page(client, f"{log}?after=x", 404)
    page(client, "games/match/nonsense/log/", 404)


def test_staff_add_and_edit_users_under_the_same_rules(admin_client, ada):
    form = {"password1": PASSWORD, "password2": PASSWORD}
    form |= {"devices-TOTAL_FORMS": 0, "devices-INITIAL_FORMS": 0}
    refused = admin_client.post("/admin/accounts/user/add/", form | {"username": "ADA"})
    assert list(refused.context["adminform"].errors) == ["username"]
    admin_client.post("/admin/accounts/user/add/", form | {"username": "Zoë"})
    edit = f"/admin/accounts/user/{User.objects.get(username_key='zoë').id}/change/"
    admin_client.post(edit, form | {"username": "Zed", "is_active": "on"})
    ada.post("/auth/login", {"username": "zed", "password": PASSWORD}).ok()


def test_people_and_notices_are_listed_without_secrets(wait, admin_client, ada, match):
    assert "ada@example.com" in page(admin_client, "accounts/user/?q=ada")
    shown = page(admin_client, f"accounts/user/{ada.id}/change/")
    assert "argon2" not in shown
    assert User.objects.get(id=ada.id).devices.get().token_hash not in shown
    wait(600)
    assert "Sent" in page(admin_client, "notifications/delivery/?status__exact=sent&q=ben")
    assert "Your turn" in page(admin_client, "notifications/notice/")
    page(admin_client, f"notifications/notice/{Notice.objects.first().id}/change/")


def test_a_new_password_signs_every_device_out(admin_client, ada):
    form = {"password1": "fig-lantern-17", "password2": "fig-lantern-17", "usable_password": "true"}
    admin_client.post(f"/admin/accounts/user/{ada.id}/password/", form)
    ada.get("/me").refused(401, "unauthenticated")


def test_the_admin_shares_the_limit_on_wrong_passwords(now, client):
    User.objects.create_superuser("sam", PASSWORD)
    for _ in range(FAILED_LOGINS.times):
        client.post("/admin/login/", {"username": "sam", "password": "guess"})
    assert (
        "Too many" in client.post("/admin/login/", {"username": "sam", "password": PASSWORD}).text
    )
