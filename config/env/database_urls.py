"""Reads DATABASE_URL.

libpq reads a list of hosts, or a socket's folder. django-environ reads the rest, since libpq would
refuse `?conn_max_age=60`, or a raw `@` in a password.
"""

import re
from typing import Any

import environ
from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

from config.env.values import checked_url

_EXAMPLE = "postgres://user:password@host:5432/name or sqlite:////path/to/file"
_AROUND_HOSTS = re.compile(r"(postgres(?:ql)?://(?:[^/?]*@)?)([^/?]*)(.*)", re.IGNORECASE)


def parse(text: str) -> dict[str, Any]:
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
