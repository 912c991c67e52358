"""What `turnpost new_game` writes, played in the browser: with its own table, and with none."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from harness.programs import ROOT, environment
from harness.servers import Turnpost
from tests.support.api import DICE, start
from tests.support.browser import at, fits, route_until, shows, tap, unfold
from tests.support.packages import register

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]


@pytest.fixture(scope="module")
def server(new_folder):
    folder = new_folder()
    for name in ("Sealed Bids", "Bare Bids"):
        subprocess.run(["turnpost", "new_game", name], cwd=folder, env=environment(), check=True)
    shutil.rmtree(folder / "bare-bids/bare_bids/client")
    shutil.copytree(
        ROOT / "examples/higher_lower", folder / DICE, ignore=shutil.ignore_patterns("client")
    )
    projects = [str(register(folder / name)) for name in ("sealed-bids", "bare-bids", DICE)]
    with Turnpost(folder, PYTHONPATH=":".join(projects)) as server:
        yield server


def click(page, target):
    """Skip any replay until this can be tapped, and wait for the move's answer."""

    def is_offered():
        page.evaluate("document.querySelector('.tray .quiet')?.click()")
        return target.is_visible() and not page.locator(".holding-taps").count()

    route_until(page, is_offered)
    with page.expect_response("**/moves?replay=true") as answer:
        target.click()
    assert answer.value.status == 201


def facts(within):
    names, values = (within.locator(tag).all_inner_texts() for tag in ("dt", "dd"))
    return dict(zip(names, values, strict=True))


def test_a_new_game_is_played_against_a_bot_to_its_end(phone):
    page = phone()
    tap(page, "Sealed Bids")
    for number in range(1, 6):
        click(page, page.get_by_role("button", name=f"Card {number}"))
    expect(page.locator(".standing")).to_contain_text(re.compile("won|A tie"), timeout=60_000)
    story = unfold(page, "What happened")
    for words in ("You bid 1.", "You bid 5.", "made a bid.", "The bids were"):
        expect(story).to_contain_text(words)
    expect(story).not_to_contain_text("None")
    assert fits(page)


def test_a_game_with_no_table_is_shown_in_words_under_the_players_names(ada, ben, phone):
    match = ada.create(game="bare-bids", options={"cards": 2})
    # Ben joins in the browser, since a Caller checks views against the games of this process.
    tap(his := phone(match["join_url"], as_player=ben), "Take a seat")
    shows(his, "Your turn", ".standing")
    page = phone(at(match), as_player=ada)
    click(page, page.get_by_role("button", name="Bid · 2"))
    expect(page.locator(".felt[aria-busy=false]")).to_be_visible()
    shows(page, "Waiting for", ".standing")
    theirs = page.get_by_role("region", name=ben.get("/me").ok()["username"])
    assert facts(theirs) == {"Hands": "1, 2", "Has bid": "No", "Last bids": "–", "Points": "0"}
    assert facts(page.get_by_role("region", name="You", exact=True))["Has bid"] == "Yes"
    prize = facts(his.locator(".felt > .facts"))["Prize"]
    assert facts(page.locator(".felt > .facts")) == {"Prize": prize, "Your bid": "2"}
    assert fits(page)


def test_two_dice_are_not_taken_for_one_for_each_of_two_seats(ada, ben, phone):
    match = start(ada, ben, game=DICE)
    page = phone(at(match), as_player=ada)
    shows(page, "Your turn", ".standing")
    dice = ", ".join(map(str, ada.see(match)["view"]["dice"]))
    assert facts(page.locator(".felt > .facts")) == {"Dice": dice}
    assert facts(page.locator(".opponent")) == {"Lives": "3"}


DRAW = """async ([view, own]) => {
    const { plainTable } = await import("/static/play/plain-table.js");
    const game = { piece_names: { q: "queen", 1: "ace" } };
    game.table = { ...plainTable(game), ...own };
    const seats = ["Ada", "<b>Ben"].map((username) => ({ player: { username } }));
    const match = { seats, you: null, waiting_on: [] };
    document.querySelector("main").replaceChildren(...game.table.draw({ match, view }).flat());
    return game.table.label({ type: "steal", from_seat: 1, card: "q" }, match);
}"""


def test_the_plain_table_names_seats_and_pieces_and_can_be_told_what_is_by_seat(phone):
    page = phone()
    shows(page, "Play a bot")
    rows = [{"seat": 1, "cards": ["q", "q"]}, {"seat": 0, "cards": []}]
    view = {"turn": 1, "rows": rows, "trumps": [1, 2], "last": {"seat": 0, "won": True}}
    view |= {"round": 1, "top_card": 1, "active_players": 1, "winners": [1]}
    assert page.evaluate(DRAW, [view, {"bySeat": ["rows"]}]) == "Steal · <b>Ben · Queen"
    assert facts(page.get_by_role("region", name="<b>Ben")) == {"Cards": "Queen, Queen"}
    assert facts(page.locator("main > .facts")) == {
        "Turn": "<b>Ben",
        "Trumps": "1, 2",
        "Last": "Seat Ada, Won Yes",
        "Round": "1",
        "Top card": "Ace",
        "Active players": "1",
        "Winners": "<b>Ben",
    }
