"""Calling a match off, the time bank, scores, easy bots and suggestions."""

import pytest
from playwright.sync_api import expect

from tests.support.api import DAY, MONKEYS, start
from tests.support.browser import at, confirm, lacks, settle, shows, tap, unfold
from tests.support.ratings import RATED, under_way

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]

LONG = {"options": {"triplets_to_win": 3}, "rated": False}


def test_a_rated_match_is_called_off_alone_until_both_have_moved(ada, ben, phone):
    page = phone(at(start(ada, ben, **RATED)), as_player=ada)
    settle(page)
    expect(page.get_by_role("button", name="Call off")).to_be_visible()
    lacks(page, "Suggest")
    tap(page, "Resign")
    confirm(page, "this calls the match off", "Cancel")
    tap(page, "Call off")
    confirm(page, "End this match", "Call off")
    shows(page, "Called off", ".result")


def test_later_it_takes_consent_which_can_be_taken_back(ada, ben, phone):
    match = under_way(ada, ben, **LONG)
    page = phone(at(match), as_player=ada)
    settle(page)
    tap(page, "Call off")
    confirm(page, "Ask the others", "Call off")
    shows(page, "Would like to call the match off: You")
    tap(page, "Do not call it off")
    expect(page.locator("main")).not_to_contain_text("Would like to call")

    ben.do("call_off", match).ok()
    shows(page, f"Would like to call the match off: {ben.name}")
    tap(page, "Call off")
    confirm(page, "End this match", "Call off")
    shows(page, "Called off", ".result")


def test_a_match_with_a_reserve_against_an_easy_bot(ada, phone):
    page = phone("/play#/new", as_player=ada)
    page.locator("[name=game]").select_option(MONKEYS)
    page.get_by_label("Time in reserve").select_option(str(3 * DAY))
    page.get_by_label("How bots play").select_option("easy")
    tap(page, "Play against bots")
    settle(page)
    shows(page, "left, with the reserve", ".standing")
    about = unfold(page, "Players and rules")
    expect(about).to_contain_text("Time in reserve3 days")
    expect(about).to_contain_text("Easy · Rounds won: ")


def test_scores_follow_the_moves_and_a_suggestion_is_a_legal_move(ada, ben, phone):
    match = start(ada, ben, **LONG)
    page = phone(at(match), as_player=ada)
    settle(page)
    tap(page, "Suggest a move")
    shows(page, "A bot would play: ", ".match-actions")
    assert len(ada.log(match)) == 1

    about = unfold(page, "Players and rules")
    match = ada.move(match, "capture")
    score = {each["name"]: each["value"] for each in ada.see(match)["seats"][0]["score"]}
    expect(about.locator("li").first).to_contain_text(f"Animals: {score['animals']}")
    expect(about.locator("li").first).to_be_visible()
    expect(page.locator(".match-actions")).not_to_contain_text("A bot would play")


def test_quick_match_keeps_the_chosen_length(ada, phone):
    page = phone("/play#/new", as_player=ada)
    page.locator("[name=game]").select_option(MONKEYS)
    page.locator("[name=length]").select_option("short")
    tap(page, "Quick match")
    shows(page, "Looking for other players", ".standing")
    [lobby] = ada.list("/matches")
    presets = {each["slug"]: each for each in ada.get(f"/games/{MONKEYS}").ok()["presets"]}
    assert lobby["options"]["row_size"] == presets["short"]["options"]["row_size"]
