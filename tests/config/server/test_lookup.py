"""Each route is served as it declares. `serving.txt` has all that are not served by default."""

import gzip
import re
from pathlib import Path
from uuid import UUID, uuid4

import pytest
from django.http import HttpResponse
from django.urls import URLResolver, get_resolver, include, path
from django.views import View
from msgspec import Struct

from accounts.devices.callers import Caller, DeviceWithRevision
from config import urls
from config.server import lookup, polls
from games.matches.inputs import MatchId
from tests.support.api import document
from tests.support.serving import confirmed, environ, polled
from webapi.http.lanes import PASSWORDS, Lane
from webapi.http.serving import Poll, in_lane
from webapi.routing import etags
from webapi.routing.answers import Conditional
from webapi.routing.routes import BadRoute, operation, route

ID = UUID("0a1b2c3d-0000-4000-8000-00000000000f")
REPORTS = Lane("reports", "Too many reports.")


@pytest.fixture
def lanes_of(monkeypatch):
    def on_postgres_and_sqlite(method, url, token="t"):
        keys = []
        for is_sqlite in (False, True):
            monkeypatch.setattr(lookup, "_IS_SQLITE", is_sqlite)
            lane = lookup.lane_of(environ(method, url, authorization=token))
            keys.append(lane.key.replace(ID.hex, "<id>") if lane else "-")
        return tuple(keys)

    return on_postgres_and_sqlite


def every_route(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from every_route(each.url_patterns, f"{prefix}{each.pattern}")
        else:
            yield f"/{prefix}{each.pattern}", each.callback


def test_the_table_says_how_every_route_is_served(lanes_of):
    rows = set()
    for pattern, view in every_route(get_resolver().url_patterns):
        url, is_api = re.sub(r"<[^>]+>", str(ID), pattern), pattern.startswith("/api/v1/")
        for method in view.view_class.serving if is_api else ("GET", "POST"):
            request = environ(method, url, if_none_match='"a"')
            row = (
                *lanes_of(method, url),
                "gzip" if lookup.find(request).serving.compress else "-",
                "304" if polls.asked_by(request) else "-",
            )
            change = ("token t", "database" if pattern.startswith("/api/") else "token t")
            if row != (*(("-", "-") if method == "GET" else change), "-", "-"):
                rows.add((pattern, method, *row))
    text = Path(__file__).with_name("serving.txt").read_text()
    table = [tuple(re.split(" {2,}", line)) for line in text.splitlines() if line.startswith("/")]
    assert sorted(rows) == table


def test_each_route_that_takes_a_password_is_in_a_lane_for_that(lanes_of):
    schemas, found = document()["components"]["schemas"], set()
    for url, operations in document()["paths"].items():
        for method, each in operations.items():
            for media in each.get("requestBody", {}).get("content", {}).values():
                body = schemas[media["schema"]["$ref"].split("/")[-1]]
                if "password" in body.get("properties", ()):
                    found.update(lanes_of(method.upper(), url))
    assert found == {"passwords", "deletions", "apple", "google"}


@pytest.mark.parametrize("id", [ID, str(ID).upper(), ID.hex, f"{{{ID}}}", f"urn:uuid:{ID}"])
@pytest.mark.parametrize("slash", ["", "/"])
def test_a_match_has_one_lane_in_any_spelling(lanes_of, id, slash):
    url = f"/api/v1/matches/{id}/moves{slash}"
    assert lanes_of("POST", url) == ("match <id>", "database")
    assert lookup.find(environ("HEAD", url)).id == ID


def test_what_names_nothing_waits_only_for_its_own_caller(lanes_of):
    for url in ("/api/v1/nothing", "/api/v1/matches/ÿ/moves", "/api/v1/matches/open", "/api/"):
        assert lanes_of("POST", url) == ("token t", "database")
        assert lanes_of("POST", url, token="") == ("-", "database")
    assert lanes_of("BREW", "/nothing") == ("token t", "token t")


def test_only_a_get_in_the_usual_spelling_is_confirmed_cheaply():
    assert polled(f"/matches/{str(ID).upper()}").id == ID
    for url in (f"/matches/{ID}/", f"/matches/{ID.hex}", "/matches/none", "/me/summary/"):
        assert polled(url) is None
    assert polls.asked_by(environ("HEAD", "/api/v1/me/summary", if_none_match='"a"')) is None


def test_a_route_is_searched_for_once_and_the_cache_is_bounded():
    lookup._cached.cache_clear()
    for id in (uuid4() for _ in range(5)):
        assert lookup.find(environ("POST", f"/api/v1/me/children/{ID}/matches/{id}/leave")).id == id
    long = environ("POST", "/account/reset/" + "a" * lookup.LONGEST_CACHED)
    assert lookup.find(long).serving.lane is PASSWORDS
    info = lookup._cached.cache_info()
    assert (info.misses, info.currsize, info.maxsize) == (1, 1, lookup.MOST_CACHED)


class Secret(Struct):
    token: str


@operation("Give a secret", public=True)
def secret() -> Secret:
    return Secret("a" * 500)


@operation("Give a long text", public=True, compress=True, lane=REPORTS)
def text() -> Secret:
    return Secret("a" * 500)


@operation("Cheer")
def cheer(user: Caller, match_id: MatchId) -> None: ...


def badges_etag(device):
    return etags.of("badges", device.user_id)


@operation("List badges", poll=Poll(badges_etag))
def badges(device: DeviceWithRevision) -> Conditional[Secret]:
    return Conditional(lambda: Secret(""), badges_etag(device))


@in_lane(REPORTS)
def report(request):
    return HttpResponse("Reported.")


@in_lane(REPORTS)
class Report(View):
    pass


@pytest.fixture
def app(settings):
    document()  # It is cached, and must be made without these routes.
    own = [
        route("secret", get=secret, post=secret),
        route("text", get=text, post=text),
        route("cheers/<id>", post=cheer),
        route("badges", get=badges),
    ]
    pages = [path("report", report), path("reports", Report.as_view())]
    settings.ROOT_URLCONF = (path("api/v1/app/", include(own)), *pages, *urls.urlpatterns)
    lookup._cached.cache_clear()
    yield
    lookup._cached.cache_clear()


@pytest.mark.django_db
@pytest.mark.parametrize("method", ["GET", "HEAD", "POST"])
def test_a_new_route_is_compressed_only_if_it_says_so(app, client, method):
    plain, packed = (
        client.generic(method, f"/api/v1/app/{name}/", headers={"Accept-Encoding": "gzip"})
        for name in ("secret", "text")
    )
    assert (plain.status_code, plain.get("Content-Encoding")) == (200, None)
    assert (packed.status_code, packed.get("Content-Encoding")) == (200, "gzip")
    assert gzip.decompress(packed.content) == plain.content


@pytest.mark.django_db
def test_a_new_route_or_page_has_the_lane_that_it_declares(app, client, lanes_of):
    assert lanes_of("POST", "/api/v1/app/secret") == ("token t", "database")
    assert lanes_of("POST", f"/api/v1/app/cheers/{ID}") == ("match <id>", "database")
    for url in ("/api/v1/app/text", "/report", "/reports"):
        assert lanes_of("POST", url) == ("reports", "reports")
        assert lanes_of("GET", url) == ("-", "-")
    assert client.post("/report").content == b"Reported."


@pytest.mark.django_db
def test_a_new_route_can_have_a_cheap_304(app, ada, ben):
    etag = ada.get("/app/badges").headers["ETag"]
    for player, expected in ((ada, etag), (ben, None)):
        assert confirmed(player, "/app/badges", etag) == expected


def test_a_poll_needs_an_etag_to_confirm():
    with pytest.raises(BadRoute, match="Conditional"):
        operation("Cheer", poll=Poll(badges_etag))(cheer.function)
