"""Friends, profiles, ratings and the inbox."""

import re

import pytest
from playwright.sync_api import expect

from harness.servers import Turnpost
from tests.support.api import MANIACS, Caller, start
from tests.support.browser import at, confirm, settle, shows, tap, unfold
from tests.support.ratings import win

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]


def test_a_friend_is_added_by_code_and_invited_in_one_tap(ada, ben, phone):
    page, other = (phone("/play#/friends", as_player=player) for player in (ada, ben))
    page.get_by_label("Their code").fill(other.get_by_label("Friend code").input_value().lower())
    page.keyboard.press("Enter")
    tap(page, ben.name)
    tap(page, "Invite to a match")
    tap(page, "Invite friends")
    shows(page, "Invited")

    other.goto("/play")
    tap(other, re.compile(r"Inbox \(\d\)"))
    tap(other, "invite")
    tap(other, "Take a seat")
    settle(page)
    assert [notice["read"] for notice in ben.inbox("friend_added")] == [True]


def test_a_rated_result_leads_to_a_profile_and_the_leaderboard(server, api, phone):
    winner, runner = api.register("winner"), api.register("runner")
    page = phone(at(win(winner, runner)), as_player=winner)
    settle(page)
    shows(page, re.compile(r"\d{4} \(\+\d+\)"), ".result")
    tap(page.locator(".result"), "runner")
    shows(page, "(provisional)")
    shows(page, "1 played, 0 ahead, 1 behind")

    assert (
        server.run("turnpost", "shell", "-c", "Rating.objects.update(matches=99)").returncode == 0
    )
    page.goto(f"/play#/leaderboard/{MANIACS}")
    expect(page.locator(".list li")).to_contain_text(["1.winner", "2.runner"])
    shows(page, "in place 1")
    page.get_by_label("Among").select_option("Friends")
    expect(page.locator(".list li")).to_have_count(1)


def test_a_player_is_reported_blocked_and_unblocked(ada, ben, phone):
    start(ada, ben)
    page = phone(f"/play#/player/{ben.id}", as_player=ada)
    tap(unfold(page, "Report"), "Send the report")
    shows(page, "Staff will look at it", "#toast")
    tap(page, "Block")
    confirm(page, f"Block {ben.name}?", "Block")
    shows(page, "Unblock")
    page.goto("/play#/friends")
    shows(page, "Blocked player #")
    tap(page, "Unblock")
    expect(page.get_by_text("Blocked")).to_have_count(0)
    assert ada.list("/me/blocks") == []


@pytest.mark.parametrize(("setting", "allowed"), [("accounts", {"account"}), ("nobody", set())])
def test_public_play_is_offered_only_to_those_who_may(new_folder, browser, setting, allowed):
    with Turnpost(new_folder(), TURNPOST_PUBLIC_PLAY=setting) as server:
        api = Caller(url=server.url)
        for kind, player in {"account": api.register("ada"), "guest": api.guest()}.items():
            with browser.new_context(base_url=server.url) as context:
                context.add_init_script(f"localStorage.token = {player.token!r}")
                page = context.new_page()
                for screen, landmark, offer in (
                    ("", "New match", "Public tables"),
                    ("new", "Invite friends", "Quick match"),
                    ("leaderboard", "Among", "Everyone"),
                ):
                    page.goto(f"/play#/{screen}")
                    shows(page, landmark)
                    assert (offer in page.locator("main").text_content()) == (kind in allowed)
