"""Signing in and out, and whose state the browser keeps."""

import pytest
from playwright.sync_api import expect

from tests.support.api import PASSWORD, start
from tests.support.browser import (
    at,
    come_back,
    lose_the_first_answer,
    settle,
    shows,
    sign_in,
    tap,
    unfold,
)

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]


def test_a_form_left_open_never_saves_onto_another_account(api, phone):
    first, second = api.register("first"), api.register("second")
    page = phone("/play#/account", as_player=first)
    expect(page.get_by_label("Username")).to_have_value("first")
    tab = page.context.new_page()
    tab.goto("/play#/sign-in")
    sign_in(tab, "second")
    expect(page.get_by_label("Username")).to_have_value("second")
    tap(page, "Save")
    shows(page, "Saved.", "#toast")
    assert second.get("/me").ok()["email"] == "second@example.com"


def test_each_user_of_a_browser_gets_their_own_replay(api, phone):
    one, two = api.register("one"), api.register("two")
    match = start(one, two)
    one.move(match, "capture")
    page = phone(at(match), as_player=one)
    settle(page)
    page.goto("/play#/account")
    tap(page, "Sign out")
    unfold(page, "I have an account")
    sign_in(page, " TWO")
    page.locator(".entry.due").click()
    shows(page, "While you were away", ".tray")


def test_a_guest_is_warned_before_signing_in_and_nothing_is_merged(api, ada, ben, phone):
    api.register("settled")
    start(ada, ben)
    page = phone("/play", as_player=ada)
    tap(page, "Sign in")
    shows(page, "Your matches as a guest stay behind")
    expect(page.get_by_role("link", name="Keep them")).to_have_attribute("href", "#/account")
    sign_in(page, "settled")
    shows(page, "settled", "h1")
    expect(page.locator("a.entry")).to_have_count(0)


def test_a_closed_account_is_told_so(server, api, page):
    api.register("banned")
    code = "User.objects.filter(username='banned').update(is_active=False)"
    assert server.run("turnpost", "shell", "-c", code).returncode == 0
    page.goto("/play")
    unfold(page, "I have an account")
    sign_in(page, "banned")
    shows(page, "This account has been closed.", "body")


def test_an_ended_session_is_explained(api, phone):
    player = api.register("ended")
    page = phone("/play", as_player=player)
    page.expected = "401"
    shows(page, "ended", "h1")
    player.post("/auth/logout").ok(204)
    come_back(page)
    shows(page, "You have been signed out")


def test_a_transfer_code_signs_in_another_device(ada, phone, page):
    old = phone("/play#/account", as_player=ada)
    tap(unfold(old, "Use another device"), "Make a transfer code")
    lose_the_first_answer(page, "**/auth/transfer")
    page.goto("/play")
    panel = unfold(page, "I have a transfer code")
    panel.get_by_label("Transfer code").fill(
        old.get_by_label("Transfer code").input_value().lower()
    )
    tap(panel, "Use the code")
    shows(page, ada.name, "h1")


def test_a_new_address_needs_the_password_and_an_error_goes_with_the_next_success(api, phone):
    page = phone("/play#/account", as_player=api.register("mover"))
    page.expected = "400"
    password = page.get_by_label("A change of address needs it")
    expect(page.get_by_label("E-mail")).to_have_value("mover@example.com")
    expect(password).to_be_hidden()
    page.get_by_label("E-mail").fill("new@example.com")
    password.fill("not the password")
    tap(page, "Save")
    shows(page, "password", "#toast.error")
    password.fill(PASSWORD)
    tap(page, "Save")
    shows(page, "sent to new@example.com to confirm", "#toast")
    assert page.locator("#toast.error").count() == 0  # At once, since any toast fades in the end.
    shows(page, "not confirmed yet")


def test_the_data_is_downloaded_and_the_account_deleted(ada, phone):
    page = phone("/play#/account", as_player=ada)
    with page.expect_download() as download:
        tap(page, "Download the data")
    assert ada.id in download.value.path().read_text()
    tap(unfold(page, "Delete this account"), "Delete it for good")
    shows(page, "Play as a guest")
    ada.get("/me").refused(401, "unauthenticated")


def test_the_account_pages_lead_back(page):
    page.goto("/play")
    tap(unfold(page, "I have an account"), "Forgotten password?")
    tap(page.locator("header"), "Turnpost")
    shows(page, "Play as a guest")


def test_a_hidden_name_is_explained(api, phone):
    shows(phone("/play#/account", as_player=api.register("admin")), "Other people see you as")
