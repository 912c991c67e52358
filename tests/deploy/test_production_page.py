"""Follows docs/production.md, and then looks at the server that it gave. The tests share it."""

import os
import re
import ssl
import time
from contextlib import ExitStack

import httpx2
import pytest
from aiosmtpd.smtp import AuthResult

from harness.processes import wait_until
from harness.programs import ROOT
from harness.servers import Postgres, Smtp
from tests.support import scenes
from tests.support.api import PASSWORD
from tests.support.debian import REAL, Machine

MONITORS = ("prometheus", "prometheus-alertmanager", "prometheus-node-exporter")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.needs("caddy", "postgres", "pg_dump", *MONITORS, *REAL),
]

OPERATOR, SMTP_USER, SMTP_PASSWORD = "sam@example.com", "sam@example.com", "a/b@c#d $e\"f'g%41"


def mail_provider(authority):
    """It takes mail only over STARTTLS, and with the password."""

    def check(server, session, envelope, mechanism, given):
        is_right = (given.login.decode(), given.password.decode()) == (SMTP_USER, SMTP_PASSWORD)
        return AuthResult(success=is_right, handled=False)

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.leaf.configure_cert(context)
    return Smtp(
        tls_context=context,
        require_starttls=True,
        auth_required=True,
        authenticator=check,
        auth_exclude_mechanism=["LOGIN"],  # Alertmanager does not know aiosmtpd's words for it.
    )


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    examples, *steps = re.findall(r"(?s)```sh\n(.*?)```", (ROOT / "docs/production.md").read_text())
    with ExitStack() as running:
        machine = Machine(tmp_path_factory.mktemp("vm"), running.enter_context(Postgres()), running)
        machine.smtp = running.enter_context(mail_provider(machine.authority))
        answers = {
            "DOMAIN": f"localhost:{machine.https_port}",
            "OPERATOR": OPERATOR,
            "SENDER": "games@example.com",
            "SMTP_SERVER": f"localhost:{machine.smtp.port}",
            "SMTP_USER": SMTP_USER,
            "SMTP_PASSWORD": SMTP_PASSWORD,
        }
        assert re.findall(r"(\w+)=", examples) == list(answers)
        machine.variables |= answers | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}
        unattended = f"createsuperuser --no-input --username sam --email {OPERATOR}"
        for step in steps:
            machine.shell(step.replace("createsuperuser", unattended))
        yield machine


@pytest.fixture
def browser(machine):
    with machine.authority.client(machine.services["caddy"].url) as client:
        yield client


def was_mailed(machine, subject, saying=""):
    mails = [mail for mail in machine.smtp.messages if mail["To"] == OPERATOR]
    return any(subject in m["Subject"] and saying in m.get_body().get_content() for m in mails)


def query(machine, expression):
    url = f"http://127.0.0.1:{machine.ports[9090]}/api/v1/query"
    answer = httpx2.get(url, params={"query": expression}, timeout=60, trust_env=False)
    return answer.is_success and answer.json()["data"]["result"]


def test_the_packages_are_those_that_ci_tests_with(machine):
    asked = (machine.root / "apt-get.log").read_text().split()
    assert set(MONITORS) < set(asked) <= set((ROOT / ".ci/run").read_text().split())


def test_a_match_is_played_over_tls(machine):
    assert "Rank 1: " in machine.shell('turnpost demo --url "https://$DOMAIN"')


def test_djangos_deployment_checks_pass(machine):
    assert "no issues" in machine.shell("turnpost check --deploy")


def test_the_operator_gets_into_the_admin(browser):
    assert "max-age" in browser.get("/admin/login/").headers["Strict-Transport-Security"]
    form = {"username": "sam", "password": PASSWORD}
    form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
    browser.post("/admin/login/", data=form, headers={"Origin": str(browser.base_url).rstrip("/")})
    assert browser.get("/admin/").status_code == 200


def test_mail_arrives_with_links_that_work(machine, browser):
    assert was_mailed(machine, "Test email")
    form = {"username": "ada", "password": PASSWORD, "email": "ada@example.com"}
    browser.post("/api/v1/auth/register", json=form).raise_for_status()
    link = scenes.link_mailed_to(machine.smtp, "ada@example.com")
    assert link.startswith(f"https://localhost:{machine.https_port}/")
    assert browser.get(link).status_code == 200


def test_other_users_can_read_no_secret(machine):
    private = ["etc/turnpost", "var/lib/turnpost", "var/backups/turnpost"]
    private += ["etc/prometheus/turnpost.token", "etc/prometheus/smtp.password"]
    assert [path for path in private if (machine.root / path).stat().st_mode & 0o007] == []


def test_backups_are_made_and_kept_for_two_weeks(machine):
    assert machine.timers == ["turnpost-backup.timer"]
    folder = machine.root / "var/backups/turnpost"
    [first] = folder.iterdir()
    assert first.stat().st_size > 10_000
    recent, old = (first.with_stem(f"{first.stem}-{age}") for age in ("recent", "old"))
    first.rename(recent)
    old.touch()
    for file, days in ((recent, 13), (old, 15)):
        os.utime(file, (time.time() - days * 86400,) * 2)
    machine.start("turnpost-backup")
    assert (recent.exists(), old.exists(), len(list(folder.iterdir()))) == (True, False, 2)


def test_prometheus_finds_what_the_machines_alerts_name(machine):
    rules = (ROOT / "deploy/prometheus/machine.rules.yml").read_text()
    selectors = re.findall(r"node_\w+(?:\{.*?\})?", rules)
    assert len(selectors) >= 3
    for selector in selectors:
        wait_until(lambda selector=selector: query(machine, selector))


def test_alerts_reach_the_operator(machine):
    wait_until(lambda: was_mailed(machine, "ThisIsATest"))
    wait_until(lambda: query(machine, "turnpost_database_up == 1"))
    machine.services["turnpost-web"].stop()
    try:
        # By its address, since the alert is also raised until the first scrape.
        wait_until(lambda: was_mailed(machine, "TurnpostDown", f"127.0.0.1:{machine.ports[8000]}"))
    finally:
        machine.services["turnpost-web"].start()
