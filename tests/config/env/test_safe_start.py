"""The server refuses to start where it would leak an account, and says what it ignores."""

import re

import pytest
from django.core.management import CommandError, call_command

from config.env import exposure
from harness.programs import ROOT, VARIABLES
from tests.support.starting import SAFE, load_settings, run

HTTPS = "https://games.example.com"


@pytest.mark.parametrize(
    "url",
    [
        HTTPS,
        "http://games.example.com",
        "http://192.0.2.1:8000",
        "https://localhost",
        "http://[::]",
    ],
)
@pytest.mark.parametrize("mail", ["", "console", "consolemail://"])
def test_a_public_server_does_not_print_mail(tmp_path, url, mail):
    with pytest.raises(SystemExit, match=r"^Bad EMAIL_URL: .* `none`"):
        load_settings(tmp_path, TURNPOST_PUBLIC_URL=url, EMAIL_URL=mail, TURNPOST_PROXIES=0)


def test_nor_does_one_behind_a_proxy(tmp_path):
    with pytest.raises(SystemExit, match=r"^Bad EMAIL_URL: a server behind a proxy"):
        load_settings(tmp_path, TURNPOST_PROXIES=1)


@pytest.mark.parametrize(
    "url", ["", "http://LOCALHOST:8000", "http://a.localhost", "http://127.0.0.2", "http://[::1]"]
)
def test_a_server_on_loopback_prints_it(tmp_path, url):
    assert load_settings(tmp_path, TURNPOST_PUBLIC_URL=url).EMAIL_BACKEND == exposure.CONSOLE


@pytest.mark.parametrize(("mail", "sends"), [(" None ", False), ("smtp://127.0.0.1", True)])
def test_a_public_server_has_a_mail_server_or_says_that_it_has_none(tmp_path, mail, sends):
    loaded = load_settings(tmp_path, TURNPOST_PUBLIC_URL=HTTPS, **SAFE | {"EMAIL_URL": mail})
    assert loaded.TURNPOST_SENDS_MAIL is sends


@pytest.mark.parametrize("host", ["0.0.0.0", "192.0.2.1", "::"])
def test_a_server_that_listens_beyond_loopback_does_not_print_mail(settings, monkeypatch, host):
    settings.EMAIL_BACKEND = exposure.CONSOLE
    monkeypatch.setattr("config.management.commands.serve._free_address", lambda host, port: host)
    with pytest.raises(SystemExit, match=f"^Bad EMAIL_URL: a server that listens on {host} "):
        call_command("serve", host=host)


@pytest.mark.slow
def test_another_wsgi_server_may_listen_anywhere_and_so_does_not_print_mail(folder):
    load = (folder, "python", "-c", "import config.wsgi")
    assert run(*load).stderr.startswith("Bad EMAIL_URL: ")
    assert run(*load, EMAIL_URL="none").returncode == 0


def test_an_https_address_needs_the_number_of_proxies(tmp_path, settings, monkeypatch):
    with pytest.raises(SystemExit, match=r"^Bad TURNPOST_PROXIES: .* usually 1"):
        load_settings(tmp_path, TURNPOST_PUBLIC_URL=HTTPS, EMAIL_URL="none")
    # Another WSGI server may speak TLS itself, and ours does not.
    load_settings(tmp_path, TURNPOST_PUBLIC_URL=HTTPS, EMAIL_URL="none", TURNPOST_PROXIES=0)
    settings.TURNPOST_PUBLIC_URL = HTTPS
    monkeypatch.setattr("config.management.commands.serve._free_address", lambda host, port: host)
    with pytest.raises(SystemExit, match=r"^Bad TURNPOST_PROXIES"):
        call_command("serve")


def test_hsts_does_not_ask_to_be_preloaded(db, tmp_path, settings, client):
    loaded = load_settings(tmp_path, TURNPOST_HTTPS_ONLY="on", **SAFE)
    for name, value in vars(loaded).items():
        if name.startswith("SECURE_"):
            setattr(settings, name, value)
    answer = client.get("/api/v1/meta", headers={"X-Forwarded-Proto": "https"})
    assert answer["Strict-Transport-Security"] == "max-age=31536000; includeSubDomains"


def test_a_weak_key_in_the_data_folder_is_refused(tmp_path):
    (tmp_path / "secret_key").write_text("x\n")
    with pytest.raises(SystemExit, match=r"^Bad SECRET_KEY: .*/secret_key does not hold 32"):
        load_settings(tmp_path, TURNPOST_DATA_DIR=tmp_path)


@pytest.mark.parametrize(
    ("name", "nearest"),
    [
        ("TURNPOST_PROXY", "TURNPOST_PROXIES"),
        ("TURNPOST_PUBLICURL", "TURNPOST_PUBLIC_URL"),
        ("turnpost_require_2fa", "TURNPOST_REQUIRE_2FA"),
        ("TURNPOST_APNS_TOPICS", "TURNPOST_APNS_TOPIC"),
        ("TURNPOST_DATABASE_URL", "DATABASE_URL"),
        ("DATABSE_URL", "DATABASE_URL"),
    ],
)
def test_a_misspelt_variable_is_named_with_the_nearest(tmp_path, settings, name, nearest):
    settings.MISSPELT_VARIABLES = load_settings(tmp_path, **{name: "hunter2"}).MISSPELT_VARIABLES
    with pytest.raises(CommandError, match=f"{name} is not a setting.*\n.*mean {nearest}") as said:
        call_command("check", fail_level="WARNING", no_color=True)
    assert "hunter2" not in str(said.value)


def test_each_setting_is_known_and_so_is_each_of_composes(tmp_path):
    known = load_settings(tmp_path).env._known
    of_compose = re.findall(r"\bTURNPOST_\w+", (ROOT / "docker-compose.yml").read_text())
    assert {*VARIABLES, *of_compose} - known == set()
