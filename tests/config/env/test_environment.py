import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from config.env import mail, secret_keys
from config.env.environment import Environment
from harness.programs import ROOT
from tests.support.starting import SAFE, load_settings, run


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ada:hunter2@db/games"),
        ("DATABASE_URL", "postgres://ada:hunter2@db:port/games"),
        ("DATABASE_URL", "postgres://ada:hunter2@db"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("TURNPOST_LOCK_TIMEOUT_SECONDS", "-1"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://localhost/first"),
        ("EMAIL_URL", "pigeon://loft"),
        ("REDIS_URL", "redis://localhost/0?ssl_cert_reqs=none"),
        ("EMAIL_URL", "smtp://"),
        ("EMAIL_URL", "smtp://ada:12/hunter2@localhost"),
        ("ALLOWED_HOSTS", "*.example.com"),
        ("EMAIL_FROM", "Turnpost"),
        ("ALLOWED_HOSTS", "https://example.com"),
        ("TURNPOST_DATA_DIR", "/dev/null/data"),
        ("TURNPOST_MIN_TURN_SECONDS", "0"),
        ("TURNPOST_SWEEP_SECONDS", "nan"),
        ("TURNPOST_SWEEP_SECONDS", "5m"),
        ("TURNPOST_THROTTLE", "maybe"),
        ("TURNPOST_LOG_LEVEL", "quiet"),
        ("TURNPOST_PUBLIC_URL", "example.com"),
        ("TURNPOST_PROXIES", "-1"),
        ("SECRET_KEY", "hunter2"),
        ("SECRET_KEY", "hunter2" * 10),
        ("SECRET_KEY_FALLBACKS", f"{'0123456789abcdef' * 2}, hunter2"),
        ("TURNPOST_FCM_CREDENTIALS", "/dev/null"),
        ("TURNPOST_APNS_KEY", "hunter2"),
        ("TURNPOST_AVATARS", "owl, OWL"),
        ("TURNPOST_MIN_CLIENT_VERSIONS", "iphone=1.4"),
        ("TURNPOST_MIN_CLIENT_VERSIONS", "1.4"),
        ("TURNPOST_MIN_CLIENT_VERSIONS", "ios=1.4 beta"),
        ("TURNPOST_ERASE_UNUSED_AFTER_DAYS", "2"),
        ("TURNPOST_DELETE_MATCHES_AFTER_DAYS", "1y"),
    ],
)
@pytest.mark.filterwarnings("error::UserWarning")
def test_a_bad_variable_stops_the_start_with_one_line(tmp_path, capfd, caplog, name, value):
    with pytest.raises(SystemExit) as stop:
        load_settings(tmp_path, **{name: value})
    [line] = stop.value.code.splitlines()
    assert line.split(":")[0] == f"Bad {name}"
    assert "hunter2" not in line
    assert (*capfd.readouterr(), caplog.text) == ("", "", "")


@pytest.mark.parametrize(
    "command",
    [
        ("turnpost", "serve"),
        (sys.executable, ROOT / "manage.py", "check"),
        ("celery", "-A", "config", "worker"),
        ("celery", "-A", "config", "beat"),
    ],
    ids=["serve", "manage.py", "worker", "beat"],
)
def test_every_process_stops_the_same_way(tmp_path, command):
    result = run(tmp_path, *command, TURNPOST_THROTTLE="maybe")
    assert (result.returncode, result.stderr) == (1, "Bad TURNPOST_THROTTLE: expected on or off\n")
    assert result.stdout == ""


@pytest.mark.parametrize("process", ["worker", "beat"])
@pytest.mark.slow
def test_celery_needs_redis(tmp_path, process):
    result = run(tmp_path, "celery", "-A", "config", process)
    [line] = result.stderr.splitlines()
    assert (result.returncode, line.split(":")[0]) == (1, "Bad REDIS_URL")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_an_env_file_is_read_as_editors_save_it(tmp_path, encoding, monkeypatch):
    text = 'export A = "x y" # note\r\n\r\n# comment\r\nb=pa$$word \r\nC=file\r\n'
    (tmp_path / ".env").write_bytes(text.encode(encoding))
    monkeypatch.setenv("C", " process ")
    env = Environment(tmp_path / ".env")
    assert [env.get(name, str) for name in "ABC"] == ["x y", "pa$$word", "process"]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_an_env_file_that_is_not_utf_8_is_named(tmp_path, encoding):
    (tmp_path / ".env").write_text("A=hunter2é", encoding)
    with pytest.raises(SystemExit, match=f"^Bad {tmp_path}/.env: .* UTF-8") as stop:
        Environment(tmp_path / ".env")
    assert "hunter2" not in stop.value.code


@pytest.mark.parametrize("bad", ["B: 2", "hunter2", "export B # none", 'B="never closed'])
def test_a_bad_line_in_an_env_file_is_named(tmp_path, bad):
    (tmp_path / ".env").write_text(f"A=1\n\n\n{bad}\nC=3\n")
    with pytest.raises(SystemExit, match="line 4"):
        Environment(tmp_path / ".env")


def test_avatars_and_versions_are_read_as_people_type_them(tmp_path):
    found = load_settings(
        tmp_path,
        TURNPOST_AVATARS=" sea otter,🦉, ",
        TURNPOST_MIN_CLIENT_VERSIONS="iOS = v1.5, web=2",
    )
    assert found.TURNPOST_AVATARS == ["sea otter", "🦉"]
    assert found.TURNPOST_MIN_CLIENT_VERSIONS == {"ios": "1.5", "web": "2"}


def test_the_defaults_are_safe_and_the_key_is_kept(tmp_path):
    key = load_settings(tmp_path).SECRET_KEY
    assert len(key) >= 50
    again = load_settings(tmp_path, DEBUG="true")
    assert (key, False) == (again.SECRET_KEY, again.DEBUG)
    assert stat.S_IMODE((tmp_path / "data/secret_key").stat().st_mode) == 0o600


def test_processes_that_start_together_agree_on_one_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(lambda _: secret_keys.current("", kept_in=tmp_path / "key"), range(8)))
    assert keys == {(tmp_path / "key").read_text()}


def test_a_public_url_narrows_the_hosts_and_secures_the_cookies(tmp_path):
    loaded = load_settings(tmp_path, TURNPOST_PUBLIC_URL="HTTPS://Games.example.com/", **SAFE)
    assert (loaded.ALLOWED_HOSTS[0], loaded.SESSION_COOKIE_SECURE) == ("games.example.com", True)


def test_a_mail_url_gives_its_parts():
    config = mail.parse_url("smtp+tls://ada%40example.com:p%2Fw@mail.example.com")
    parts = [config[f"EMAIL_{name}"] for name in ("HOST_USER", "HOST_PASSWORD", "PORT", "USE_TLS")]
    assert parts == ["ada@example.com", "p/w", 587, True]


def test_an_ipv6_public_url_is_an_allowed_host(tmp_path):
    loaded = load_settings(tmp_path, TURNPOST_PUBLIC_URL="http://[::2]:80", **SAFE)
    assert loaded.ALLOWED_HOSTS[0] == "[::2]"


@pytest.mark.slow
def test_a_database_that_cannot_be_used_gets_one_line(tmp_path):
    (tmp_path / "notes").write_text("This is not a database. " * 100)
    for command, url in (
        ("verify_log", ""),
        ("migrate", f"sqlite:///{tmp_path}/notes"),
        ("migrate", f"sqlite:///{tmp_path}/no/such/folder"),
        ("migrate", "postgres://127.0.0.1:1/games?pgbouncer=true"),
    ):
        [line] = run(tmp_path, "turnpost", command, DATABASE_URL=url).stderr.splitlines()
        assert "DATABASE_URL" in line
