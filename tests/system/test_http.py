"""Compression, other origins, and the gateway's own answers, on a real server."""

import gzip
import json

import httpx2
import pytest

from harness.servers import Turnpost
from tests.support.api import Caller, start
from tests.support.events import Events

ORIGIN = "https://app.example.com"


@pytest.fixture(scope="module")
def web(new_folder):
    origins = " HTTPS://App.Example.com:443/ , capacitor://localhost"
    with Turnpost(new_folder(), TURNPOST_CORS_ORIGINS=origins, TURNPOST_METRICS_TOKEN="t") as web:
        yield web


@pytest.fixture
def ada(web):
    return Caller(url=web.url).guest()


def client(player, **headers):
    headers |= {"Authorization": f"Bearer {player.token}"}
    return httpx2.Client(base_url=f"{player.url}/api/v1", headers=headers, trust_env=False)


def test_json_is_compressed_when_asked_unless_it_holds_a_token(ada):
    for _ in range(10):
        ada.create()
    plain = ada.get("/me/overview")
    assert "Content-Encoding" not in plain.headers
    with client(ada) as http:
        with http.stream("GET", "/me/overview") as answer:
            packed = b"".join(answer.iter_raw())
        assert json.loads(gzip.decompress(packed)) == plain.json
        assert len(packed) < int(plain.headers["Content-Length"]) / 4
        assert "Accept-Encoding" in answer.headers["Vary"]
        again = http.get("/me/overview", headers={"If-None-Match": answer.headers["ETag"]})
        assert (again.status_code, again.headers["ETag"]) == (304, answer.headers["ETag"])
        assert "Content-Encoding" not in http.post("/auth/guest").headers


def test_every_answer_to_a_listed_origin_can_be_read(ada):
    with client(ada, Origin=ORIGIN) as http, Events(ada, headers={"Origin": ORIGIN}) as stream:
        first = http.get("/me/summary")
        answers = [
            first,
            http.get("/me/summary", headers={"If-None-Match": first.headers["ETag"]}),
            http.get("/nothing"),
            http.get("/me", headers={"Authorization": "Bearer dead"}),
            http.post("/matches", content=b" " * 70_000),
        ]
        stranger = http.get("/me", headers={"Origin": "https://other.example.com"})
    assert [answer.status_code for answer in answers] == [200, 304, 404, 401, 413]
    for headers in (*(answer.headers for answer in answers), stream.response.headers):
        assert headers["Access-Control-Allow-Origin"] == ORIGIN
        assert "origin" in headers["Vary"].lower()
        exposed = headers["Access-Control-Expose-Headers"].split(", ")
        assert {"ETag", "Retry-After", "X-Request-ID"} <= set(exposed)
    assert "Access-Control-Allow-Origin" not in stranger.headers


def test_a_preflight_allows_tracing_headers_but_no_cookies(ada):
    asked = {"Access-Control-Request-Method": "GET", "Access-Control-Request-Headers": "tracestate"}
    with client(ada, Origin=ORIGIN, **asked) as http:
        headers = http.options("/me").headers
    allowed = headers["Access-Control-Allow-Headers"].split(", ")
    assert {"authorization", "traceparent", "tracestate", "sentry-trace", "*"} <= set(allowed)
    assert "Access-Control-Allow-Credentials" not in headers


def test_with_no_origins_no_such_header_is_sent(server):
    answer = Caller(url=server.url).get("/meta", headers={"Origin": ORIGIN})
    assert not [name for name in answer.headers if name.lower().startswith("access-control")]


@pytest.mark.needs("chromium")
@pytest.mark.slow
def test_a_browser_on_another_origin_can_poll_and_listen(folder, server, browser):
    with Turnpost(folder, TURNPOST_CORS_ORIGINS=server.url) as web:
        page = browser.new_page()
        page.goto(f"{server.url}/healthz")
        script = """async (api) => {
            const json = { "Content-Type": "application/json", "Idempotency-Key": "k" };
            const guest = await fetch(`${api}/auth/guest`, { method: "POST", headers: json });
            const tracing = { traceparent: "t", baggage: "b", "x-datadog-trace-id": "1" };
            const headers = { ...tracing, Authorization: `Bearer ${(await guest.json()).token}` };
            const etag = (await fetch(`${api}/me/summary`, { headers })).headers.get("ETag");
            const again = await fetch(`${api}/me/summary`, {
                headers: { ...headers, "If-None-Match": etag },
            });
            const events = (await fetch(`${api}/me/events`, { headers })).body.getReader();
            return [again.status, new TextDecoder().decode((await events.read()).value)];
        }"""
        status, text = page.evaluate(script, f"{web.url}/api/v1")
        page.close()
    assert (status, "event: ready" in text) == (304, True)


def test_the_gateways_304_is_like_djangos_and_is_counted_and_needs_a_live_token(web, ada):
    route = f"/matches/{start(ada, Caller(url=web.url).guest())['id']}"
    held = {"If-None-Match": ada.get(route).headers["ETag"]}
    ours, djangos = ada.get(route, headers=held), ada.get(f"{route}/", headers=held)
    assert (ours.status, djangos.status) == (304, 304)
    assert "X-Frame-Options" not in ours.headers, "so it passed through no middleware"
    for name in ("ETag", "Cache-Control", "Vary"):
        assert ours.headers[name] == djangos.headers[name]
    assert ours.headers["X-Request-ID"]
    with client(Caller("t", web.url)) as http:
        metrics = http.get(f"{web.url}/metrics").text
    assert 'count{method="GET",route="/api/v1/matches/<id>",status="304"} 2.0' in metrics
    ada.post("/auth/logout").ok(204)
    ada.get(route, headers=held).refused(401, "unauthenticated")


def test_a_large_export_arrives_whole(web, ada):
    add = (
        "from django.utils.timezone import now; Notice.objects.bulk_create(Notice("
        f"user_id={ada.id!r}, kind='staff_action', message='staff_renamed', routed=True, "
        "params={'username': str(n) * 100}, created_at=now()) for n in range(5000))"
    )
    assert web.run("turnpost", "shell", "-c", add).returncode == 0
    plain = ada.get("/me/export").ok()
    texts = [f"Staff changed your username to {str(n) * 100}." for n in range(5000)]
    assert [notice["text"] for notice in plain["notices"]] == texts
    with client(ada) as http:
        packed = http.get("/me/export")
    assert (packed.headers["Content-Encoding"], packed.json()) == ("gzip", plain)
