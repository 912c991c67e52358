"""A phone that was handed over, or a tablet that was paired, stays with the family."""

import pytest
from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.support.browser import confirm, hand_over, lacks, prove, shows, sign_in, tap, unfold

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]

CONFIRMED = {"password": PASSWORD}
KEPT = "This device belongs to a family"


def enter_code(page, code):
    page.goto("/play#/sign-in")
    page.reload()
    panel = unfold(page, "I have a transfer code")
    panel.get_by_label("Transfer code").fill(code)
    tap(panel, "Use the code")


def pairing_code(child):
    return child.guardian.post(f"{child.route}/pairing_code", CONFIRMED).ok(201)["code"]


def sign_out(page):
    page.goto("/play#/account")
    tap(page, "Sign out")


def test_a_child_cannot_leave_a_phone_that_was_handed_over(api, phone):
    parent, stranger = api.register("mother"), api.register("stranger")
    parent.add_child("Mia")
    page = phone("/play#/family", as_player=parent)
    hand_over(page, "Mia")
    tap(page, "Account")
    shows(page, "Download the data")
    lacks(page, "Sign out")
    tap(page, "Change to a grown-up")
    sign_in(page, "stranger")
    shows(page, KEPT, "#toast.error")
    assert len(stranger.list("/me/devices")) == 1
    sign_in(page, "mother")
    shows(page, "mother", "h1")
    sign_out(page)
    shows(page, "Play as a guest")


def test_one_tap_changes_between_children_and_any_guardian_can_sign_in(api, phone):
    parent = api.register("parent")
    page = phone("/play#/family", as_player=parent)
    for name in ("Mia", "Tom"):
        page.get_by_label("Nickname").fill(name)
        page.keyboard.press("Enter")
        expect(page.get_by_role("link", name=name)).to_be_visible()
    hand_over(page, "Mia")
    parent.get("/me").refused(401, "unauthenticated")
    tap(page, "Change to Tom")
    shows(page, "Tom", "h1")

    api.signed_in(api.log_in("parent").ok()).share_family_with(api.register("latecomer"))
    tap(page, "Change to a grown-up")
    expect(page.get_by_label("Username or e-mail")).to_have_value("parent")
    sign_in(page, "latecomer")
    shows(page, "latecomer", "h1")


def test_an_ended_token_opens_no_way_out_while_a_sibling_is_signed_in(api, phone):
    parent, _ = api.register("aunt"), api.register("outsider")
    mia, _ = parent.add_child("Mia"), parent.add_child("Tom")
    page = phone("/play", as_player=api.signed_in(api.log_in("aunt").ok()))
    page.expected = "401"
    hand_over(page, "Mia")
    parent.delete(f"{mia.route}/devices").ok(204)
    page.reload()
    tab = page.context.new_page()
    tab.goto("/play")
    for each in (page, tab):
        shows(each, KEPT)
        lacks(each, "Play as a guest")
        expect(each.get_by_role("button", name="Change to")).to_have_text(["Change to Tom"])
    sign_in(page, "outsider")
    shows(page, KEPT, "#toast.error")
    tap(page, "Change to Tom")
    shows(tab, "Tom", "h1")
    tap(page, "Change to Mia")
    shows(page, "Mia cannot play here now", "#toast.error")


def test_a_tablet_is_paired_and_takes_only_the_codes_of_its_family(api, ada, phone, page):
    parent, neighbour = api.register("father"), api.register("neighbour")
    mia, tom, zoe = parent.add_child("Mia"), parent.add_child("Tom"), neighbour.add_child("Zoe")
    own = phone(f"/play#/child-account/{mia.id}", as_player=parent)
    prove(unfold(own, "Pair their own device"), "Make a pairing code")
    enter_code(page, own.get_by_label("Pairing code").input_value())
    shows(page, "Mia", "h1")

    for code in (pairing_code(zoe), ada.post("/auth/transfer_code").ok(201)["code"]):
        enter_code(page, code)
        shows(page, KEPT, "#toast.error")
    assert len(zoe.list("/me/devices")) == len(ada.list("/me/devices")) == 1
    enter_code(page, pairing_code(tom))
    shows(page, "Tom", "h1")
    tap(page, "Change to Mia")
    shows(page, "Mia", "h1")


def test_with_no_child_signed_in_a_password_or_pairing_code_enters_but_no_guest(api, ada, phone):
    parent, buyer = api.register("seller"), api.register("buyer")
    mia, zoe = parent.add_child("Mia"), buyer.add_child("Zoe")
    page = phone("/play", as_player=mia)
    page.expected = "401"
    shows(page, "Mia", "h1")
    parent.delete(mia.route, CONFIRMED).ok(204)
    enter_code(page, ada.post("/auth/transfer_code").ok(201)["code"])
    shows(page, KEPT, "#toast.error")
    lacks(page, "Play as a guest")
    enter_code(page, pairing_code(zoe))
    shows(page, "Zoe", "h1")

    buyer.delete(f"{zoe.route}/devices").ok(204)
    page.reload()
    sign_in(page, "seller")
    shows(page, "seller", "h1")
    sign_out(page)
    shows(page, "Play as a guest")


def test_a_failed_request_does_not_count_as_an_ended_token(api, phone):
    mia, _ = api.register("careful").add_child("Mia"), api.register("passer")
    page = phone("/play#/sign-in", as_player=mia)
    page.expected = "429"
    page.route("**/v1/me", lambda route: route.fulfill(status=429, json={"code": "throttled"}))
    sign_in(page, "passer")
    shows(page, KEPT, "#toast.error")


def test_growing_up_needs_a_device_of_their_own_and_frees_it(api, phone, page):
    parent = api.register("proud")
    mia = parent.add_child("Mia")
    mia.post("/auth/logout").ok(204)
    shared = phone("/play", as_player=api.signed_in(api.log_in("proud").ok()))
    shared.expected = "403"
    hand_over(shared, "Mia")
    tap(shared, "Change to a grown-up")
    sign_in(shared, "proud")
    for name in ("Family", "Mia", "Devices and account"):
        tap(shared, name)
    panel = unfold(shared, "Growing up")
    prove(panel, "Make the account their own")
    shows(shared, "Pair their own device first", "#toast.error")

    enter_code(page, pairing_code(mia))
    shows(page, "Mia", "h1")
    prove(panel, "Make the account their own")
    shows(shared, "Family", "h1")
    tap(page, "Account")
    shows(page, "Keep your matches")
    tap(page, "Sign out")
    confirm(page, "You have no password", "Sign out")
    shows(page, "Play as a guest")


def test_only_a_guardian_can_change_to_a_child_who_has_grown_up(api, phone):
    parent = api.register("uncle")
    mia, _ = parent.add_child("Mia"), parent.add_child("Tom")
    page = phone("/play", as_player=api.signed_in(api.log_in("uncle").ok()))
    hand_over(page, "Tom")
    parent.post(f"{mia.route}/grow_up", CONFIRMED).ok()
    tap(page, "Change to Mia")
    shows(page, "Mia cannot play here now", "#toast.error")
    tap(page, "Change to a grown-up")
    sign_in(page, "uncle")
    tap(page, "Family")
    tap(page, "Change to Mia")
    confirm(page, "need your password", "Change to Mia")
    shows(page, mia.name, "h1")
    assert page.evaluate("localStorage.household") is None
