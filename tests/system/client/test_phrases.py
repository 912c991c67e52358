import pytest
from playwright.sync_api import expect

from tests.support.api import start
from tests.support.browser import at, settle, shows, tap, unfold

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]


def test_phrases_are_said_heard_and_muted(ada, ben, phone):
    match = start(ada, ben)
    page, route = phone(at(match), as_player=ada), f"/matches/{match['id']}"
    settle(page)
    ben.post(f"{route}/phrases", {"phrase": "good_luck"}).ok(201)
    shows(page, f"{ben.name}: Good luck!")
    panel = unfold(page, "Say something")
    tap(panel, "Thank you!")
    shows(page, "You: Thank you!")
    assert ben.list(f"{route}/phrases")[-1]["phrase"] == "thank_you"
    with page.expect_response("**/phrases/mute"):
        panel.get_by_label("Mute this table").check()
    ben.post(f"{route}/phrases", {"phrase": "oops"}).ok(201)
    tap(panel, "Hello!")
    shows(page, "You: Hello!")
    expect(panel).not_to_contain_text(f"{ben.name}: Oops!")
