"""Preferences, and the language."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import MONKEYS, PASSWORD
from tests.support.browser import player_of, shows, tap, unfold

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]


def test_the_zone_is_set_at_sign_up_and_the_saved_one_is_shown(server, phone):
    page = phone(timezone_id="Europe/Paris")
    tap(page, "Settings")
    abroad = phone("/play#/settings", as_player=player_of(page, server), timezone_id="Asia/Tokyo")
    expect(abroad.get_by_label("Time zone")).to_have_value("Europe/Paris")


def test_no_avatar_is_offered_unless_the_operator_lists_some(ada, phone):
    page = phone("/play#/settings", as_player=ada)
    shows(page, "Time zone")
    expect(page.get_by_label("Avatar")).to_have_count(0)


def test_settings_are_saved(ada, phone):
    page = phone("/play#/settings", as_player=ada)

    def save(within, name="Save"):
        with page.expect_response(lambda response: response.request.method != "GET"):
            tap(within, name)

    orders = unfold(page, "Standing orders").locator("form", has_text="Too Many Monkeys")
    orders.get_by_label("Swapping a wild").select_option("Always")
    save(orders)
    notices = unfold(page, "Notifications")
    expect(notices).not_to_contain_text("Push")
    notices.get_by_label("You are nudged").uncheck()
    notices.get_by_label("Daily summary").fill("18:30")
    for point in (25, 50, 75, 90):
        notices.get_by_label(f"{point}%").set_checked(point == 25)
    save(notices)
    quiet = unfold(page, "Quiet hours")
    quiet.get_by_label("From").fill("21:15")
    save(quiet, "Turn on")
    expect(quiet).to_contain_text("Quiet hours are on")
    people = unfold(page, "Other people")
    people.get_by_label("public leaderboards").uncheck()
    save(people)

    saved = ada.get("/me/settings").ok()
    chosen = saved["preferences"]
    assert saved["orders"][MONKEYS]["swap_wild"] == "always"
    assert (chosen["channels"]["nudge"], chosen["reminders"]) == (["push"], [25])
    assert (chosen["digest_at"][:5], chosen["quiet_hours"]["start"][:5]) == ("18:30", "21:15")
    assert not chosen["on_leaderboards"]


def test_no_wording_of_the_api_reaches_a_player(ada, phone):
    page = phone("/play#/settings", as_player=ada)
    page.expected = "400"
    vacation = unfold(page, "Vacation")
    vacation.get_by_label("Back").fill("2100-01-01")
    tap(vacation, "Save")
    shows(page, "allowance lasts", "#toast")
    assert not re.search(r"\dT\d|null|`|[a-z]_[a-z]", page.locator("body").text_content())


@pytest.mark.parametrize(
    ("name", "heading"), [("Deutsch", "Einstellungen"), ("español", "Ajustes")]
)
def test_a_picked_language_follows_the_account(ada, phone, name, heading):
    page = phone("/play#/settings", as_player=ada)
    page.get_by_label("Language").select_option(label=name)
    shows(page, heading, "h1")
    shows(phone("/play#/settings", as_player=ada), heading, "h1")


def test_a_language_picked_before_signing_in_is_kept_but_not_passed_on(api, page):
    anna, _ = api.register("anna"), api.register("bob")
    page.goto("/play")
    page.get_by_label("Language").select_option(label="Deutsch")
    unfold(page, "Ich habe ein Konto")
    for name, greeting in (("anna", "Neue Partie"), ("bob", "New match")):
        page.locator("[name=username]").fill(name)
        page.locator("[name=password]").fill(PASSWORD)
        page.keyboard.press("Enter")
        shows(page, greeting)
        page.goto("/play#/sign-in")
    assert anna.get("/me/preferences").ok()["locale"] == "de"


def test_a_saved_language_that_is_not_on_offer_gives_way_to_the_browsers(phone, ada):
    ada.prefer(locale="fr").ok()
    page = phone("/play", as_player=ada, locale="de-AT")
    # The page starts again once it has read the preference.
    page.wait_for_function("() => localStorage.getItem('language') === 'fr'")
    shows(page, "Neue Partie")
