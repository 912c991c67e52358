"""Verifying addresses, and changing and resetting passwords."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.notifications.models import Notice
from tests.support.api import DAY, HOUR, PASSWORD, Caller, start

pytestmark = pytest.mark.django_db

NEW = "fig-lantern-17"


@pytest.fixture
def link(wait, mailoutbox):
    """The link in the one mail that is waiting, which must be for this address."""

    def link(to):
        wait(1)
        [mail] = mailoutbox
        assert mail.to == [to]
        return re.search(r"http\S+", mail.body)[0]

    return link


def verify(caller, token, password=PASSWORD):
    return caller.post("/auth/verify_email", {"token": token, "password": password})


def move_to(player, email):
    return player.patch("/me", {"email": email, "password": PASSWORD})


def forget(caller, email="ada@example.com"):
    return caller.post("/auth/forgot_password", {"email": email})


def reset(caller, token, password=NEW):
    return caller.post("/auth/reset_password", {"token": token, "password": password})


def test_match_mail_waits_for_a_verified_address(wait, link, anyone, ben):
    ada = anyone.register("ada", verified=False)
    token = link("ada@example.com")
    start(ada, ben)
    assert wait(600) == []
    verify(anyone, f" {token}\n").ok(204)
    assert ada.get("/me").ok()["email_verified"]
    verify(anyone, token).refused(400, "invalid", field="token")
    start(ada, ben)
    assert wait(600) == [("ada", "Your turn")]


def test_a_link_comes_from_the_public_url_and_is_not_stored(settings, link, anyone):
    settings.TURNPOST_LINK_URL = "https://games.example.org"
    form = {"username": "ada", "password": PASSWORD, "email": "ada@example.com"}
    anyone.post("/auth/register", form, headers={"Host": "elsewhere.example"}).ok(201)
    url = link("ada@example.com")
    assert url.startswith("https://games.example.org/account/verify/")
    assert url.rpartition("/")[2] not in str(list(Notice.objects.values()))


def test_links_expire(now, link, anyone):
    ada = anyone.register("ada", verified=False)
    token = link("ada@example.com")
    now.shift(3 * DAY + 1)
    assert verify(anyone, token).refused(400, "invalid")["errors"][0]["code"] == "expired"
    ada.post("/auth/send_verification").ok(204)
    verify(anyone, link("ada@example.com")).ok(204)
    forget(anyone).ok(204)
    token = link("ada@example.com")
    now.shift(HOUR + 1)
    reset(anyone, token).refused(400, "invalid", field="token")


def test_a_link_serves_one_purpose(link, anyone):
    anyone.register("ada", verified=False)
    reset(anyone, link("ada@example.com")).refused(400, "invalid", field="token")


def test_an_unverified_claim_cannot_block_the_owner(wait, link, anyone):
    eve = anyone.register("eve", verified=False, email="ada@example.com", password=NEW)
    eves = link("ada@example.com")
    ada = anyone.register("ada", verified=False)
    verify(anyone, link("ada@example.com")).ok(204)
    verify(anyone, eves, NEW).refused(400, "invalid", field="token")
    assert not eve.get("/me").ok()["email_verified"]
    assert anyone.log_in("ada@example.com").ok()["user"]["id"] == ada.id
    forget(anyone).ok(204)
    assert reset(anyone, link("ada@example.com")).ok()["user"]["id"] == ada.id


def test_signing_up_with_a_taken_address_looks_the_same_and_tells_its_owner(wait, anyone, ada):
    eve = anyone.register("eve", verified=False, email="ADA@example.com")
    assert eve.get("/me").ok()["email"] == "ADA@example.com"
    assert wait(1) == [("ADA", "This addr")]


def test_asking_for_a_reset_does_the_same_work_for_any_address(wait, anyone, ada):
    work = []
    for address in ("ada@example.com", "bob@example.com"):
        with CaptureQueriesContext(connection) as captured:
            forget(anyone, address).ok(204)
        work.append([query["sql"].partition("VALUES")[0] for query in captured])
    assert work[0] == work[1]
    assert wait(1) == [("ada", "Choose a ")]


def test_the_old_address_holds_until_the_new_one_is_verified(wait, link, anyone, ada, ben):
    me = move_to(ada, "new@example.com").ok()
    assert (me["email_verified"], me["verified_email"]) == (False, "ada@example.com")
    token = link("new@example.com")
    start(ada, ben)
    assert wait(600) == [("ada", "Your turn")]
    verify(anyone, token).ok(204)
    assert wait(1) == [("ada", "Your acco")]
    anyone.log_in("ada@example.com").refused(401, "wrong_credentials")


def test_a_link_for_one_address_does_not_verify_the_next(link, anyone):
    ada = anyone.register("ada", verified=False)
    token = link("ada@example.com")
    move_to(ada, "ben@example.com").ok()
    verify(anyone, token).refused(400, "invalid", field="token")


def test_a_reset_works_once_and_signs_the_other_devices_out(link, anyone, ada):
    forget(anyone, " ADA@example.com ").ok(204)
    token = link("ada@example.com")
    reset(anyone, token, "short").refused(400, "invalid", field="password")
    anyone.signed_in(reset(anyone, token).ok()).get("/me").ok()
    ada.get("/me").refused(401, "unauthenticated")
    reset(anyone, token).refused(400, "invalid", field="token")
    anyone.log_in("ada", NEW).ok()


def test_a_change_needs_the_password_and_keeps_only_this_device(wait, anyone, ada):
    tablet = anyone.signed_in(anyone.log_in("ada").ok())
    change = {"password": PASSWORD, "new_password": NEW}
    for field, value in (("password", "guess"), ("new_password", "short")):
        ada.post("/auth/change_password", change | {field: value}).refused(
            400, "invalid", field=field
        )
    ada.post("/auth/change_password", change).ok(204)
    ada.get("/me").ok()
    tablet.get("/me").refused(401, "unauthenticated")
    assert wait(1) == [("ada", "Your pass")]
    anyone.guest().post("/auth/change_password", change).refused(403, "forbidden")


def test_a_mail_scanner_does_not_use_up_a_link(client, link, anyone):
    ada = anyone.register("ada", verified=False)
    url = link("ada@example.com")
    assert client.get(url).status_code == 200
    assert not ada.get("/me").ok()["email_verified"]
    assert "is confirmed" in client.post(url, {"password": PASSWORD}).text
    assert client.get(url).status_code == 404


def test_later_claims_do_not_crowd_out_the_first(now, wait, mailoutbox, anyone):
    for name in ("ada", *(f"eve{number}" for number in range(12))):
        now.shift(1)
        anyone.register(name, verified=False, email="ada@example.com", password=f"{NEW}{name[0]}")
    assert anyone.log_in("ada@example.com", f"{NEW}a").ok()["user"]["username"] == "ada"
    wait(1)
    forget(anyone).ok(204)
    wait(1)
    assert any(
        f"/reset/{User.objects.get(username='ada').id.hex}" in mail.body for mail in mailoutbox
    )


def test_a_changed_address_cannot_reset_the_password_at_once(wait, link, mailoutbox, anyone, ada):
    for email in (None, "eve@example.com"):
        move_to(ada, email).ok()
    assert ("ada", "Your acco") in wait(1)
    forget(anyone, "eve@example.com").ok(204)
    wait(1)
    assert "http" not in mailoutbox[0].body
    wait(3 * DAY)
    forget(anyone, "eve@example.com").ok(204)
    reset(anyone, link("eve@example.com")).ok()


def test_domains_that_differ_by_a_sharp_s_are_different_addresses(anyone):
    anyone.register("ada", email="a@strasse.example")
    ben = anyone.register("ben", email="A@Straße.example")
    assert anyone.log_in(" a@STRAßE.example").ok()["user"]["id"] == ben.id
    changed = move_to(ben, "a@strasse.example").ok()
    assert changed["email_verified"] is False


def test_the_stored_keys_of_such_addresses_are_migrated(anyone):
    anyone.register("ben", email="b@straße.example")
    User.objects.update(email_key="b@strasse.example", verified_email_key="b@strasse.example")
    import_module("accounts.migrations.0005_address_keys").make_keys_again(apps, None)
    keys = User.objects.values_list("email_key", "verified_email_key").get()
    assert keys == ("b@straße.example",) * 2


@pytest.mark.parametrize("had", [None, "ada@example.com"])
@pytest.mark.parametrize("wanted", ["eve@example.com", None])
def test_any_change_of_address_needs_the_password(anyone, had, wanted):
    ada = anyone.register("ada", email=had)
    assert ada.patch("/me", {"email": had}).ok()["email"] == had
    for given in ({}, {"password": "guess"}) if had != wanted else ():
        ada.patch("/me", {"email": wanted} | given).refused(400, "invalid", field="password")
    assert move_to(ada, wanted).ok()["email"] == wanted


def test_verifying_takes_the_token_or_the_password_as_well_as_the_link(client, link, anyone, ben):
    ada = anyone.register("ada", verified=False)
    url = link("ada@example.com")
    for stranger in (anyone, ben, Caller("dead")):
        for password in (None, "guess"):
            verify(stranger, url, password).refused(400, "invalid", field="password")
    assert client.post(url, {"password": "guess"}).status_code == 400
    assert not ada.get("/me").ok()["email_verified"]
    verify(ada, url, None).ok(204)


def test_guessing_the_password_by_a_link_is_limited_and_locks_nobody_out(link, anyone):
    anyone.register("ada", verified=False)
    url = link("ada@example.com")
    assert [verify(anyone, url, "guess").status for _ in range(21)] == [400] * 20 + [429]
    anyone.log_in("ada").ok()


def test_the_owner_of_a_mistyped_address_can_take_it_off(client, link, mailoutbox, anyone):
    ada = anyone.register("ada", verified=False, email="ida@example.com")
    confirm = link("ida@example.com")
    not_me = re.search(r"This is not me: (\S+)", mailoutbox[0].body)[1]
    assert client.get(not_me).status_code == 200
    assert ada.get("/me").ok()["email"] == "ida@example.com"
    assert client.post(not_me).status_code == 200
    assert ada.get("/me").ok()["email"] is None
    assert [client.get(url).status_code for url in (confirm, not_me)] == [404, 404]


def test_an_unverified_address_resets_no_guardians_password(wait, link, anyone):
    ada = anyone.register("ada", verified=False, email="ida@example.com")
    wait(1)
    forget(anyone, "ida@example.com").ok(204)
    from_before = link("ida@example.com")
    ada.add_child("Mia")
    reset(anyone, from_before).refused(400, "invalid", field="token")
    forget(anyone, "ida@example.com").ok(204)
    assert wait(1) == []
