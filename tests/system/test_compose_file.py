"""What docker-compose.yml gives each container. `check_compose.py` starts them."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import psycopg
import pytest

from harness.programs import ROOT, VARIABLES, environment, find
from harness.servers import Postgres
from tests.support import compose
from tests.support.push import Apns, Fcm
from tests.support.starting import load_settings

needs_compose = pytest.mark.needs("docker-compose")

OURS = ("migrate", "web", "worker", "beat")
# A `.env` may hold these for `make run`, and their values would be wrong in a container.
FOR_THE_HOST = ("DATABASE_URL", "REDIS_URL", "TURNPOST_DATA_DIR")

PRINT_WHAT_IS_READ = """
from config.env.environment import Environment
get = Environment.get
Environment.get = lambda self, name, *rest, **more: print(name) or get(self, name, *rest, **more)
import config.settings
"""


def published(services):
    return {
        name: sorted({f"{port['host_ip']}:{port['published']}" for port in service["ports"]})
        for name, service in services.items()
        if "ports" in service and service.get("deploy", {}).get("replicas", 1)
    }


def test_the_search_for_settings_finds_all_that_are_read(tmp_path):
    with Fcm() as fcm, Apns() as apns:
        variables = environment(**fcm.variables(tmp_path), **apns.variables(tmp_path))
    command = [sys.executable, "-c", PRINT_WHAT_IS_READ]
    read = subprocess.check_output(command, cwd=tmp_path, env=variables, text=True).split()
    assert "TURNPOST_APNS_TOPIC" in read
    assert set(read) - set(VARIABLES) == set()


@needs_compose
def test_only_the_web_is_published_and_all_that_stay_up_are_checked():
    services = compose.services()
    assert published(services) == {"web": ["127.0.0.1:8000"]}
    assert [name for name in services if "healthcheck" not in services[name]] == ["migrate"]


@needs_compose
@pytest.mark.parametrize("source", ["shell", "env_file"])
def test_every_setting_is_passed_on(source):
    wanted = {name: f"my-{name}" for name in VARIABLES if name != "TURNPOST_DATA_DIR"}
    given = {
        f"TURNPOST_COMPOSE_{name}" if name in FOR_THE_HOST else name: value
        for name, value in wanted.items()
    }
    services = compose.services(**{source: given | {"POSTGRES_PASSWORD": "mine"}})
    for name in OURS:
        assert {each: services[name]["environment"].get(each) for each in wanted} == wanted
        assert services[name]["environment"]["PGPASSWORD"] == "mine"
    assert services["postgres"]["environment"]["POSTGRES_PASSWORD"] == "mine"


@needs_compose
@pytest.mark.parametrize("source", ["shell", "env_file"])
def test_the_hosts_own_database_redis_and_folder_stay_out(source):
    given = compose.services(**{source: dict.fromkeys(FOR_THE_HOST, "local")})
    for name, service in compose.services().items():
        assert given[name].get("environment") == service.get("environment")


@needs_compose
def test_a_misspelt_name_reaches_the_server_which_warns_of_it_alone(tmp_path):
    given = {"TURNPOST_DOMIAN": "games.example.com", "TURNPOST_PUBLISH": "127.0.0.1:8001"}
    passed = compose.services(env_file=given)["web"]["environment"]
    variables = {name: value for name, value in passed.items() if value is not None}
    loaded = load_settings(tmp_path, **variables | {"TURNPOST_DATA_DIR": tmp_path})
    assert loaded.MISSPELT_VARIABLES == {"TURNPOST_DOMIAN": "TURNPOST_DOMAIN"}


def address_and_proxies(services):
    variables = [services[name]["environment"] for name in OURS]
    return {(each["TURNPOST_PUBLIC_URL"], each["TURNPOST_PROXIES"]) for each in variables}


@needs_compose
def test_a_domain_name_is_all_that_tls_takes():
    services = compose.services(env_file={"TURNPOST_DOMAIN": "games.example.com"})
    assert published(services) == {
        "caddy": ["0.0.0.0:443", "0.0.0.0:80"],
        "web": ["127.0.0.1:8000"],
    }
    assert services["caddy"]["environment"]["TURNPOST_DOMAIN"] == "games.example.com"
    assert address_and_proxies(services) == {("https://games.example.com", "1")}


@needs_compose
def test_without_a_domain_name_no_proxy_is_trusted():
    services = compose.services(env_file={"TURNPOST_DOMAIN": ""})
    assert "caddy" not in published(services)
    assert address_and_proxies(services) == {("", "")}


@needs_compose
def test_old_secret_keys_are_passed_on():
    services = compose.services(env_file={"SECRET_KEY_FALLBACKS": "a,b"})
    assert {services[name]["environment"]["SECRET_KEY_FALLBACKS"] for name in OURS} == {"a,b"}


@needs_compose
@pytest.mark.parametrize("given", [{}, {"POSTGRES_PASSWORD": ""}])
def test_the_databases_password_has_no_default(given):
    result = compose.config(env_file=given)
    assert result.returncode != 0
    assert "POSTGRES_PASSWORD is missing a value: set it in .env" in result.stderr


@pytest.mark.slow
@pytest.mark.needs("postgres", "psql")
def test_the_documented_statements_change_the_password():
    statements = re.search(r"(?s)<<'END'\n(.*?)END", (ROOT / "docs/compose.md").read_text())[1]
    with Postgres() as postgres:
        subprocess.run(
            [find("psql"), postgres.url],
            input=f"ALTER ROLE turnpost PASSWORD 'turnpost';\n{statements}",
            env={"POSTGRES_PASSWORD": "it's $new"},
            check=True,
            text=True,
        )
        postgres.stop()
        Path(postgres.folder, "data/pg_hba.conf").write_text("host all all all scram-sha-256\n")
        postgres.url += "?password=it%27s%20%24new"
        postgres.start()  # It is ready once that URL lets it in.
        with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
            psycopg.connect(postgres.url, password="turnpost")


def test_the_image_is_given_every_package():
    build = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    kept = (ROOT / ".dockerignore").read_text().splitlines()
    assert [name for name in build["targets"]["wheel"]["packages"] if f"!{name}" not in kept] == []
