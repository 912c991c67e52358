import pytest
from playwright.sync_api import expect, sync_playwright

from harness.programs import find
from harness.servers import Turnpost

# With some deals a replay outlasts Playwright's five seconds. This stays well below the client's
# poll, every 30 s, so that a lost hint still fails a test.
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def server(new_folder):
    """What `make run` starts: SQLite, and the built-in scheduler."""
    with Turnpost(new_folder()) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find("chromium"))
        yield browser
        browser.close()


@pytest.fixture
def new_page(server, browser):
    """Each page has its own context. An error in one, or a request beyond the server, fails."""
    trouble = []

    def refuse(route):
        trouble.append(route.request.url)
        route.abort()

    def new_page(**options):
        page = browser.new_context(base_url=server.url, **options).new_page()
        page.route(lambda url: not url.startswith(server.url), refuse)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        return page

    yield new_page
    for context in browser.contexts:
        context.close()
    assert trouble == []


@pytest.fixture
def page(new_page):
    return new_page()
