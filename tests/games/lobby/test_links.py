"""An invitation that reaches somebody who has no app yet."""

import re

import pytest

from config.env import app_links
from config.env.environment import Environment
from harness.servers import Turnpost
from tests.support.api import MANIACS, Caller, start

pytestmark = pytest.mark.django_db

APP = {
    "TURNPOST_APPLE_APP_IDS": "abcde12345.com.example.App, ABCDE12345.com.example.beta",
    "TURNPOST_ANDROID_PACKAGE": "com.example.app",
    "TURNPOST_ANDROID_FINGERPRINTS": "0a" * 32,
    "TURNPOST_APP_STORE_URL": "https://apps.example.com/id1",
    "TURNPOST_PLAY_STORE_URL": "https://play.example.com/details?id=com.example.app",
    "TURNPOST_APP_JOIN_LINK": "myapp://join/{code}",
}


@pytest.fixture
def configure(settings, monkeypatch, tmp_path):
    def configure(**changes):
        for name, value in (APP | changes).items():
            monkeypatch.setenv(name, value)
        settings.TURNPOST_APP = app_links.read(Environment(tmp_path / ".env"))
        settings.TURNPOST_JOIN_LINK = "/join/{code}"  # The default, once an app is set.

    return configure


def links(page):
    return re.findall(r'class="button" href="([^"]+)"', page.text)


def test_a_code_shows_what_it_is_for_and_names_nobody(anyone, ada, ben):
    lobby = ada.create(seat_count=4, invite=["ben"], clock={"turn_seconds": 3600})
    typed = lobby["join_code"].lower().replace("-", "%20")
    assert anyone.get(f"/join_codes/{typed}").ok() == {
        "code": lobby["join_code"],
        "game": MANIACS,
        "status": "open",
        "seat_count": 4,
        "free_seats": 2,
        "clock": lobby["clock"],
        "options": lobby["options"],
        "rated": False,
    }
    ada.do("join_code", lobby).ok()
    anyone.get(f"/join_codes/{typed}").refused(404, "not_found")


def test_wrong_guesses_share_one_limit(now, settings, client, anyone, ada, ben):
    settings.TURNPOST_LIMITS = settings.TURNPOST_LIMITS | {"join_codes_by_address": 3}
    code = ada.create()["join_code"]
    for _ in range(5):
        anyone.get(f"/join_codes/{code}").ok()
    anyone.get("/join_codes/AAAA").refused(404, "not_found")
    assert client.get("/join/%00<b>").status_code == 404
    ben.join({"join_code": "AAAA"}).refused(404, "not_found")
    anyone.get(f"/join_codes/{code}").refused(429, "throttled")
    assert client.get(f"/join/{code}").status_code == 429


def test_the_page_offers_the_app_the_stores_and_the_browser(configure, client, ada, ben):
    code = ada.create(seat_count=3)["join_code"]
    assert links(client.get(f"/join/{code}")) == [f"/play#/join/{code}"]
    configure()
    page = client.get(f"/join/{code.lower()}/", headers={"Accept-Language": "de"})
    assert "2 von 3 Plätzen sind frei. Du hast 1 Tag für jeden Zug." in page.text
    stores = [APP["TURNPOST_APP_STORE_URL"], APP["TURNPOST_PLAY_STORE_URL"]]
    assert links(page) == [f"myapp://join/{code}", *stores, f"/play#/join/{code}"]
    assert not re.search(r"\bada\b", page.text)
    assert "The match has started." in client.get(f"/join/{start(ada, ben)['join_code']}").text


def test_the_well_known_files_come_from_the_settings(configure, client):
    apple, android = "/.well-known/apple-app-site-association", "/.well-known/assetlinks.json"
    assert [client.get(each).status_code for each in (apple, android)] == [404, 404]
    configure()
    (details,) = client.get(apple).json()["applinks"]["details"]
    assert details["appIDs"] == ["ABCDE12345.com.example.App", "ABCDE12345.com.example.beta"]
    assert details["components"] == [
        {"/": "/join/*"},
        {"/": "/play", "#": "/join/*"},
        {"/": "/play", "#": "/match/*"},
    ]
    (statement,) = client.get(android).json()
    assert statement["relation"] == [
        "delegate_permission/common.handle_all_urls",
        "delegate_permission/common.get_login_creds",
    ]
    assert statement["target"]["sha256_cert_fingerprints"] == [":".join(["0A"] * 32)]


@pytest.mark.parametrize("name", APP)
def test_a_bad_setting_is_named(configure, name):
    with pytest.raises(SystemExit, match=name):
        configure(**{name: "nonsense"})


@pytest.mark.slow
def test_with_an_app_a_join_url_leads_to_the_page(folder):
    with Turnpost(folder, **APP) as server:
        lobby = Caller(url=server.url).guest().create()
    assert lobby["join_url"] == f"/join/{lobby['join_code']}"
