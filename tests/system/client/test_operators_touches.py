"""The operator's avatars and chosen deals, and what staff announce."""

import pytest
from playwright.sync_api import expect

from harness.servers import Turnpost
from tests.support.api import MANIACS, Caller, start
from tests.support.browser import at, fits, shows, tap

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]

NEWS = "Down <b>on Sunday</b>."
ANNOUNCE = f"""
from datetime import timedelta
from django.utils import timezone
Announcement.objects.create(text={NEWS!r}, ends_at=timezone.now() + timedelta(hours=1))
"""


@pytest.fixture(scope="module")
def server(new_folder):
    with Turnpost(new_folder(), TURNPOST_AVATARS="🦊,otter") as server:
        yield server


def choose(page, label):
    tap(page, "Settings")
    with page.expect_response("**/api/v1/me"):
        page.get_by_role("combobox", name="Avatar").select_option(label=label)
    tap(page, "Back")
    shows(page, "Play a bot")


def test_an_avatar_is_picked_shown_beside_the_name_and_cleared(ada, ben, phone):
    page = phone("/play", as_player=ada)
    choose(page, "🦊")
    expect(page.locator("h1 .avatar")).to_have_text("🦊")
    theirs = phone(at(start(ada, ben)), as_player=ben)
    shows(theirs, f"🦊 {ada.get('/me').ok()['username']}", ".opponent h2")
    expect(theirs.locator(".mine .avatar")).to_have_count(0)
    assert fits(theirs)
    theirs.goto(f"/play#/player/{ada.id}")
    expect(theirs.locator("h1 .avatar")).to_have_text("🦊")

    choose(page, "No avatar")
    expect(page.locator(".avatar")).to_have_count(0)
    assert ada.get("/me").ok()["avatar"] is None


def test_an_announcement_is_shown_as_text_on_both_first_screens_until_it_ends(server, page):
    page.clock.install()
    page.goto("/play")
    tap(page, "Play as a guest")
    tap(page, "Settings")
    server.run("turnpost", "shell", "-c", ANNOUNCE).check_returncode()
    tap(page, "Back")
    expect(page.locator(".announcement")).to_have_text(NEWS)

    page.evaluate("localStorage.removeItem('token')")
    page.reload()
    shows(page, "Play as a guest")
    expect(page.locator(".announcement")).to_have_text(NEWS)
    page.clock.fast_forward("01:01:00")
    expect(page.locator(".announcement")).to_have_count(0)


def test_players_are_told_when_the_operator_chose_the_deal(server, ada, ben, phone):
    key = server.run("turnpost", "create_server_key", "deals").stdout.strip()
    form = {"game": MANIACS, "players": [ada.id, ben.id], "seed": "ab" * 32}
    chosen = Caller(key, server.url).post("/server/matches", form).ok(201)
    for match, count in ((chosen, 1), (start(ada, ben), 0)):
        page = phone(at(match), as_player=ada)
        shows(page, "How to play")
        expect(page.get_by_text("chose this deal")).to_have_count(count)
