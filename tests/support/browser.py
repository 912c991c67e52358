"""Ways to use the reference client, for tests that go through its screen."""

import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from harness.processes import wait_until
from tests.support.api import PASSWORD, Caller


def tap(within, name):
    """The first button or link with this in its name."""
    found = within.get_by_role("button", name=name).or_(within.get_by_role("link", name=name))
    found.first.click()


def confirm(page, question, answer):
    expect(page.get_by_role("dialog")).to_contain_text(question)
    tap(page.get_by_role("dialog"), answer)


def unfold(page, title):
    panel = page.locator("details", has=page.locator("> summary", has_text=title))
    panel.locator("> summary").click()
    return panel


def shows(page, text, where="main"):
    expect(page.locator(where)).to_contain_text(text)


def sign_in(page, name, password=PASSWORD):
    page.get_by_label("Username or e-mail").fill(name)
    page.get_by_label("Password", exact=True).fill(password)
    page.get_by_role("button", name="Sign in").click()


def prove(panel, action):
    """Give the password in a panel, and send its form."""
    panel.get_by_label("Your password").fill(PASSWORD)
    panel.get_by_role("button", name=action).click()


def hand_over(page, nickname):
    page.goto("/play#/family")
    tap(page.locator("li", has_text=nickname), "Hand over")
    with page.expect_response("**/auth/logout"):
        confirm(page, "need your password", f"Change to {nickname}")
    shows(page, nickname, "h1")


def lacks(within, name):
    """Wait for the screen first, or this passes before it is drawn."""
    found = within.get_by_role("button", name=name).or_(within.get_by_role("link", name=name))
    expect(found).to_have_count(0)


def come_back(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def player_of(page, server):
    player = Caller(page.evaluate("localStorage.token"), server.url)
    return player.signed_in({"token": player.token, "user": player.get("/me").ok()})


def at(match):
    return f"/play#/match/{match['id']}"


def settle(page):
    """Skip replays until the table waits for somebody."""
    page.wait_for_function(
        """() => {
            document.querySelector(".tray .quiet")?.click();
            return document.querySelector(".felt[aria-busy=false] .card");
        }""",
        polling=20,
    )


def route_until(page, condition):
    """Wait, and go on handling the page's routes, which run only during a call to Playwright."""

    def check():
        page.wait_for_timeout(20)
        return condition()

    return wait_until(check, seconds=30)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def lose_the_first_answer(page, pattern):
    """The request is carried out all the same. Gives the list that each answer is added to."""
    answers = []

    def handle(route):
        answers.append(answer := route.fetch())
        route.abort("connectionreset") if len(answers) == 1 else route.fulfill(response=answer)

    page.route(pattern, handle)
    return answers


@contextmanager
def timers_stopped(page):
    """So that a double tap is one, however busy the machine is."""
    page.clock.install()
    page.clock.pause_at(time.time() + 5)
    yield
    page.clock.resume()
    page.wait_for_timeout(1000)


def stop_clocks(*players):
    """By a vacation, so that a short clock does not race the browser."""
    until = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    for player in players:
        player.put("/me/vacation", {"until": until}).ok()
