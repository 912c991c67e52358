"""Runs axe-core on each screen. It needs the npm registry.

With SCREENSHOTS set to a folder, it also leaves a picture of each there.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

from harness.processes import wait_until
from harness.programs import ROOT
from tests.support.api import MONKEYS, Caller, start
from tests.support.browser import at, fits, settle
from tests.support.clubs import ask, match_between, new_club, open_league, start_league
from tests.support.ratings import win

AXE = "axe-core@4.10.3"
LOOKS = [
    (320, "light", "de"),
    (390, "dark", "en"),
    (390, "light", "es"),
    (1280, "light", "en"),
]
FAULTS = """async () => (await axe.run()).violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`))"""


@pytest.fixture(scope="module")
def axe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("axe")
    subprocess.run(["npm", "install", "--ignore-scripts", "--prefix", folder, AXE], check=True)
    return (folder / "node_modules/axe-core/axe.min.js").read_text()


def club_screens(api):
    teacher, parent, helper = (api.register(name) for name in ("teacher", "parent", "assistant"))
    eva, max_ = parent.add_child("Eva"), parent.add_child("Maximiliane")
    leo, guest = api.register("father").add_child("Leo"), api.guest()
    club = new_club(teacher, helper, eva, max_, leo)
    ask(club, api.register("latecomer").add_child("Ida")).ok(202)
    ask(new_club(helper, name="Chess Club"), eva).ok(202)
    unstarted = open_league(teacher, club, eva, leo, days=1)
    league = start_league(teacher, club, teacher, eva, max_, leo)
    wait_until(lambda: not teacher.get(league["route"]).ok()["starting"])
    leo.delete(f"{league['route']}/entry").ok(204)
    inside, joining = f"/play#/club/{club['id']}", f"/play#/join-club/{club['code']}"
    return {
        "clubs": (parent, "/play#/clubs"),
        "clubs-of-a-guest": (guest, "/play#/clubs"),
        "clubs-of-a-child": (eva, "/play#/clubs"),
        "welcome-to-a-club": (None, joining),
        "join-club": (parent, joining),
        "join-club-of-a-guest": (guest, joining),
        "join-club-of-a-child": (eva, joining),
        "club-of-a-leader": (teacher, inside),
        "club-of-a-guardian": (parent, inside),
        "club-of-a-child": (eva, inside),
        "new-league": (teacher, f"/play#/new-league/{club['id']}"),
        "league-open": (teacher, f"/play#/league/{unstarted['id']}"),
        "league-of-a-leader": (teacher, f"/play#/league/{league['id']}"),
        "league-of-a-guardian": (parent, f"/play#/league/{league['id']}"),
        "match-of-a-league": (eva, at(match_between(league, eva, max_))),
    }


@pytest.fixture(scope="module")
def screens(server):
    """By name: who looks, and at what. Each has something in its lists."""
    api = Caller(url=server.url)
    ada, ben, guests = api.register("ada"), api.register("ben"), [api.guest() for _ in range(5)]
    mia = ada.add_child("Mia")
    ada.befriend(ben)
    ada.add_child("Tom")
    ada.share_family_with(api.register("grandmother"))
    ada.introduce(mia, ben)
    neighbour, code = api.register("neighbour"), ada.get(f"{mia.route}/friend_code").ok()
    neighbour.post(f"{neighbour.add_child('Zoe').route}/friends", code).ok(202)
    night = {"quiet_hours": {"start": "20:00", "end": "07:00"}}
    ada.patch(f"{mia.route}/preferences", night).ok()
    watched, unstarted = start(mia, ben), mia.create(seat_count=3)
    ada.put(f"/me/blocks/{api.guest().id}")
    finished = win(ada, ben)
    wait_until(lambda: ada.see(finished)["rating_status"] == "counted")
    server.run("turnpost", "shell", "-c", "Rating.objects.update(matches=99)").check_returncode()
    maniacs = start(ada, ben)
    ben.post(f"/matches/{maniacs['id']}/phrases", {"phrase": "good_luck"}).ok(201)
    public = guests[0].create(visibility="public")
    ben.create(invite=[ada.id])
    plain = [
        "account",
        "family",
        "finished",
        "friends",
        "inbox",
        "leaderboard",
        "lobbies",
        "new",
        "settings",
    ]
    return {name: (ada, f"/play#/{name}") for name in plain} | {
        "welcome": (None, "/play"),
        "password-reset": (None, "/account/reset"),
        "home": (ada, "/play"),
        "home-of-a-guest": (guests[0], "/play"),
        "home-of-a-child": (mia, "/play"),
        "account-of-a-guest": (guests[0], "/play#/account"),
        "sign-in": (guests[0], "/play#/sign-in"),
        "account-of-a-child": (mia, "/play#/account"),
        "settings-of-a-child": (mia, "/play#/settings"),
        "sign-in-of-a-child": (mia, "/play#/sign-in"),
        "welcome-of-a-family": (None, "/play"),
        "family-of-one-guardian": (neighbour, "/play#/family"),
        "child-account": (ada, f"/play#/child-account/{mia.id}"),
        "child-match": (ada, f"/play#/child-match/{mia.id}"),
        "child-settings": (ada, f"/play#/child-settings/{mia.id}"),
        "lobby-watched": (ada, at(unstarted)),
        "match-watched": (ada, at(watched)),
        "child": (ada, f"/play#/child/{mia.id}"),
        "player": (ada, f"/play#/player/{ben.id}"),
        "join": (ada, public["join_url"]),
        "lobby": (ada, at(ada.create(seat_count=4, invite=[guests[1].id]))),
        "match": (ada, at(maniacs)),
        "match-of-five": (ada, at(start(ada, *guests[:4]))),
        "match-of-monkeys": (ada, at(start(ada, ben, game=MONKEYS))),
        "match-of-six": (ada, at(start(ada, *guests, game=MONKEYS))),
        "match-result": (ada, at(finished)),
        **club_screens(api),
    }


def test_no_screen_is_left_out(screens):
    table = re.search(
        r"SCREENS = {(.*?)};", (ROOT / "client/static/play/main.js").read_text(), re.S
    )
    routes = set(re.findall(r'(?:^|,)\s*"?([a-z-]+)', table[1]))
    assert routes == {url.split("/")[2] for _, url in screens.values() if "#" in url}


def test_a_fault_is_found(axe, page):
    page.set_content("<button></button>")
    page.evaluate(axe)
    assert any(fault.startswith("button-name") for fault in page.evaluate(FAULTS))


@pytest.mark.parametrize(("width", "scheme", "language"), LOOKS)
def test_each_screen_fits_and_is_accessible(axe, screens, new_page, width, scheme, language):
    viewport, faults = {"width": width, "height": 740}, {}
    page = new_page(
        viewport=viewport, color_scheme=scheme, locale=language, reduced_motion="reduce"
    )
    for name, (player, url) in screens.items():
        page.goto("/static/play/icon.svg")
        if name != "welcome-of-a-family":  # It follows a child's screen.
            page.evaluate("localStorage.removeItem('household')")
        page.evaluate("token => localStorage.token = token", player.token if player else "")
        page.goto(url)
        page.locator("h1").wait_for()
        if name.startswith("match"):
            settle(page)
        page.evaluate("document.querySelectorAll('details').forEach((node) => node.open = true)")
        page.wait_for_timeout(600)  # For what a panel fetches as it opens.
        if folder := os.environ.get("SCREENSHOTS"):
            path = Path(folder, f"{name}-{width}-{scheme}-{language}.png")
            page.screenshot(path=path, full_page=True)
        page.evaluate(axe)
        faults[name] = page.evaluate(FAULTS) + ([] if fits(page) else ["wider than the screen"])
    assert [f"{name}: {fault}" for name, found in faults.items() for fault in found] == []
