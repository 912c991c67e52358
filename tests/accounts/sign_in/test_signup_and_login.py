import hashlib

import pytest

from accounts.models import Device, User
from accounts.sign_in.limits import FAILED_LOGINS
from tests.support.api import PASSWORD, Caller

pytestmark = pytest.mark.django_db


log_in = Caller().log_in


def test_signing_up_gives_a_token_and_stores_no_secret(ada):
    me = ada.get("/me").ok()
    assert (me["id"], me["username"], me["email"]) == (ada.id, "ada", "ada@example.com")
    assert User.objects.get().password.startswith("argon2$argon2id$")
    assert Device.objects.get().token_hash == hashlib.sha256(ada.token.encode()).hexdigest()


@pytest.mark.parametrize("email", [None, "", "  "])
def test_any_number_of_people_can_have_no_address(anyone, email):
    for name in ("ada", "ben"):
        assert anyone.register(name, email=email).get("/me").ok()["email"] is None


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("Ada", " aDA "),
        ("Zoë", "ZOE\u0308"),
        ("ada", "ａｄａ"),
        ("Straße", "STRASSE"),
        ("Mary Jo", "mary\u00a0 jo"),
        ("O'Neil", "o’neil"),
        ("अमृता", "अमृता"),
        ("علی\u200cرضا", "علیرضا"),
    ],
)
def test_a_name_matches_however_it_is_typed(anyone, stored, typed):
    anyone.register(stored, email=None)
    assert log_in(typed).ok()["user"]["username"] == stored
    again = anyone.post("/auth/register", {"username": typed, "password": PASSWORD})
    assert again.refused(400, "invalid", field="username")["errors"][0]["code"] == "taken"


def test_an_address_matches_however_it_is_typed(anyone, ada):
    assert log_in(" ADA@Example.com ").ok()["user"]["id"] == ada.id


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("username", name) for name in ("a@b", "a＠b", " ", "...", "x" * 41, "<b>", "a\u200b")),
        ("username", "ada\u3164"),
        ("username", 7),
        *(("password", weak) for weak in ("short", "password", "29384756102", "x" * 1001)),
        ("email", "not an address"),
        ("email", "a@example.com\r\nBcc: b@example.com"),
        ("is_staff", True),
    ],
)
def test_a_bad_sign_up_names_its_field(anyone, field, value):
    form = {"username": "ada", "password": PASSWORD} | {field: value}
    anyone.post("/auth/register", form).refused(400, "invalid", field=field)
    assert not User.objects.exists()


def test_a_wrong_name_and_a_wrong_password_get_one_answer(ada):
    wrong_password = log_in("ada", "guess").refused(401, "wrong_credentials")
    wrong_name = log_in("nobody").refused(401, "wrong_credentials")
    assert wrong_name | {"request_id": ""} == wrong_password | {"request_id": ""}


def test_signing_out_kills_this_token_alone(ada):
    tablet = Caller(log_in("ada").ok()["token"])
    ada.post("/auth/logout").ok(204)
    ada.get("/me").refused(401, "unauthenticated")
    tablet.get("/me").ok()
    ada.post("/auth/login", {"username": "ada", "password": PASSWORD}).ok()


def test_a_deactivated_user_is_shut_out(ada):
    User.objects.update(is_active=False)
    ada.get("/me").refused(401, "unauthenticated")
    log_in("ada").refused(401, "wrong_credentials")


@pytest.mark.parametrize("name", ["ada", "ada@example.com"])
def test_only_the_right_password_learns_that_an_account_is_closed(anyone, client, ada, name):
    User.objects.update(is_active=False)
    closed = log_in(name).refused(401, "wrong_credentials")
    assert (closed["reason"], closed["detail"]) == (
        "account_closed",
        "This account has been closed.",
    )
    guess, nobody = (log_in(each, "guess").json | {"request_id": ""} for each in (name, "nobody"))
    assert guess == nobody
    form = {"username": name, "password": PASSWORD}
    german = anyone.post("/auth/login", form, headers={"Accept-Language": "de"})
    assert "Konto" in german.json["detail"]
    page = client.post("/account/delete", {"name": name, "password": PASSWORD})
    assert "This account has been closed." in page.text


def test_wrong_passwords_are_limited_by_address_for_a_while(now, ada):
    for number in range(FAILED_LOGINS.times):
        log_in("ada").ok()
        forged = {"X-Forwarded-For": f"203.0.113.{number}"}
        log_in("ada", "guess", headers=forged).refused(401, "wrong_credentials")
    answer = log_in("ADA")
    answer.refused(429, "throttled")
    ada.get("/me").ok()
    now.shift(int(answer.headers["Retry-After"]))
    log_in("ada").ok()
