"""Reads the database's settings."""

import math
import re
from functools import partial
from pathlib import Path
from typing import Any

import environ
from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

from config.env.environment import Environment
from config.env.values import checked_url, number, switch

_EXAMPLE = "postgres://user:password@host:5432/name or sqlite:////path/to/file"
_AROUND_HOSTS = re.compile(r"(postgres(?:ql)?://(?:[^/?]*@)?)([^/?]*)(.*)", re.IGNORECASE)


def settings(env: Environment, *, data_dir: Path) -> dict[str, Any]:
    lock_timeout = env.get("TURNPOST_LOCK_TIMEOUT_SECONDS", number(float, 0, 3600), "2")
    prepare = env.get("TURNPOST_PREPARED_STATEMENTS", lambda text: switch(text) if text else None)
    file = data_dir / "turnpost.sqlite3"
    parse = partial(parse_url, default_file=file, lock_timeout=lock_timeout)
    return env.get("DATABASE_URL", parse) | {"PREPARED_STATEMENTS": prepare}


def parse_url(text: str, *, default_file: Path, lock_timeout: float = 0) -> dict[str, Any]:
    given = url_parts(text) if text else {"NAME": default_file}
    is_postgresql = text.lower().startswith("postgres")
    config = _postgresql(given, lock_timeout) if is_postgresql else _sqlite(given)
    return {"CONN_MAX_AGE": 600, **config}


def url_parts(text: str) -> dict[str, Any]:
    """Split a URL into Django's settings. libpq reads a list of hosts, or a socket's folder.

    django-environ reads the rest: libpq refuses `?conn_max_age=60`, or a raw `@` in a password.
    """
    address = {}
    if parts := _AROUND_HOSTS.fullmatch(text):
        before, hosts, after = parts.groups()
        if "," in hosts or hosts.startswith("%"):
            address, text = _hosts_and_ports(hosts), f"{before}host{after}"
    url = checked_url(text, ("postgres", "postgresql", "sqlite"), _EXAMPLE)
    config: dict[str, Any] = environ.Env.db_url_config(url)
    if config["NAME"] in ("", ":memory:"):
        raise ValueError(f"it names no database; expected {_EXAMPLE}")
    return config | address


def _hosts_and_ports(text: str) -> dict[str, str]:
    wrong = ValueError("its hosts or ports are wrong; expected a list such as a:5432,b:5432")
    try:
        found = conninfo_to_dict(f"postgresql://{text}")
    except (ProgrammingError, UnicodeError):
        raise wrong from None  # libpq's message quotes the text, which may be part of a password.
    hosts, ports = str(found.get("host", "")), str(found.get("port", ""))
    if not all(port.isdecimal() and int(port) < 65536 for port in ports.split(",") if port):
        raise wrong
    # In `a,b:6432` the one port is for every host.
    return {"HOST": hosts, "PORT": ports.lstrip(",") if re.fullmatch(r",*\d*", ports) else ports}


def _postgresql(given: dict[str, Any], lock_timeout: float) -> dict[str, Any]:
    # With few threads, a request must fail rather than wait for ever.
    options = {
        "connect_timeout": 3,
        "keepalives_idle": 10,
        "tcp_user_timeout": 15000,
        **given.get("OPTIONS", {}),
    }
    if lock_timeout:
        # Of two values for one parameter the last counts, so the URL's go last.
        ours = f"-c lock_timeout={math.ceil(lock_timeout * 1000)}ms"
        options["options"] = f"{ours} {options.get('options', '')}".strip()
    return {
        # Such a cursor outlives its transaction, and a pooler's server connection does not.
        "DISABLE_SERVER_SIDE_CURSORS": True,
        **given,
        "ENGINE": "config.database.postgresql",
        "OPTIONS": options,
    }


def _sqlite(given: dict[str, Any]) -> dict[str, Any]:
    options = {
        # SQLite has no row locks: taking its one write lock at BEGIN stands in for them.
        "transaction_mode": "IMMEDIATE",
        "timeout": 5,
        # Without the last, INSERT OR REPLACE would get past the log's triggers.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
        "PRAGMA recursive_triggers=ON",
    }
    return {**given, "ENGINE": "config.database.sqlite", "OPTIONS": options}
