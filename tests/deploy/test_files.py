"""Each file that we ship for operators passes its own tool. `test_proxies.py` has nginx's."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx2
import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from harness.programs import ROOT, environment
from harness.servers import Turnpost
from tests.support.api import Caller

pytestmark = pytest.mark.slow

DEPLOY = ROOT / "deploy"
SERVICES = sorted(file.name for file in DEPLOY.glob("systemd/*.service"))
ALERT_TESTS = Path(__file__).with_name("alerts.yml")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


def rules(name="*"):
    files = DEPLOY.glob(f"prometheus/{name}.rules.yml")
    groups = [group for file in files for group in yaml.safe_load(file.read_text())["groups"]]
    return [rule for group in groups for rule in group["rules"]]


@pytest.mark.needs("caddy")
def test_caddy_accepts_its_file(tmp_path):
    """Validating starts nothing, so it asks no authority for a certificate."""
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), tmp_path)
    output = run("caddy", "validate", "--config", DEPLOY / "Caddyfile", env=environment(**homes))
    assert "Valid configuration" in output
    assert '"warn"' not in output


@pytest.fixture
def units(tmp_path):
    """With this virtualenv's programs, since systemd checks that they exist."""
    for file in shutil.copytree(DEPLOY / "systemd", tmp_path / "units").glob("*.service"):
        text = file.read_text().replace("/opt/turnpost/bin", str(Path(sys.executable).parent))
        file.write_text(text)
    return tmp_path / "units"


@pytest.mark.needs("systemd-analyze")
def test_systemd_accepts_the_units(units):
    # It only warns of a line that it ignores.
    files = [*units.glob("*.service"), *units.glob("*.timer")]
    assert run("systemd-analyze", "verify", "--recursive-errors=no", *files) == ""


@pytest.mark.needs("systemd-analyze")
@pytest.mark.parametrize("service", SERVICES)
def test_each_service_is_in_the_sandbox(units, service):
    # In tenths of an exposure from 0 to 10. With only a user of its own, a service has 9.
    run("systemd-analyze", "security", "--offline=yes", "--threshold=20", units / service)


@pytest.mark.parametrize("name", ["worker", "beat"])
def test_celerys_units_run_what_compose_runs(name):
    """`check_compose.py` starts those commands."""
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    line = f"ExecStart=/opt/turnpost/bin/{' '.join(services[name]['command'])}\n"
    assert line in (DEPLOY / f"systemd/turnpost-{name}.service").read_text()


@pytest.mark.needs("promtool")
def test_prometheus_accepts_its_files(tmp_path):
    folder = shutil.copytree(DEPLOY / "prometheus", tmp_path / "prometheus")
    (folder / "turnpost.token").touch()
    assert "2 rule files found" in run("promtool", "check", "config", folder / "prometheus.yml")


@pytest.mark.needs("amtool")
def test_alertmanager_accepts_its_file(tmp_path):
    text = (DEPLOY / "prometheus/alertmanager.yml").read_text()
    (tmp_path / "filled.yml").write_text(text.replace("${SMTP_SERVER}", "localhost:587"))
    run("amtool", "check-config", tmp_path / "filled.yml")


@pytest.mark.needs("promtool")
def test_each_alert_fires_when_it_should():
    run("promtool", "test", "rules", ALERT_TESTS)
    tested = re.findall(r'ALERTS\{alertname="(\w+)"', ALERT_TESTS.read_text())
    assert set(tested) == {rule["alert"] for rule in rules()}


def test_each_metric_and_label_that_an_alert_names_is_served(folder):
    with Turnpost(folder, TURNPOST_METRICS_TOKEN="t") as server:
        Caller(url=server.url).guest()
        headers = {"Authorization": "Bearer t"}
        text = httpx2.get(
            f"{server.url}/metrics", headers=headers, timeout=60, trust_env=False
        ).text
    families = text_string_to_metric_families(text)
    served = {sample.name: sample.labels for family in families for sample in family.samples}
    named = {name for rule in rules() for name in re.findall(r"turnpost_\w+", rule["expr"])}
    assert len(named) >= 10
    assert named - set(served) == set()
    for rule in rules("turnpost"):
        for name in re.findall(r"turnpost_\w+", rule["expr"]):
            assert set(re.findall(r"(?:by \(|\{)(\w+)", rule["expr"])) <= set(served[name])


@pytest.mark.needs("actionlint")
def test_github_accepts_the_workflow_which_runs_our_ci():
    file = ROOT / ".github/workflows/ci.yml"
    run("actionlint", file)
    assert {"run": ".ci/run"} in yaml.safe_load(file.read_text())["jobs"]["ci"]["steps"]
