"""Reads the database's settings."""

import math
from functools import partial
from pathlib import Path
from typing import Any

from config.env import database_urls
from config.env.environment import Environment
from config.env.values import number, switch


def settings(env: Environment, *, data_dir: Path) -> dict[str, Any]:
    lock_timeout = env.get("TURNPOST_LOCK_TIMEOUT_SECONDS", number(float, 0, 3600), "2")
    prepare = env.get("TURNPOST_PREPARED_STATEMENTS", lambda text: switch(text) if text else None)
    file = data_dir / "turnpost.sqlite3"
    parse = partial(parse_url, default_file=file, lock_timeout=lock_timeout)
    return env.get("DATABASE_URL", parse) | {"PREPARED_STATEMENTS": prepare}


def parse_url(text: str, *, default_file: Path, lock_timeout: float = 0) -> dict[str, Any]:
    given = database_urls.parse(text) if text else {"NAME": default_file}
    if text.lower().startswith("postgres"):
        config = _postgresql(given, lock_timeout)
    else:
        config = _sqlite(given)
    return {"CONN_MAX_AGE": 600, **config}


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
