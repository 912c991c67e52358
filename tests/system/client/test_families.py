"""Guardians, and how they look after a child's friends, matches and settings."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.api import column
from tests.support.browser import at, confirm, lacks, prove, settle, shows, tap, unfold

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]


@pytest.fixture
def adult(api, request):
    """The tests share a server, so each gets names of its own."""
    return lambda name: api.register(f"{name}{request.node.location[1]}")


@pytest.fixture
def parent(adult):
    return adult("parent")


@pytest.fixture
def mia(parent):
    return parent.add_child("Mia")


@pytest.fixture
def zoe(adult):
    return adult("neighbour").add_child("Zoe")


def code_of(child):
    return child.guardian.get(f"{child.route}/friend_code").ok()


def friends_of(player):
    people = [each["player"] for each in player.list("/me/friends")]
    return [each["nickname"] or each["username"] for each in people]


def test_a_guardian_joins_by_code_cannot_remove_the_first_and_leaves(adult, parent, mia, phone):
    other = adult("other")
    first, second = (phone("/play#/family", as_player=each) for each in (parent, other))
    second.expected = "403"
    shows(first, "A forgotten password cannot be reset")
    prove(unfold(first, "Add a guardian"), "Make a family code")
    joining = unfold(second, "Join another family")
    expect(joining).to_contain_text("Your children come too")
    code = first.get_by_label("Family code", exact=True).input_value()
    joining.get_by_label("Their family code").fill(code)
    prove(joining, "Join the family")
    shows(second, "Mia")

    prove(unfold(second, "Remove a guardian"), "Remove from the family")
    shows(second, "only a guardian who joined after you", "#toast.error")
    prove(unfold(second, "Leave this family"), "Leave the family")
    shows(second, "Join another family")
    assert other.list("/me/children") == []


def test_the_inbox_leads_to_a_later_guardian_who_is_removed(adult, parent, mia, phone):
    parent.share_family_with(other := adult("other"))
    page = phone("/play#/inbox", as_player=parent)
    tap(page, "is now a guardian")
    prove(unfold(page, "Remove a guardian"), "Remove from the family")
    shows(page, "Join another family")
    assert other.list("/me/children") == []


def test_a_request_is_approved_under_another_name_and_for_one_sibling(
    adult, parent, mia, zoe, phone
):
    tom, eve, asker = parent.add_child("Tom"), parent.add_child("Eve"), adult("asker")
    zoe.guardian.post(f"{zoe.route}/friends", code_of(mia)).ok(202)
    own = phone("/play#/friends", as_player=asker)
    own.get_by_label("Their code").fill(code_of(mia)["code"])
    own.keyboard.press("Enter")
    shows(own, "waits for their guardian")

    page = phone("/play#/family", as_player=parent)
    shows(page, f"Waiting to be friends with Mia: {asker.name} and Zoe")
    tap(page, "Approve or refuse")
    shows(page, f"A child, in the care of {zoe.guardian.name}")
    request = page.locator(".request", has_text=asker.name)
    request.get_by_label("The name that Mia sees").fill("Grandpa")
    request.get_by_label("Also a friend of Tom").check()
    tap(request, "Approve")
    shows(page, "Grandpa", ".friend")
    assert [friends_of(each) for each in (mia, tom, eve)] == [["Grandpa"], ["Grandpa"], []]


def test_refusing_and_blocking_each_show_a_fresh_code(ada, ben, parent, mia, phone):
    codes = [code_of(mia)]
    for asker in (ada, ben):
        asker.post("/me/friends", codes[0]).ok(202)
    page = phone("/play#/inbox", as_player=parent)
    tap(page, "asks to be a friend of Mia")
    tap(page.locator(".request", has_text=ada.name), "Refuse")
    expect(page.locator(".request")).to_have_count(1)
    codes.append({"code": page.get_by_label("Friend code").input_value()})
    tap(page, "Block")
    confirm(page, f"Block {ben.name}?", "Block")
    expect(page.locator(".request")).to_have_count(0)
    expect(page.get_by_label("Friend code")).to_have_value(code_of(mia)["code"])
    assert codes[0] != codes[1] != code_of(mia)
    assert [each["player"]["id"] for each in parent.list("/me/blocks")] == [ben.id]


def test_a_friend_is_added_named_renamed_and_removed(ada, parent, mia, zoe, phone):
    page = phone(f"/play#/child/{mia.id}", as_player=parent)
    page.get_by_label("Their code").fill(code_of(zoe)["code"])
    page.keyboard.press("Enter")
    shows(page, "waits for their guardian")
    page.get_by_label("Their code").fill(ada.get("/me/friend_code").ok()["code"])
    page.get_by_label("The name that Mia sees").fill("Auntie")
    page.keyboard.press("Enter")
    shows(page, "Auntie", ".friend")
    tap(page, "Rename")
    page.locator(".friend input").fill("Aunt Ada")
    page.keyboard.press("Enter")
    shows(page, "Aunt Ada", ".friend")
    assert friends_of(mia) == ["Aunt Ada"]

    before = code_of(mia)
    tap(page, "Remove")
    confirm(page, "The friend code is replaced", "End it")
    shows(page, "No friends yet")
    assert page.get_by_label("Friend code").input_value() == code_of(mia)["code"] != before["code"]


def test_a_match_is_opened_for_siblings_watched_and_left(parent, mia, phone):
    tom = parent.add_child("Tom")
    page = phone(f"/play#/child/{mia.id}", as_player=parent)
    tap(page, "New match for Mia")
    page.get_by_label("Tom").check()
    lacks(page, "Quick match")
    tap(page, "Create the match")
    settle(page)
    [match] = tom.list("/matches")
    assert {each["id"] for each in column(match, "player")} == {mia.id, tom.id}

    page.goto(f"/play#/child/{mia.id}")
    tap(page, "Take out")
    confirm(page, "It counts as resigning", "Take out")
    shows(page, "None is under way")
    assert "resigned" in column(tom.see(match), "status")


def test_a_watching_guardian_is_offered_a_seat_only_when_invited(adult, parent, mia, phone):
    parent.share_family_with(other := adult("other"))
    parent.add_child("Tom")
    match = mia.create(seat_count=4)
    page, tablet = phone(at(match), as_player=other), phone(at(match), as_player=mia)
    shows(page, "You are watching as a guardian")
    lacks(page, "Take a seat")
    lacks(page, "No, thanks")
    for name in ("Tom", other.name):
        tap(tablet, f"+ {name}")
        expect(tablet.locator("li", has_text=name)).to_contain_text("Invited")
    tap(page, "Take a seat")
    shows(page, "Leave")


@pytest.mark.parametrize("is_child", [False, True])
def test_a_missing_friendship_is_asked_for_in_one_tap(adult, phone, is_child):
    parent = adult(f"host{is_child:d}")
    mia, tom = parent.add_child("Mia"), parent.add_child("Tom")
    friend = adult(f"friend{is_child:d}")
    friend, name = (friend.add_child("Zoe"), "Zoe") if is_child else (friend, friend.name)
    parent.introduce(mia, friend)
    page = phone(f"/play#/child-match/{mia.id}", as_player=parent)
    page.expected = "403"
    page.get_by_label("Players").select_option("3")
    for each in ("Tom", name):
        page.get_by_label(each).check()
    tap(page, "Create the match")
    confirm(page, f"Tom and {name} are not friends yet", "Ask for the friendship")
    shows(page, "waits for their guardian" if is_child else "friends now", "#toast")
    if is_child:
        friend.guardian.post(f"{friend.route}/friend_requests/{tom.id}").ok(201)
    tap(page, "Create the match")
    shows(page, "Waiting for 1 more")


def test_a_stranger_in_a_lobby_needs_a_code(ada, parent, mia, phone):
    match = parent.create(seat_count=3)
    ada.join(match).ok()
    page = phone(at(match), as_player=parent)
    page.expected = "40[34]"
    tap(page, "+ Mia")
    confirm(page, "are not friends yet", "Ask for the friendship")
    confirm(page, "This friendship needs a code", "Enter a code")
    shows(page, "Mia", "h1")


def test_an_adult_who_is_the_missing_friend_is_told_what_to_do(parent, mia, zoe, phone):
    parent.introduce(mia, zoe)
    page = phone(zoe.create()["join_url"], as_player=parent)
    page.expected = "403"
    tap(page, "Take a seat")
    confirm(page, "Ask their guardian for the child's friend code", "Friends")
    shows(page, "Friends", "h1")


def test_a_guardian_sets_what_the_child_then_cannot_change(parent, mia, phone):
    page = phone(f"/play#/child/{mia.id}", as_player=parent)
    tap(page, "Settings")
    with page.expect_response("**/preferences"):
        shows(page, "Settings of Mia", "h1")
        page.get_by_label("Time zone").select_option("Europe/Paris")
    page.get_by_label("From").fill("19:30")
    tap(page, "Turn on")
    shows(page, "Quiet hours are on")
    vacation = unfold(page, "Vacation")
    vacation.get_by_label("Back").fill(f"{datetime.now(UTC) + timedelta(days=3):%Y-%m-%d}")
    tap(vacation, "Save")
    shows(page, "Mia is away until")
    assert parent.get("/me/settings").ok()["preferences"]["quiet_hours"] is None

    tablet = phone("/play#/settings", as_player=mia)
    expect(tablet.get_by_label("Time zone")).to_have_value("Europe/Paris")
    expect(tablet.get_by_label("Time zone")).to_be_disabled()
    quiet = unfold(tablet, "Quiet hours")
    expect(quiet).to_contain_text("from 19:30 until 07:00")
    expect(quiet.locator("input, button")).to_have_count(0)


def test_a_guest_is_not_offered_the_notices_of_a_guardian(ada, parent, phone):
    for player, count in ((parent, 1), (ada, 0)):
        notices = unfold(phone("/play#/settings", as_player=player), "Notifications")
        expect(notices).to_contain_text("You are nudged")
        expect(notices.get_by_label("Your family changes")).to_have_count(count)


def test_a_child_can_report_any_guardian_but_block_only_others(adult, ada, parent, mia, phone):
    parent.share_family_with(other := adult("other"))
    parent.introduce(mia, ada)
    page = phone(f"/play#/player/{other.id}", as_player=mia)
    tap(unfold(page, "Report"), "Send the report")
    shows(page, "Staff will look at it", "#toast")
    lacks(page, "Block")
    page.goto(f"/play#/player/{ada.id}")
    shows(page, "Block")


def test_a_child_is_exported_signed_out_and_deleted(parent, mia, phone):
    page = phone(f"/play#/child-account/{mia.id}", as_player=parent)
    with page.expect_download() as download:
        tap(page, "Download the data")
    assert mia.id in download.value.path().read_text()
    tap(page, "Sign out")
    shows(page, "Not signed in anywhere")
    mia.get("/me").refused(401, "unauthenticated")
    prove(unfold(page, "Delete this account"), "Delete it for good")
    shows(page, "Family", "h1")
    assert parent.list("/me/children") == []
