"""The clocks wait while the public URL does not lead to the server."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.contrib.admin.models import LogEntry
from django.test import RequestFactory
from django.utils import timezone

from config.server import monitoring
from config.server.heartbeat import OtherServersHandler
from config.server.probe import Probe
from games.models import Match, Outage
from games.scheduler import health
from harness.processes import free_port
from harness.servers import Turnpost
from tests.support.api import deadline, start

pytestmark = pytest.mark.django_db

STRICT = {"turn_seconds": 60, "on_timeout": "forfeit"}
BAD_GATEWAY = 502, {}


class Front(BaseHTTPRequestHandler):
    """A proxy that passes `/healthz` on, unless it has been given a `page` of its own."""

    def do_GET(self):
        self.server.asked.append(self.path)
        passed_on = RequestFactory().get(self.path, headers=self.server.sets)
        status, headers = self.server.page or (200, monitoring.healthz(passed_on).headers)
        if status:
            self.send_response_only(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()


@pytest.fixture
def front(settings):
    with HTTPServer(("127.0.0.1", free_port()), Front) as server:
        server.page, server.asked, server.sets = None, [], {}
        settings.TURNPOST_PUBLIC_URL = server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def held(run, front, ada, ben):
    """A match whose deadline has passed while the proxy was failing, and the probe."""
    match, probe = start(ada, ben, clock=STRICT), Probe()
    run(50, probe=probe)
    front.page = BAD_GATEWAY
    run(30, probe=probe)
    assert ada.see(match) == match
    return match, probe


@pytest.mark.parametrize(
    "page",
    [BAD_GATEWAY, (200, {}), (302, {"Location": "/elsewhere"}), (None, {})],
    ids=["an error", "a maintenance page", "a redirect", "a closed connection"],
)
def test_time_without_the_public_url_is_given_back(run, front, ada, ben, page, caplog):
    match, probe = start(ada, ben, clock=STRICT), Probe()
    run(55, probe=probe)
    front.page = page
    run(25, probe=probe)
    assert caplog.text.count("TURNPOST_PUBLIC_URL does not reach this server") == 1
    front.page = None
    run(5, probe=probe)
    assert deadline(ada, match) == "2027-01-01T09:31:30Z"
    run(5, probe=probe)
    assert ada.see(match)["status"] == "finished"
    assert len(set(front.asked)) == len(front.asked) == 18, (
        "no cache can answer, and none is led on"
    )


@pytest.mark.parametrize(
    ("header", "setting"), [("Host", "ALLOWED_HOSTS"), ("X-Forwarded-Proto", "TURNPOST_HTTPS_ONLY")]
)
def test_a_proxy_whose_headers_get_every_move_refused_holds_the_clocks(
    run, front, settings, ada, ben, header, setting
):
    match, probe = start(ada, ben, clock=STRICT), Probe()
    front.sets = {"Host": "testserver", "X-Forwarded-Proto": "https"}
    settings.ALLOWED_HOSTS, settings.SECURE_SSL_REDIRECT = ["testserver"], True
    settings.SECURE_PROXY_SSL_HEADER = "HTTP_X_FORWARDED_PROTO", "https"
    run(50, probe=probe)
    front.sets[header] = "other"
    run(30, probe=probe)
    assert Match.objects.get(id=match["id"]).status == "active"
    assert setting in health.why_clocks_are_held(timezone.now())


def test_a_host_that_never_reached_itself_holds_nothing(run, settings, boss, ada, ben):
    settings.TURNPOST_PUBLIC_URL = url = f"http://127.0.0.1:{free_port()}"
    match = start(ada, ben, clock=STRICT)
    run(60, probe=Probe())
    assert (ada.see(match)["status"], Outage.objects.count()) == ("finished", 0)
    page = boss.read("")
    assert f"cannot reach {url}, so it would not notice" in page
    assert "refused the connection" in page
    assert "is held" not in page


def test_the_hold_survives_a_restart(run, held, ada):
    run(60, probe=Probe())
    assert ada.see(held[0]) == held[0]


@pytest.mark.parametrize("change", ["another URL", "no URL", "off", "another web server"])
def test_what_an_earlier_setup_proved_is_forgotten(run, held, front, settings, ada, change):
    front.asked.clear()
    if change == "another web server":
        OtherServersHandler().get_response(RequestFactory().get("/api/v1/meta"))
    else:
        settings.TURNPOST_PROBE = change != "off"
        urls = {"another URL": f"http://127.0.0.1:{free_port()}", "no URL": "", "off": front.url}
        settings.TURNPOST_PUBLIC_URL = urls[change]
        Probe().look()
    run(10)
    assert (ada.see(held[0])["status"], front.asked) == ("finished", [])


def test_staff_overrule_it_until_it_has_worked_again(run, held, front, moderator, boss, ada):
    match, probe = held
    assert (
        f"Every clock is held. {front.url} does not reach this server. "
        "Something other than Turnpost answered, with 502. Let the clocks run"
    ) in moderator.read("")
    assert "Done" in moderator.confirm("overrule_probe/", reason="Our firewall.")
    entry = LogEntry.objects.get(user=moderator.user)
    assert entry.change_message == f"Overruled the probe of {front.url}: Our firewall."
    assert entry.change_message in boss.read("admin/logentry/")

    run(5, probe=Probe())  # A restart does not undo it.
    assert deadline(ada, match) == "2027-01-01T09:31:30Z"
    run(5, probe=probe)
    assert ada.see(match)["status"] == "finished"
    assert "is held" not in moderator.read("")

    front.page = None
    run(5, probe=probe)
    front.page = BAD_GATEWAY
    run(20, probe=probe)
    assert "Every clock is held" in moderator.read("")


def test_support_sees_the_banner_and_cannot_overrule_it(held, with_role):
    support = with_role("Support")
    assert "Every clock is held" in support.read("")
    assert "overrule" not in support.html("")
    assert support.client.post("/admin/overrule_probe/", {"reason": "No."}).status_code == 403


def test_an_overruling_that_comes_too_late_is_refused(run, held, front, moderator):
    front.page = None
    run(5, probe=held[1])
    answer = moderator.client.post("/admin/overrule_probe/", {"reason": "Late."})
    assert "not holding the clocks now" in answer.text
    assert not LogEntry.objects.exists()


def test_monitors_are_told(run, held, front, settings, client):
    def gauge():
        return client.get("/metrics", headers={"Authorization": "Bearer t"}).text

    settings.TURNPOST_METRICS_TOKEN = "t"
    assert "\nturnpost_clocks_held 1.0\n" in gauge()
    front.page = None
    run(5, probe=held[1])
    assert "\nturnpost_clocks_held 0.0\n" in gauge()


def test_a_test_server_probes_nothing_unless_asked(tmp_path):
    server = Turnpost(tmp_path, TURNPOST_PUBLIC_URL="https://games.example.com")
    assert server.options["env"]["TURNPOST_PROBE"] == "off"
