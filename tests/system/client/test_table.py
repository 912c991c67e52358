"""A running match: its clock, its story, and what stands around the table."""

import pytest
from playwright.sync_api import expect

from tests.support.api import MANIACS, MONKEYS, start, waiting
from tests.support.browser import (
    at,
    confirm,
    fits,
    player_of,
    settle,
    shows,
    stop_clocks,
    tap,
    timers_stopped,
    unfold,
)
from tests.support.ratings import win

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_timeout_is_told_and_warned_of_and_explains_a_forfeit(ada, ben, phone):
    stop_clocks(ben)
    match = start(ada, ben, clock={"turn_seconds": 1, "max_timeouts": 2})
    page = phone(at(match), as_player=ada)
    shows(page, "If you run out of time once more")
    story = unfold(page, "What happened")
    expect(story).to_contain_text("Your time ran out, so the game went on")
    ben.move(match, "capture")
    shows(page, "forfeited", ".result")
    expect(story).to_contain_text("Your time ran out, and no more timeouts were allowed.")
    assert ada.name not in story.inner_text()


@pytest.mark.parametrize("by", ["finger", "keyboard"])
def test_a_double_tap_on_skip_plays_nothing(ada, ben, phone, by):
    match = start(ada, ben, game=MONKEYS)
    page = phone("/play", as_player=ada)
    pile = page.get_by_role("button", name="Draw pile")

    def again():
        # Where the second tap lands depends on the table, so this one is aimed at an action.
        box = pile.bounding_box()
        page.mouse.click(box["x"] + 20, box["y"] + 20) if by == "finger" else pile.press("Enter")

    with timers_stopped(page):
        page.goto(at(match))
        page.get_by_role("button", name="Skip ahead").press("Enter")
        again()
    assert len(ada.log(match)) == 1
    again()
    shows(page, "You drew", ".caption")


def test_news_keeps_the_chosen_animal(ada, ben, phone):
    match = start(ada, ben)
    page = phone(at(match), as_player=ada)
    settle(page)
    page.get_by_role("region", name="The wild").get_by_role("button").first.click()
    ben.do("pause", match).ok()
    shows(page, "Would like a pause")
    expect(page.locator("[aria-pressed=true]")).to_have_count(1)
    page.locator(".mine [aria-label=Hand] button").first.click()
    shows(page, "You played", ".caption")


def test_the_story_reaches_back_to_the_deal(ada, ben, phone):
    match = start(ada, ben, options={"turns_each": 200, "triplets_to_win": 3})
    while match["version"] < 105:
        player = (ada, ben)[waiting(match)[0]]
        match = player.send(match, player.see(match)["legal_actions"][-1]).ok(201)["match"]
    page = phone(at(match), as_player=ada)
    settle(page)
    story = unfold(page, "What happened")
    for count in (30, 60, 90):
        expect(story.locator("li")).to_have_count(count)
        tap(story, "Show earlier moves")
    expect(story.locator("li")).to_have_count(105)
    expect(story.locator("li").last).to_contain_text("The animals were dealt")
    expect(story.get_by_role("button")).to_have_count(0)


def test_the_own_hand_is_in_sight_on_the_smallest_phone(api, phone):
    players = [api.guest() for _ in range(3)]
    page = phone(at(start(*players)), as_player=players[0], viewport={"width": 320, "height": 568})
    for _ in ("after the replay", "after a reload"):
        settle(page)
        page.wait_for_function("""() => {
            const box = (selector) => document.querySelector(selector).getBoundingClientRect();
            return box(".mine").bottom <= box(".dock").top;
        }""")
        page.evaluate("scrollTo(0, 0)")
        page.reload()


@pytest.mark.parametrize(("game", "seats"), [(MONKEYS, 6), (MANIACS, 5)])
def test_a_full_table_fits_a_small_phone(api, phone, game, seats):
    players = [api.guest() for _ in range(seats)]
    match = start(*players, game=game)
    page = phone(at(match), as_player=players[0], viewport={"width": 390, "height": 740})
    settle(page)
    dock = page.locator(".dock").bounding_box()
    for part in (".middle", ".mine"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= dock["y"] + 1
    sizes = page.locator(".card small:visible").evaluate_all(
        "nodes => nodes.map((node) => parseFloat(getComputedStyle(node).fontSize))"
    )
    assert min(sizes, default=11) >= 11
    assert fits(page)


def test_the_last_minute_is_not_called_none(ada, ben, phone):
    page = phone(at(start(ada, ben, clock={"turn_seconds": 29})), as_player=ada)
    shows(page, "under a minute left", ".standing")


def test_more_time_is_given_once_and_a_vacation_is_named(ada, ben, phone):
    match = start(ben, ada)
    page, other = (phone(at(match), as_player=ada) for _ in range(2))
    settle(page)
    page.get_by_role("button", name="Give more time").dblclick()
    shows(page, f"{ben.name} has 1 day more", "#toast")
    other.get_by_role("button", name="Give more time").click()
    shows(other, f"already given {ben.name} more time", "#toast")
    shows(page, "48 hours left", ".standing")
    expect(page.get_by_role("button", name="Give more time")).to_have_count(0)
    expect(page.get_by_role("button", name="Nudge")).to_be_visible()

    ben.put("/me/vacation", {"until": ada.see(match)["waiting_on"][0]["deadline"]}).ok()
    shows(page, "on vacation until", ".standing")
    expect(page.get_by_role("button", name="Nudge")).to_have_count(0)


def test_a_shared_first_place_is_a_tie(ada, ben, phone):
    match = win(ada, ben, rated=False, seating="joined")
    page = phone("/play", as_player=ada)

    def share_it(route):
        news = ada.get(route.request.url).ok()
        news["match"]["seats"][1]["rank"] = 1
        route.fulfill(json=news)

    page.route("**/updates?*", share_it)
    page.goto(at(match))
    settle(page)
    shows(page, f"A tie: You and {ben.name}", ".result")


def test_a_declined_rematch_is_told_and_none_is_offered_against_nobody(ada, ben, phone):
    match = start(ada, ben)
    page = phone(at(match), as_player=ada)
    settle(page)
    tap(page, "Resign")
    confirm(page, "Give up", "Resign")
    tap(page, "Rematch")
    shows(page, "Invited")
    ben.do("leave", {"id": ben.see(match)["rematch"]}).ok(204)
    shows(page, f"Not joining this rematch: {ben.name}")

    ben.delete("/me", {}).ok(204)
    page.goto(at(match))
    expect(page.get_by_role("button", name="Check the deal")).to_be_visible()
    expect(page.get_by_role("button", name="rematch")).to_have_count(0)


def test_orders_are_given_in_a_running_match_and_the_story_says_so(ada, ben, phone):
    match = start(ada, ben, game=MONKEYS)
    page = phone(at(match), as_player=ada)
    settle(page)
    orders = unfold(page, "Standing orders")
    orders.get_by_label("Drawing").select_option("Always")
    tap(orders, "Save")
    expect(unfold(page, "What happened")).to_contain_text(
        "Your standing orders played. You", timeout=30_000
    )


def test_a_preset_and_a_plan(server, ben, phone):
    page = phone(reduced_motion="reduce")
    tap(page, "New match")
    page.get_by_label("Game").select_option(label="ANiMaL MaNiacS!")
    page.get_by_label("Length").select_option(label="Short")
    expect(page.locator(".pace")).to_contain_text("About 6 days")
    page.get_by_text("House rules", exact=True).click()
    page.get_by_label("Triplets to win").select_option(label="3")  # So that it cannot end early.
    page.get_by_label("Make routine choices for me").check()
    tap(page, "Invite friends")
    match, ada = (
        ben.join({"join_code": page.locator(".code").inner_text()}).ok(),
        player_of(page, server),
    )
    route = f"/matches/{match['id']}"
    orders = ada.get(f"{route}/orders").ok()
    assert (match["options"]["turns_each"], orders["defend"]) == (5, "highest")
    if not match["legal_actions"]:
        ada.move(match, "capture")

    expect(page.locator(".standing")).to_contain_text("Waiting for " + ben.name)
    page.get_by_text("Plan ahead").click()
    page.get_by_role("button", name="Add a turn").dblclick()
    expect(page.locator(".plan li")).to_contain_text(["Capture: "])
    page.get_by_label("Action").select_option(index=6)
    tap(page, "Add a fallback")
    expect(page.locator(".plan li")).to_contain_text(["; or else "])
    assert fits(page)
    [turn] = ada.get(f"{route}/plan").ok()["turns"]
    ben.move(match, "borrow")
    expect(page.locator(".plan li")).to_have_count(0, timeout=30_000)
    planned = [move["action"] for move in ada.log(match) if move["by"] == "plan"]
    assert planned == turn[:1]


def test_what_was_missed_is_replayed_and_markup_stays_text(server, ada, ben, phone):
    match = start(ada, ben)
    for player in (ada, ben):
        player.move(match, "capture")
    # No route takes such a name, so it is put straight into the database.
    rename = f"User.objects.filter(id={ben.id!r}).update(username={MARKUP!r})"
    assert server.run("turnpost", "shell", "-c", rename).returncode == 0

    page = phone("/play", as_player=ada)
    expect(page.locator(".entry.due")).to_contain_text(f"with {MARKUP}")
    page.locator(".entry.due").click()
    expect(page.locator(".tray")).to_contain_text("While you were away")
    expect(page.locator(".caption")).to_contain_text(f"{MARKUP} played a")
    assert page.locator("img").count() == 0
