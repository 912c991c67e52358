"""Lost answers, no network, and news by the stream or by polling."""

import pytest
from playwright.sync_api import expect

from tests.support.api import MONKEYS, PASSWORD, start
from tests.support.browser import (
    at,
    come_back,
    lose_the_first_answer,
    route_until,
    settle,
    shows,
    stop_clocks,
    tap,
    unfold,
)

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]


def test_a_guest_whose_answer_is_lost_is_made_once(page):
    answers = lose_the_first_answer(page, "**/auth/guest")
    page.goto("/play")
    tap(page, "Play as a guest")
    expect(page.get_by_role("link", name="New match")).to_be_visible()
    assert [each.json()["token"] for each in answers] == [page.evaluate("localStorage.token")] * 2


def test_a_move_whose_answer_is_lost_is_made_once(ada, ben, phone):
    match = start(ada, ben, game=MONKEYS)
    page = phone(at(match), as_player=ada)
    page.expected = "ERR_CONNECTION_RESET"
    answers = lose_the_first_answer(page, "**/moves?*")
    settle(page)
    page.get_by_role("button", name="Draw pile").dblclick()
    shows(page, "No connection", "#toast")
    shows(page, "You drew", ".caption")
    assert ([each.status for each in answers], len(ada.log(match))) == ([201, 200], 2)
    expect(page.locator("#toast")).to_be_empty()


@pytest.mark.parametrize("leaves", [False, True])
def test_a_move_that_arrives_after_the_deadline_is_not_dropped_in_silence(ada, ben, phone, leaves):
    stop_clocks(ada, ben)
    match = start(ada, ben, game=MONKEYS, clock={"turn_seconds": 1})
    page = phone(at(match), as_player=ada)
    page.expected = "ERR_|409"
    settle(page)
    page.route("**/moves?*", lambda route: route.abort("internetdisconnected"))
    tap(page, "Draw pile")
    if leaves:
        tap(page, "Back")
    ada.delete("/me/vacation").ok(204)
    route_until(page, lambda: len(ada.log(match)) >= 2)
    page.unroute("**/moves?*")
    shows(page, "Your move was not played", "body")
    assert "player" not in [move["by"] for move in ada.log(match)]


def test_a_lost_answer_to_an_upgrade_or_a_new_password_is_a_success(api, ada, phone):
    page = phone("/play#/account", as_player=ada)
    page.expected = "ERR_CONNECTION_RESET|40[0-9]"
    upgrades = lose_the_first_answer(page, "**/auth/upgrade")
    page.get_by_label("Username").fill("unlucky")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    tap(page, "Save")
    shows(page, "Saved.", "#toast")

    changes = lose_the_first_answer(page, "**/auth/change_password")
    panel = unfold(page, "Change the password")
    panel.get_by_label("Your password").fill(PASSWORD)
    panel.get_by_label("New password").fill("fig-lantern-17")
    tap(panel, "Save")
    shows(page, "Your password is changed", "#toast")
    assert [each.ok for each in upgrades + changes] == [True, False, True, False]
    assert len(ada.list("/me/devices")) == 1
    api.log_in("unlucky", "fig-lantern-17").ok()


def test_it_polls_only_while_visible_and_recovers_from_a_stale_table(ada, ben, phone):
    match = start(ada, ben)
    page = phone(at(match), as_player=ada)
    settle(page)
    # Polls go one at a time. So if the page hides during one, no other can be on its way.
    polls = []
    page.route("**/updates?*", lambda route: polls.append(route))
    come_back(page)
    route_until(page, lambda: polls)
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    come_back(page)
    polls[0].continue_()
    assert polls[0].request.response().status == 304
    page.unroute("**/updates?*")

    for player in (ada, ben):
        player.move(match, "capture")
    page.wait_for_timeout(3500)
    assert page.evaluate(f"localStorage['{ada.id}/seen/{match['id']}']") == "1"

    page.expected = "409"
    page.get_by_role("region", name="The wild").get_by_role("button").first.click()
    page.locator(".mine [aria-label=Hand] button").first.click()
    expect(page.locator(".caption")).to_contain_text("played a")
    settle(page)
    unfold(page, "What happened")
    expect(page.locator(".story li")).to_have_count(3)
    assert len(ada.log(match)) == 3


@pytest.mark.parametrize("has_stream", [True, False])
def test_a_move_shows_by_the_stream_or_else_by_polling(ada, ben, phone, has_stream):
    match = start(ada, ben)
    page = phone("/healthz", as_player=ben)
    polls = []
    page.on("request", lambda request: "/updates" in request.url and polls.append(request))
    if not has_stream:
        page.expected = "503"
        page.route("**/me/events*", lambda route: route.fulfill(status=503))
    page.goto(at(match))
    settle(page)
    page.wait_for_timeout(1000)
    polls.clear()
    page.wait_for_timeout(4000)
    assert bool(polls) != has_stream
    ada.move(match, "capture")
    expect(page.locator(".caption")).to_contain_text("played a")
