"""Staff see each sender's backlog, and the alarm goes by age."""

import re

import pytest

from accounts.notifications import channels, routing
from accounts.sending import leases
from games.models import Webhook
from tests.support.api import PASSWORD, start
from tests.support.sending import send_all

pytestmark = pytest.mark.django_db

NOTHING = dict.fromkeys(
    ["backlog", "oldest_seconds", "retries", "oldest_retry_seconds", "failures"], 0
)


@pytest.fixture
def figures(settings, client):
    settings.TURNPOST_METRICS_TOKEN = "t"

    def figures(sender):
        text = client.get("/metrics", headers={"Authorization": "Bearer t"}).text
        found = re.findall(rf'^turnpost_sending_(\w+){{sender="{sender}"}} (.+)$', text, re.M)
        return {name: float(value) for name, value in found}

    return figures


def test_a_mail_that_hangs_ages_though_its_lease_is_renewed(now, boss, figures, anyone):
    anyone.register("ada", verified=False)
    routing.route_batch()
    sender = channels.get("email")
    ids = leases.take(sender, busy_for=[]).owners
    now.shift(59)
    assert "is late" not in boss.read("")
    now.shift(1)
    leases.renew(sender, ids)
    assert "Sending by email is late. The oldest has waited 1 minute." in boss.read("")
    assert figures("email") == NOTHING | {"backlog": 1, "oldest_seconds": 60}


def test_what_waits_on_purpose_is_no_backlog(wait, boss, figures, ada, ben):
    ada.prefer(quiet_hours={"start": "09:00", "end": "11:00"}).ok()
    start(ada, ben)
    wait(0)
    wait(3600)
    assert figures("email") == NOTHING
    assert "is late" not in boss.read("")


def test_each_webhook_has_its_figures_and_its_links_open(now, boss, figures, ada, ben):
    webhook = Webhook.objects.create(url="http://127.0.0.1:1", events=["user.deleted"])
    ada.delete("/me", {"password": PASSWORD}).ok(204)
    send_all()
    now.shift(5)
    ben.delete("/me", {"password": PASSWORD}).ok(204)
    expected = NOTHING | {"backlog": 1, "retries": 1, "oldest_retry_seconds": 5}
    assert figures(f"webhook/{webhook.id}") == expected
    links = re.findall(r'href="/admin/([^"]*delivery/\?[^"]+)"', boss.html(""))
    assert len(links) == 3
    for link in links:
        boss.html(link.replace("&amp;", "&"))
