"""Play through the Caddyfile and the nginx site that we ship, over TLS."""

import http.client
import json
import shutil
import subprocess
from contextlib import ExitStack, closing

import pytest

from config.server import connections
from harness.processes import free_port, wait_until
from harness.programs import ROOT
from harness.servers import Turnpost
from tests.support.api import MANIACS
from tests.support.tls_proxies import DEBIANS_NGINX, Authority, Caddy, NginxSite, install_nginx_site

pytestmark = pytest.mark.slow

needs_nginx = pytest.mark.needs("nginx", "prlimit")
SIGN_UPS = 5


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("authority"))


@pytest.fixture(scope="module")
def server(new_folder):
    """With HTTPS_ONLY, a proxy that does not say `https` gets nothing but redirects."""
    with Turnpost(
        new_folder(),
        ALLOWED_HOSTS="localhost",
        EMAIL_URL="none",
        TURNPOST_HTTPS_ONLY="on",
        TURNPOST_LIMITS=f"sign_ups={SIGN_UPS}",
        TURNPOST_PROXIES=1,
    ) as server:
        yield server


@pytest.fixture(
    params=[
        pytest.param("caddy", marks=pytest.mark.needs("caddy")),
        pytest.param("nginx", marks=needs_nginx),
    ]
)
def new_proxy(request, tmp_path, authority):
    def new_proxy(upstream_port):
        if request.param == "nginx":
            assert install_nginx_site(tmp_path).returncode == 0
            return NginxSite(tmp_path, authority, upstream_port=upstream_port)
        variables = {"TURNPOST_DOMAIN": "localhost", "UPSTREAM": f"127.0.0.1:{upstream_port}"}
        return Caddy(tmp_path, authority, ROOT / "deploy/Caddyfile", port=free_port(), **variables)

    return new_proxy


@pytest.fixture(scope="module")
def addresses():
    """Each is another household's, with rate limits of its own."""
    return (f"127.{1 + number // 250}.{number % 250}.1" for number in range(10_000))


@pytest.fixture
def open_ones():
    connections.make_room_for(2000)
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def guest(authority, addresses, open_ones):
    def guest(proxy):
        address = next(addresses)
        client = open_ones.enter_context(authority.client(f"{proxy.url}/api/v1", address=address))
        token = client.post("/auth/guest").raise_for_status().json()["token"]
        client.headers["Authorization"], client.address = f"Bearer {token}", address
        return client

    return guest


@pytest.fixture
def listen(authority, open_ones):
    def listen(proxy, player):
        """Open a stream on a connection of its own, and wait until it is ready."""
        connection = http.client.HTTPSConnection(
            "localhost",
            proxy.port,
            timeout=60,
            context=authority.context,
            source_address=(player.address, 0),
        )
        open_ones.enter_context(closing(connection))
        connection.request("GET", "/api/v1/me/events", headers=dict(player.headers))
        stream = connection.getresponse()
        if stream.status != 200:
            raise ConnectionError(f"{stream.status}: {stream.read()}")
        assert b"event: ready\n" in iter(stream.readline, b"")
        return stream

    return listen


def start(ada, ben):
    form = {"game": MANIACS, "seat_count": 2, "seating": "joined"}
    code = ada.post("/matches", json=form).raise_for_status().json()["join_code"]
    return ben.post("/matches/join", json={"code": code}).raise_for_status().json()


def move(player, match):
    match = player.get(f"/matches/{match['id']}").raise_for_status().json()
    form = {"version": match["version"], "action": match["legal_actions"][0]}
    answer = player.post(f"/matches/{match['id']}/moves", json=form)
    return answer.raise_for_status().json()["match"]


def hears_of(stream, match):
    hints = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
    return {"id": match["id"], "version": match["version"]} in hints


def test_a_match_is_played_with_a_stream(server, new_proxy, guest, listen):
    with new_proxy(server.port) as proxy:
        players = guest(proxy), guest(proxy)
        match, stream = start(*players), listen(proxy, players[1])
        while match["status"] == "active":
            if match["version"] < 7:  # Some deals are won sooner.
                match = move(players[match["waiting_on"][0]["seat"]], match)
            else:
                match = players[0].post(f"/matches/{match['id']}/resign").raise_for_status().json()
            assert hears_of(stream, match)
        assert match["status"] == "finished"


def test_plain_http_is_sent_to_https(server, new_proxy, authority):
    with (
        new_proxy(server.port) as proxy,
        authority.client(f"http://localhost:{proxy.plain_port}") as client,
    ):
        answer = client.get("/healthz?a=b")
    assert (answer.status_code, answer.headers["Location"]) == (
        308,
        "https://localhost/healthz?a=b",
    )


def test_each_household_has_its_own_limit_whatever_it_claims(server, new_proxy, guest):
    with new_proxy(server.port) as proxy:
        ada = guest(proxy)
        del ada.headers["Authorization"]
        # Twice the limit, in case its window ends meanwhile.
        claims = [{"X-Forwarded-For": f"127.9.{n}.1"} for n in range(2 * SIGN_UPS + 1)]
        assert 429 in [ada.post("/auth/guest", headers=claim).status_code for claim in claims]
        assert guest(proxy).get("/me").status_code == 200


def test_a_link_that_is_opened_in_an_outage_stays_out_of_the_logs(new_proxy, authority):
    with new_proxy(free_port()) as proxy, authority.client(proxy.url) as client:
        assert client.get("/account/reset/a-working-token").status_code == 502
        client.get(f"http://localhost:{proxy.plain_port}/account/reset/a-working-token")
        proxy.stop()
        assert "a-working-token" not in proxy.output


def test_a_thousand_streams_leave_room_to_play(server, new_proxy, guest, listen, open_ones):
    with new_proxy(server.port) as proxy:
        crowd = [guest(proxy) for _ in range(100)]
        streams = [listen(proxy, player) for player in crowd for _ in range(10)]
        players = guest(proxy), crowd[-1]
        match = start(*players)
        assert hears_of(streams[-1], move(players[match["waiting_on"][0]["seat"]], match))
        open_ones.close()


@needs_nginx
def test_debians_own_limit_is_too_low(server, authority, tmp_path, guest, listen):
    """Otherwise the test above would prove nothing of nginx."""
    install_nginx_site(tmp_path)
    shutil.copy(DEBIANS_NGINX / "nginx.conf", tmp_path)
    with NginxSite(tmp_path, authority, upstream_port=server.port) as proxy:
        crowd = [guest(proxy) for _ in range(40)]
        with pytest.raises(OSError):  # noqa: PT011  (a reset, an end of TLS, or a 500)
            [listen(proxy, player) for player in crowd for _ in range(10)]
        wait_until(lambda: "768 worker_connections are not enough" in proxy.output)


@needs_nginx
def test_nginx_accepts_the_site_when_it_is_installed_twice(authority, tmp_path):
    assert [install_nginx_site(tmp_path).returncode for _ in range(2)] == [0, 0]
    nginx = NginxSite(tmp_path, authority, upstream_port=free_port()).nginx
    result = subprocess.run([*nginx, "-t"], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(("given", "left"), [(1024, (24000, 32768)), (50000, (50000, 50000))])
def test_an_operators_own_limits_are_raised_and_never_lowered(tmp_path, given, left):
    text = "worker_rlimit_nofile {1};\nevents {{ worker_connections {0}; }}\n"
    (tmp_path / "nginx.conf").write_text(text.format(given, given))
    for name in ("sites-available", "sites-enabled"):
        (tmp_path / name).mkdir()
    assert install_nginx_site(tmp_path).returncode == 0
    assert (tmp_path / "nginx.conf").read_text() == text.format(*left)


@needs_nginx
@pytest.mark.parametrize("domain", ["", "https://games.example.com"])
def test_what_is_no_domain_installs_nothing(tmp_path, domain):
    assert "such as games.example.com" in install_nginx_site(tmp_path, domain).stderr
    assert (tmp_path / "nginx.conf").read_text() == (DEBIANS_NGINX / "nginx.conf").read_text()
    assert list(tmp_path.glob("sites-*/*")) == []
