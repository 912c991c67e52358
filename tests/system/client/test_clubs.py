"""Clubs and their leagues, for a teacher, parents and children."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from harness.processes import wait_until
from tests.support.api import MANIACS, PASSWORD
from tests.support.browser import (
    at,
    come_back,
    confirm,
    fits,
    lacks,
    lose_the_first_answer,
    player_of,
    shows,
    sign_in,
    tap,
    unfold,
)
from tests.support.clubs import ask, match_between, new_club, open_league

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]


def line(page, text):
    return page.locator("li", has_text=text)


def panel(page, title):
    return page.locator("section", has=page.get_by_role("heading", name=title))


def choose_a_password(page, name):
    page.get_by_label("Username", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    tap(page, "Save")


def enter_code(page, text):
    page.get_by_label("Have a code or a link?").fill(text)
    page.get_by_role("button", name="Join").click()


def play_out(match, *players):
    for _ in range(200):
        if (match := players[0].see(match))["ended_at"]:
            return
        mover = match["seats"][match["waiting_on"][0]["seat"]]["player"]["id"]
        next(each for each in players if each.id == mover).move(match)
    pytest.fail("The match did not end.")


def rows_of(page):
    rows = page.locator(".standings tbody tr").all()
    return [row.locator("th, td").all_inner_texts() for row in rows]


def test_a_teacher_goes_from_nothing_to_a_printed_table(api, server, phone):
    teacher = phone(color_scheme="dark", timezone_id="Pacific/Auckland")
    teacher.expected = "ERR_CONNECTION_RESET"
    tap(teacher, "Clubs")
    choose_a_password(teacher, "teacher")
    teacher.get_by_label("The club's name").fill("Class 3B & Co")
    tries = lose_the_first_answer(teacher, "**/api/v1/clubs")
    tap(teacher, "Make the club")
    link = teacher.get_by_label("Invitation link").input_value(timeout=15_000)
    assert [answer.status for answer in tries] == [201, 200]

    # One parent has nothing either, and the link outlasts making an account.
    parent = phone(f"/play#/join-club/{teacher.locator('.code').inner_text()}")
    shows(parent, "No adult can invite or play your child")
    choose_a_password(parent, "parent")
    shows(parent, "Led by teacher")
    for name in ("Mia", "Tom"):
        parent.get_by_label("Nickname").fill(name)
        parent.get_by_role("button", name="Add").click()
        tap(parent, f"Ask for {name}")
        expect(line(parent, name)).to_contain_text("Asked.")
    zoe = api.register("neighbour").add_child("Zoe")
    neighbour = phone(as_player=zoe.guardian)
    enter_code(neighbour, link)
    with neighbour.expect_request("**/clubs/join") as sent:
        tap(neighbour, "Ask for Zoe")
    assert sent.value.post_data_json["club_name"] == "Class 3B & Co"
    shows(neighbour, "Asked.")

    come_back(teacher)
    expect(line(teacher, "Zoe")).to_contain_text("in the care of neighbour")
    for name in ("Mia", "Tom", "Zoe"):
        tap(line(teacher, name), "Admit")
        expect(panel(teacher, "Members")).to_contain_text(name)
    tap(teacher, "Open a league")
    teacher.get_by_label("Game").select_option(MANIACS)
    expect(teacher.get_by_label("Length")).to_have_value("short")
    last_day = datetime.now(ZoneInfo("Pacific/Auckland")).date() + timedelta(days=2)
    teacher.get_by_label("Last day").fill(str(last_day))
    tap(teacher, "Open the league")
    shows(teacher, "many may not finish in time")
    league = {"route": f"/leagues/{teacher.url.split('/')[-1]}"}
    terms = zoe.get(league["route"]).ok()
    ends_at = datetime.fromisoformat(terms["ends_at"]).astimezone(ZoneInfo("Pacific/Auckland"))
    assert f"{ends_at:%F %R}" == f"{last_day} 23:59"

    parent.goto("/play#/inbox")
    tap(parent, "Mia is now in Class 3B")
    clubmates = panel(parent, "Clubmates of Mia")
    expect(clubmates).to_contain_text(f"Mia sees: {zoe.name}")
    tap(clubmates, "Approve all the names shown")
    expect(clubmates).to_contain_text("Mia sees: Zoe")
    tap(parent, "ANiMaL MaNiacS!")
    for name in ("Mia", "Tom"):
        tap(parent, f"Enter {name}")
        shows(parent, f"Withdraw {name}")
    child = phone(as_player=zoe)
    for name in ("Clubs", "Class 3B", "ANiMaL MaNiacS!", "Enter myself"):
        tap(child, name)
    shows(child, "Withdraw myself")

    # The teacher enters too, and is the only adult.
    tap(teacher, "Enter myself")
    expect(panel(teacher, "Entrants").locator("li")).to_have_count(4)
    tap(teacher, "Start the league")
    confirm(teacher, "many may not finish in time", "Start the league")
    expect(teacher.locator(".standings tbody tr")).to_have_count(3, timeout=20_000)
    shows(teacher, "With nobody to play: teacher")
    wait_until(lambda: not zoe.get(league["route"]).ok()["starting"], seconds=20)
    results = unfold(teacher, "All matches and results")
    expect(results.locator("li")).to_have_count(3)
    expect(results.get_by_role("link")).to_have_count(0)
    come_back(parent)
    expect(panel(parent, "My family's matches").get_by_role("link")).to_have_count(3)

    come_back(child)
    panel(child, "My matches").get_by_role("link").first.click()
    tap(child, "Call off")
    confirm(child, "Ask the others", "Cancel")
    lacks(child, "Pause")
    tap(child, "League")
    shows(child, "Standings on")

    # Mia and Tom finish their match. Zoe stops playing, so hers last until the end date.
    guardian = player_of(parent, server)
    mia, tom = (
        api.signed_in(guardian.post(f"/me/children/{each['id']}/token", {}).ok(201))
        for each in guardian.list("/me/children")
    )
    play_out(match_between(league, mia, tom), mia, tom)
    end = f"League.objects.filter(id={terms['id']!r}).update(ends_at='{datetime.now(UTC)}')"
    server.run("turnpost", "shell", "-c", end).check_returncode()
    wait_until(lambda: zoe.get(league["route"]).ok()["status"] == "finished", seconds=30)

    come_back(teacher)
    shows(teacher, "Final standings")
    assert fits(teacher)
    teacher.evaluate("() => { window.print = () => (document.body.dataset.printed = 'yes') }")
    tap(teacher, "Print")
    expect(teacher.locator("body")).to_have_attribute("data-printed", "yes")
    teacher.emulate_media(media="print")
    teacher.set_viewport_size({"width": 700, "height": 1000})
    paper = teacher.locator("body").inner_text()
    assert re.match(r"ANiMaL MaNiacS!\s+Class 3B & Co\s+Finished · .+\d{4} to .+\d{4}", paper)
    assert paper.strip().endswith("and then by wins.")
    expect(teacher.locator("button:visible, nav:visible, .back:visible")).to_have_count(0)
    expect(teacher.locator("body")).to_have_css("color", "rgb(0, 0, 0)")
    rows = rows_of(teacher)
    assert sorted((row[1], row[2]) for row in rows) == [("Mia", "2"), ("Tom", "2"), ("Zoe", "2")]
    assert sum(int(row[-1]) for row in rows) == 6
    columns = ("played", "won", "tied", "lost", "points")
    assert rows == [
        [str(row["place"]), row["player"]["nickname"], *(str(row[name]) for name in columns)]
        for row in player_of(teacher, server).get(league["route"]).ok()["standings"]
    ]


def test_a_guardian_decides_whom_a_child_meets_and_takes_them_out(api, phone):
    leader, eva = api.register("coach"), api.register("mother").add_child("Eva")
    leo = api.register("father").add_child("Leo")
    club = new_club(leader, eva, leo, name="Chess Club")
    league = open_league(leader, club, eva, leo)
    leader.post(f"{league['route']}/start").ok(202)
    page = phone(f"/play#/club/{club['id']}", as_player=eva.guardian)
    clubmates = panel(page, "Clubmates of Eva")
    expect(clubmates).to_contain_text("in the care of father")
    tap(clubmates, "Rename")
    page.get_by_label("The name that Eva sees").fill("Leo B")
    tap(clubmates.locator("li"), "Save")
    shows(page, "Eva sees: Leo B")
    lacks(page, "Approve all")
    page.get_by_label("The club's name that Eva sees").fill("Tuesdays")
    with page.expect_response(f"**/clubs/{club['id']}"):
        tap(clubmates, "Save")

    child = phone(f"/play#/club/{club['id']}", as_player=eva)
    shows(child, "Tuesdays", "h1")
    tap(line(child, "Leo B"), "Invite to a match")
    expect(child.get_by_label("Leo B")).to_be_checked()
    tap(child, "Invite friends")
    expect(line(child, "Leo B")).to_contain_text("Invited")

    tap(clubmates, "Refuse")
    confirm(page, "in every club", "Refuse")
    shows(page, "Refused")
    tap(clubmates, "Allow")
    expect(clubmates).not_to_contain_text("Refused")

    tap(page, "Too Many Monkeys")
    tap(page, "Withdraw Eva")
    confirm(page, "forfeited", "Withdraw Eva")
    shows(page, "Left the league")
    assert [(row[0], row[-1]) for row in rows_of(page)] == [("1", "2"), ("2", "0")]
    child.goto(at(match_between(league, leo, eva)))
    shows(child, "Leo B won")
    tap(page, "Chess Club")
    tap(page, "Take Eva out of the club")
    confirm(page, "out of this club", "Take out")
    shows(page, "No clubs yet")


def test_a_child_hands_a_clubs_code_to_a_grown_up_who_asks_and_takes_it_back(api, phone):
    club, ida = new_club(api.register("head")), api.register("uncle").add_child("Ida")
    page = phone(as_player=ida)
    enter_code(page, club["code"].lower().replace("-", " "))
    shows(page, "A grown-up must do this for you")
    tap(page, "Change to a grown-up")
    sign_in(page, "uncle")
    tap(page, "Report the name")
    confirm(page, "offensive", "Send the report")
    shows(page, "Staff will look at it", "#toast")
    tap(page, "Ask for Ida")
    shows(page, "Asked.")
    tap(page, "My clubs")
    tap(line(page, "Ida"), "Take back")
    shows(page, "No clubs yet")
    lacks(page, "Take back")
    assert ida.guardian.list("/me/club_requests") == []


def test_a_founder_hands_the_club_on_and_the_last_leader_closes_it(api, phone):
    founder, heir, member = (api.register(name) for name in ("founder", "heir", "visitor"))
    club = new_club(founder, heir, member)
    league = open_league(founder, club)
    ask(club, api.register("stranger")).ok(202)
    page = phone(f"/play#/club/{club['id']}", as_player=founder)
    tap(line(page, "stranger"), "Refuse")
    expect(line(page, "stranger")).to_have_count(0)
    tap(page, "Replace the code")
    confirm(page, "stop working", "Replace the code")
    expect(page.locator(".code")).not_to_have_text(club["code"])
    renaming = unfold(page, "Rename the club")
    renaming.get_by_label("The club's name").fill("Cousins")
    tap(renaming, "Save")
    shows(page, "Cousins", "h1")
    tap(line(page, "visitor"), "Remove")
    confirm(page, "Remove visitor", "Remove")
    expect(line(page, "visitor")).to_have_count(0)
    tap(page, "Leave the club")
    confirm(page, "leaving closes the club", "Cancel")
    tap(line(page, "heir"), "Make a leader")
    confirm(page, "children's names", "Make a leader")
    shows(page, "Make a plain member")
    tap(page, "Step down")
    confirm(page, "no longer lead it", "Step down")
    expect(page.locator(".code")).to_have_count(0)

    other = phone(f"/play#/league/{league['id']}", as_player=heir)
    tap(other, "Call off the league")
    confirm(other, "entrants are told", "Call off the league")
    shows(other, "Cancelled")
    tap(other, "Cousins")
    tap(unfold(other, "Close this club"), "Close the club")
    confirm(other, "Close Cousins for good", "Close the club")
    shows(other, "No clubs yet")
    page.goto("/play#/inbox")
    tap(page, "Cousins has closed")
    shows(page, "No clubs yet")
