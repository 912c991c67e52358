"""Reads the environment, and stops the start with one line if a variable is wrong."""

import codecs
import io
import os
import re
import secrets
import tempfile
from collections.abc import Callable
from email.utils import parseaddr
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import environ
import redis
from django.http.request import split_domain_port
from dotenv.parser import parse_stream

T = TypeVar("T")


class Environment:
    """The process's variables, over those of a `.env` file. An empty one counts as unset."""

    def __init__(self, env_file: Path) -> None:
        self._values = _read_env_file(env_file) | dict(os.environ)

    def get(self, name: str, parse: Callable[[str], T], default: str = "") -> T:
        try:
            return parse(self._values.get(name, "").strip() or default)
        except (ValueError, OSError) as error:
            # The value is left out of the message, since it may hold a password.
            raise SystemExit(f"Bad {name}: {error}") from None


def _read_env_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        raw = path.read_bytes()
        # Windows PowerShell writes UTF-16.
        wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = raw.decode("utf-16" if wide else "utf-8-sig")
    except (UnicodeError, OSError) as error:
        raise SystemExit(f"Bad {path}: it cannot be read as UTF-8 text ({error})") from None
    values = {}
    for line in parse_stream(io.StringIO(text, newline=None)):
        if line.error or (line.key and line.value is None):
            # The parser counts from the blank lines before it.
            blank = line.original.string.removesuffix(line.original.string.lstrip())
            number = line.original.line + blank.count("\n")
            raise SystemExit(f"Bad {path}: line {number} is not NAME=value")
        if line.key:
            values[line.key.upper()] = line.value or ""
    return values


def number(kind: type[int] | type[float], least: float, most: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            if least <= (value := kind(text)) <= most:
                return value
        except ValueError:
            pass
        what = "a whole number" if kind is int else "a number"
        raise ValueError(f"expected {what} from {least} to {most}")

    return parse


def switch(text: str) -> bool:
    if text.lower() in ("on", "true", "yes", "1"):
        return True
    if text.lower() in ("off", "false", "no", "0"):
        return False
    raise ValueError("expected on or off")


def log_level(text: str) -> str:
    if text.lower() not in ("info", "warning"):
        raise ValueError("expected info or warning")
    return text.upper()


def host_names(text: str) -> list[str]:
    names = text.lower().replace(",", " ").split()
    if not all(re.fullmatch(r"\*|[a-z0-9._-]+|\[[0-9a-f:.]+\]", name) for name in names):
        raise ValueError("expected host names between commas, as in example.com,.example.org")
    return names


def client_version(text: str) -> str:
    version = text.lower().removeprefix("v")
    if text and not re.fullmatch(r"[0-9]+(\.[0-9]+){0,3}", version):
        raise ValueError("expected numbers between dots, as in 1.4.0")
    return version


def folder(text: str) -> Path:
    path = Path(text).expanduser().resolve()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(path, os.W_OK):
        raise ValueError(f"{path} is not writable")
    return path


def secret_key(text: str, *, kept_in: Path) -> str:
    if text:
        return text
    if not kept_in.exists():
        # Linked into place whole, so that processes which start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=kept_in.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            try:
                os.link(draft.name, kept_in)
            except FileExistsError:
                return kept_in.read_text()
    if key := kept_in.read_text().strip():
        return key
    raise ValueError(f"it is unset and {kept_in} is empty")


def database(text: str, *, default_file: Path) -> dict[str, Any]:
    example = "postgres://user:password@host:5432/name or sqlite:////path/to/file"
    url = _url(text, ("postgres", "postgresql", "sqlite"), example)
    config: dict[str, Any] = environ.Env.db_url_config(url) if url else {"NAME": default_file}
    if config["NAME"] in ("", ":memory:"):
        raise ValueError(f"it names no database; expected {example}")
    if url.startswith("postgres"):
        # With few threads, a request must fail rather than wait for ever.
        options = {
            "connect_timeout": 3,
            "keepalives_idle": 10,
            "tcp_user_timeout": 15000,
            "options": "-c lock_timeout=10s",
            **config.get("OPTIONS", {}),
        }
    else:
        config["ENGINE"] = "django.db.backends.sqlite3"
        options = {
            # SQLite has no row locks: taking its one write lock at BEGIN stands in for them.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without the last, INSERT OR REPLACE would get past the log's triggers.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            "PRAGMA recursive_triggers=ON",
        }
    return {"CONN_MAX_AGE": 600, **config, "OPTIONS": options}


def redis_url(text: str) -> str:
    url = _url(text, ("redis", "rediss"), "redis://host:6379/0")
    if url:
        if not urlsplit(url).path.strip("/").isdecimal() and urlsplit(url).path.strip("/"):
            raise ValueError("expected a database number after the host, as in redis://host:6379/0")
        try:
            redis.ConnectionPool.from_url(url).make_connection()
        except TypeError:
            raise ValueError(
                "it has an option that this kind of connection does not take"
            ) from None
    return url


def email(text: str) -> dict[str, Any]:
    if text.lower().rstrip(":/") in ("console", "consolemail"):
        text = "consolemail://"
    example = "console, or smtp://, smtp+tls:// or smtp+ssl:// with user:password@host:port"
    url = _url(text, tuple(environ.Env.EMAIL_SCHEMES), example)
    config: dict[str, Any] = environ.Env.email_url_config(url)
    if url.startswith("smtp") and (not config["EMAIL_HOST"] or urlsplit(url).path.strip("/")):
        raise ValueError(f"expected {example}, with any / or @ in them percent-encoded")
    usual_port = 465 if config.get("EMAIL_USE_SSL") else 587 if config.get("EMAIL_USE_TLS") else 25
    return config | {"EMAIL_PORT": config["EMAIL_PORT"] or usual_port}


def sender(text: str) -> str:
    name, at, domain = parseaddr(text)[1].partition("@")
    if not (name and at and domain and text.isprintable()):
        raise ValueError("expected an address, as in Turnpost <games@example.com>")
    return text


def public_url(text: str) -> str:
    url = _url(text, ("http", "https"), "https://games.example.com").rstrip("/")
    if url and (not split_domain_port(urlsplit(url).netloc)[0] or urlsplit(url).path):
        raise ValueError("expected a host and no path, as in https://games.example.com")
    return url


def _url(text: str, schemes: tuple[str, ...], example: str) -> str:
    if not text:
        return ""
    scheme, separator, rest = text.partition("://")
    try:
        urlsplit(text).port  # noqa: B018  (reading the port is what checks it)
    except ValueError:
        raise ValueError(f"its host or port is wrong; expected {example}") from None
    if not separator or scheme.lower() not in schemes:
        raise ValueError(f"expected {example}")
    return f"{scheme.lower()}://{rest}"
