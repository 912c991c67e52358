"""The reference client, in Chromium, through the screen alone."""

import random
import re
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from harness.servers import Turnpost
from tests.support.api import MONKEYS, PASSWORD, Caller, start

pytestmark = pytest.mark.needs("chromium")

CHOICES = ".felt button, .tray button.primary"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def phone(new_page):
    """Anything on the console fails the test, unless the page has been told to expect it."""
    said = []

    def phone(url="/", *, as_player=None, **options):
        page = new_page(viewport={"width": 390, "height": 844}, **options)
        page.expected = "^$"
        page.on(
            "console", lambda line: re.search(page.expected, line.text) or said.append(line.text)
        )
        if as_player:
            page.add_init_script(f"localStorage.token = {as_player.token!r}")
        page.goto(url)
        if not as_player:
            tap(page, "Play as a guest")
        return page

    yield phone
    assert said == []


def tap(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def come_back(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def player_of(page, server):
    return Caller(page.evaluate("localStorage.token"), server.url)


def settle(page):
    """Skip replays until the table waits for somebody."""
    page.wait_for_function(
        """() => {
            document.querySelector(".tray .quiet")?.click();
            return document.querySelector(".felt[aria-busy=false] .card");
        }""",
        polling=20,
    )


def test_two_taps_reach_a_bot_and_the_keyboard_can_play(phone):
    page = phone()
    tap(page, "Too Many Monkeys")
    expect(page.locator(".standing")).to_contain_text("Your turn")
    page.get_by_role("button", name="Draw pile").focus()
    page.keyboard.press("Enter")
    expect(page.locator(".caption")).to_contain_text("drew a")
    settle(page)
    assert page.evaluate("Boolean(document.activeElement.closest('.board'))")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize(
    ("game", "rule", "value"),
    [("Too Many Monkeys", "Row size", "2"), ("ANiMaL MaNiacS!", "Turns each", "5")],
)
def test_two_people_play_to_the_end_check_the_deal_and_rematch(phone, game, rule, value):
    host = phone(reduced_motion="reduce")
    tap(host, "New match")
    host.get_by_label("Game").select_option(label=game)
    host.get_by_text("House rules", exact=True).click()
    host.get_by_label(rule).select_option(label=value)
    tap(host, "Invite friends")
    pages = [host, phone(host.get_by_label("Invitation link").input_value(), color_scheme="dark")]

    luck = random.Random(0)
    while not all(page.locator(".result").count() for page in pages):
        for page in pages:
            come_back(page)
            settle(page)
            if page.locator(CHOICES).count():
                cards = page.locator(".mine [aria-label=Hand] button").all()
                luck.choice(cards or page.locator(CHOICES).all()).click()

    assert any("You won" in page.locator(".result").inner_text() for page in pages)
    expect(host.locator(".result h2")).to_be_in_viewport()
    tap(host, "Check the deal")
    expect(host.locator(".verdict")).to_contain_text(re.compile(r"✓.*at the start.*again\. [1-9]"))
    unseen = "moves.flat().forEach((event) => Object.assign(event, { wild: ['x'], card: 'x' }))"
    for forged, verdict in ((unseen, "cards that were dealt"), ("commitment = ''", "committed")):
        host.evaluate(f"""() => {{
            const key = Object.keys(localStorage).find((key) => key.startsWith("promise"));
            const promise = JSON.parse(localStorage[key]);
            promise.{forged};
            localStorage[key] = JSON.stringify(promise);
        }}""")
        tap(host, "Check the deal")
        expect(host.locator(".verdict")).to_contain_text(re.compile(f"✗.*{verdict}"))

    for page in pages:
        tap(page, re.compile("rematch", re.IGNORECASE))
        expect(page.locator(".result")).to_have_count(0)
    come_back(host)
    expect(host.locator(".felt .place").first).to_be_visible()
    assert pages[0].url == pages[1].url


def test_a_move_whose_answer_is_lost_is_made_once(server, phone):
    ada, ben = (Caller(url=server.url).guest() for _ in range(2))
    match = start(ada, ben, game=MONKEYS)
    page, statuses = phone(f"/play#/match/{match['id']}", as_player=ada), []
    page.expected = "ERR_CONNECTION_RESET"

    def lose_the_first_answer(route):
        answer = route.fetch()
        statuses.append(answer.status)
        route.abort("connectionreset") if len(statuses) == 1 else route.fulfill(response=answer)

    page.route("**/moves?*", lose_the_first_answer)
    page.get_by_role("button", name="Draw pile").dblclick()
    expect(page.locator("#toast")).to_contain_text("No connection")
    expect(page.locator(".caption")).to_contain_text("drew a")
    assert (statuses, len(ada.log(match))) == ([201, 200], 2)
    expect(page.locator("#toast")).to_be_empty()


def test_it_polls_only_while_visible_and_recovers_from_a_stale_table(server, phone):
    ada, ben = (Caller(url=server.url).guest() for _ in range(2))
    match = start(ada, ben)
    page = phone(f"/play#/match/{match['id']}", as_player=ada)
    settle(page)
    with page.expect_response("**/updates?*") as polled:
        come_back(page)
    assert polled.value.status == 304

    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    come_back(page)
    for player in (ada, ben):
        player.move(match, "capture")
    page.wait_for_timeout(3500)
    assert page.evaluate(f"localStorage['seen/{match['id']}']") == "1"

    page.expected = "409"
    page.get_by_role("region", name="The wild").get_by_role("button").first.click()
    page.locator(".mine [aria-label=Hand] button").first.click()
    expect(page.locator(".caption")).to_contain_text("played a")
    settle(page)
    page.get_by_text("What happened").click()
    expect(page.locator(".story li")).to_have_count(3)
    assert len(ada.log(match)) == 3


def test_what_was_missed_is_replayed_and_markup_stays_text(server, phone):
    ada, ben = (Caller(url=server.url).guest() for _ in range(2))
    match = start(ada, ben)
    for player in (ada, ben):
        player.move(match, "capture")
    # No route takes such a name, so it is put straight into the database.
    rename = f"User.objects.filter(id={ben.id!r}).update(username={MARKUP!r})"
    assert server.run("turnpost", "shell", "-c", rename).returncode == 0

    page = phone(as_player=ada)
    expect(page.locator(".entry.due")).to_contain_text(f"with {MARKUP}")
    page.locator(".entry.due").click()
    expect(page.locator(".tray")).to_contain_text("While you were away")
    expect(page.locator(".caption")).to_contain_text(f"{MARKUP} played a")
    assert page.locator("img").count() == 0


def test_a_player_who_is_removed_from_a_lobby_is_told(server, phone):
    ada, ben = (Caller(url=server.url).guest() for _ in range(2))
    match = ada.create(seat_count=3)
    page = phone(match["join_url"], as_player=ben)
    expect(page.locator(".standing")).to_contain_text("Waiting for 1 more")
    page.expected = "404"
    ada.delete(f"/matches/{match['id']}/players/{ben.id}").ok()
    come_back(page)
    expect(page.locator("main")).to_contain_text("There is no such match")


def test_settings_are_saved_and_a_refusal_is_shown(server, phone):
    page = phone(timezone_id="Europe/Paris")
    tap(page, "Settings")
    me = player_of(page, server)

    def save(title, fill, says="Saved."):
        panel = page.locator("main > details", has=page.get_by_text(title, exact=True))
        panel.evaluate("node => node.open = true")
        page.locator("#toast").evaluate("node => node.textContent = ''")
        fill(panel)
        panel.get_by_role("button", name="Save").last.click()
        expect(page.locator("#toast")).to_contain_text(says)

    save("Standing orders", lambda panel: panel.get_by_label("Swap wild").select_option("Always"))
    save("Notifications", lambda panel: panel.get_by_label("Nudge").select_option("Neither"))
    save("Quiet hours", lambda panel: panel.get_by_role("checkbox").check())
    page.expected = "400"
    save("Vacation", lambda panel: panel.get_by_label("Back").fill("2100-01-01"), "allowance lasts")
    page.get_by_text("Account", exact=True).click()
    page.get_by_label("Username").fill("zed")
    save("Account", lambda panel: panel.get_by_label("Password", exact=True).fill(PASSWORD))

    saved = me.get("/me/settings").ok()
    assert saved["orders"][MONKEYS] == {"draw": "ask", "swap_wild": "always"}
    assert saved["preferences"]["channels"]["nudge"] == []
    assert (saved["preferences"]["time_zone"], saved["user"]["username"]) == ("Europe/Paris", "zed")

    page.get_by_text("Account", exact=True).click()
    tap(page, "Sign out")
    page.get_by_text("I have an account").click()
    page.get_by_label("Username").fill(" ZED")
    page.get_by_label("Password").fill(PASSWORD)
    tap(page, "Sign in")
    expect(page.locator("h1")).to_have_text("zed")


def test_an_operator_can_switch_it_off(tmp_path):
    with Turnpost(tmp_path, TURNPOST_CLIENT="off") as server:
        with urlopen(server.url) as answer:
            assert answer.url.endswith("/api/docs")
        for path in ("/play", "/static/play/main.js"):
            with pytest.raises(HTTPError, match="404"):
                urlopen(server.url + path)
        assert Caller(url=server.url).guest().create()["join_url"] is None
