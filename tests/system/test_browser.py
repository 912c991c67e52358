"""The pages that people open, in Chromium."""

import re
from uuid import UUID

import pytest
from playwright.sync_api import expect

from harness.processes import wait_until
from tests.support.api import PASSWORD, Caller

pytestmark = [pytest.mark.slow, pytest.mark.needs("chromium")]


def test_the_reference_works_offline(page):
    page.goto("/api/docs")
    page.locator("#operations-tag-auth").click()
    operation = page.locator("#operations-auth-register")
    operation.click()
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text('"token"')


def test_an_account_is_verified_reset_and_deleted_with_no_app(server, page):
    def link(kind):
        return wait_until(
            lambda: re.search(rf"http\S+/{kind}/{UUID(dev.id).hex}[\w.-]+", server.output)
        )[0]

    def send(button, **fields):
        for name, text in fields.items():
            page.locator(f"[name={name}]").fill(text)
        page.get_by_role("button", name=button).click()
        return expect(page.locator("main"))

    dev = Caller(url=server.url).register("dev")
    page.goto(link("verify"))
    send("Confirm", password=PASSWORD).to_contain_text("dev@example.com is confirmed")
    page.goto("/account/reset")
    send("Send me a link", email=" DEV@example.com").to_contain_text("a link is on its way")
    page.goto(link("reset"))
    send("Set the password", password="short").to_contain_text("too short")
    send("Set the password", password="fig-lantern-17").to_contain_text("Sign in to the app as dev")
    dev.get("/me").refused(401, "unauthenticated")
    page.goto("/account/delete")
    send("Delete", name="dev", password=PASSWORD).to_contain_text("do not match")
    send("Delete", password="fig-lantern-17").to_contain_text("Your account is deleted")
    dev.log_in("dev", "fig-lantern-17").refused(401, "wrong_credentials")
