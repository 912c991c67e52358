"""The operator's own name, links, templates and error reports, on a real server."""

import gzip
import sqlite3
from urllib.request import urlopen

import pytest

from harness.processes import wait_until
from harness.servers import Turnpost
from tests.support import scenes
from tests.support.api import Caller, start
from tests.support.receiver import Receiver

OURS = {
    "TURNPOST_NAME": "Otter & Söhne",
    "TURNPOST_SUPPORT_EMAIL": "help@example.com",
    "TURNPOST_TERMS_URL": "https://example.com/terms",
    "TURNPOST_PRIVACY_URL": "https://example.com/privacy",
}


def read(url):
    with urlopen(url) as response:
        return response.read().decode()


@pytest.mark.slow
def test_players_see_the_operator_and_not_us(folder, smtp):
    (own := folder / "templates/notifications").mkdir(parents=True)
    (own / "account_email.html").write_text("<p>Our own: {{ email.text }}</p>")
    given = OURS | scenes.QUICK_CLOCK | {"TURNPOST_TEMPLATE_DIR": "templates"}
    with Turnpost(folder, EMAIL_URL=smtp.url, **given) as server:
        anyone = Caller(url=server.url)
        assert list(anyone.get("/meta").ok()["operator"].values()) == list(OURS.values())
        for path in ("/play", "/account/reset", "/account/delete", "/admin/login/"):
            page = read(server.url + path)
            assert ("Otter &amp; Söhne" in page, "Turnpost" in page) == (True, False)
        assert 'href="https://example.com/privacy"' in read(f"{server.url}/play")

        anyone.register("ada")
        [mail] = wait_until(lambda: smtp.messages)
        text = mail.get_body(["plain"]).get_content()
        assert [value for value in OURS.values() if value not in text] == []
        assert ("Turnpost" in text, mail["Reply-To"]) == (False, "help@example.com")
        assert mail["From"].addresses[0].display_name == "Otter & Söhne"
        assert "Our own: To use this address" in mail.get_body(["html"]).get_content()


def test_sentry_is_told_where_an_error_was_and_no_secret(folder):
    with Receiver() as sentry:
        dsn = f"{sentry.url.replace('://', '://key@')}/1"
        with Turnpost(folder, SENTRY_DSN=dsn) as server:
            ada, ben = (Caller(url=server.url).register(name) for name in ("ada", "ben"))
            match = start(ada, ben)
            database = sqlite3.connect(folder / "data/turnpost.sqlite3", isolation_level=None)
            database.execute("UPDATE games_match SET snapshot = '{\"hidden-card\": 1}'")
            database.close()
            assert ada.get(f"/matches/{match['id']}").status == 500
            [(body, _)] = wait_until(lambda: sentry.requests)
    sent = gzip.decompress(body).decode()
    for told in ("ValidationError", "load_snapshot", "/api/v1/matches/<id>"):
        assert told in sent
    for secret in (ada.token, "hidden-card", '"vars"', match["id"]):
        assert secret not in sent
