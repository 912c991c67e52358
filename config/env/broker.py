"""Reads the settings of Redis, which is Celery's broker and holds the shared rate limits."""

import logging
import ssl
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import redis.connection

from config.env.environment import Environment, checked_url

logger = logging.getLogger(__name__)

# How long Celery waits for an answer, and how often it checks the connections that it listens on.
TIMEOUT_SECONDS = 3

# The options of redis-py that a URL may have. kombu takes none of them from its own URL as
# redis-py does, so they reach it as settings.
_ADDRESS_OPTIONS = {"db", "host", "password", "port", "username"}
_TRANSPORT_OPTIONS = {
    "client_name",
    "retry_on_timeout",
    "socket_connect_timeout",
    "socket_keepalive",
    "socket_timeout",
}
_TLS_OPTIONS = {
    "ssl_ca_certs",
    "ssl_ca_data",
    "ssl_ca_path",
    "ssl_cert_reqs",
    "ssl_certfile",
    "ssl_check_hostname",
    "ssl_ciphers",
    "ssl_exclude_verify_flags",
    "ssl_include_verify_flags",
    "ssl_keyfile",
    "ssl_min_version",
    "ssl_password",
}
# Celery has no use for these, or needs its own values.
_COUNTER_OPTIONS = {
    "decode_responses",
    "health_check_interval",
    "lib_name",
    "lib_version",
    "max_connections",
    "protocol",
    "socket_read_size",
}
_OPTIONS = _ADDRESS_OPTIONS | _TRANSPORT_OPTIONS | _TLS_OPTIONS | _COUNTER_OPTIONS


def settings(env: Environment) -> dict[str, Any]:
    url = env.get("REDIS_URL", parse_url)
    options = _options(url) if url else {}
    return {
        "REDIS_URL": url,
        "CELERY_BROKER_URL": _broker_url(urlsplit(url).scheme, options) if url else None,
        "CELERY_BROKER_USE_SSL": _only(_TLS_OPTIONS, options),
        "CELERY_BROKER_CONNECTION_MAX_RETRIES": None,
        "CELERY_BROKER_TRANSPORT_OPTIONS": {
            "socket_timeout": TIMEOUT_SECONDS,
            "socket_connect_timeout": TIMEOUT_SECONDS,
            "health_check_interval": TIMEOUT_SECONDS,
            # An ack that Redis does not answer would keep its place in the worker's prefetch for
            # ever. Without acks a task can be lost, and the next sweep finds its work again.
            "ack_emulation": False,
            **_only(_TRANSPORT_OPTIONS, options),
        },
        # It concerns only late acks. Left unset, it draws a long notice at each lost connection.
        "CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS": True,
        "CELERY_TASK_PUBLISH_RETRY_POLICY": {
            "max_retries": 3,
            "interval_start": 0,
            "interval_step": 0.2,
            "interval_max": 1,
            "errback": log_retry,
        },
    }


def parse_url(text: str) -> str:
    """The URL, checked, and spelled as redis-py reads it."""
    url = checked_url(text, ("redis", "rediss"), "redis://host:6379/0")
    if not url:
        return ""
    parts = urlsplit(url)
    query = {
        name.strip().lower(): value if "password" in name.lower() else value.strip()
        for name, value in parse_qsl(parts.query)
    }
    if not all(db.isdecimal() for db in (parts.path.strip("/"), query.get("db")) if db):
        raise ValueError("expected a database number after the host, as in redis://host:6379/0")
    # An unknown name is not quoted: it may be the end of a password that has a "?" in it.
    if query.keys() - _OPTIONS:
        raise ValueError("it has an option that is not supported; docs/redis.md lists them")
    if parts.scheme == "rediss":
        check = (query.get("ssl_cert_reqs") or "required").lower().removeprefix("cert_")
        if check not in ("required", "optional", "none"):
            raise ValueError("expected required or none for ssl_cert_reqs")
        query["ssl_cert_reqs"] = check
    elif query.keys() & _TLS_OPTIONS:
        raise ValueError("its ssl_ options need rediss://")
    url = f"{parts.scheme}://{parts.netloc}{parts.path}?{urlencode(query)}".removesuffix("?")
    _check_values(_options(url))
    return url


def _check_values(options: dict[str, Any]) -> None:
    """Refuses now what redis-py would fail on at each connection."""
    for name in ("socket_timeout", "socket_connect_timeout"):
        if not 0 < options.get(name, 1) <= 86400:
            raise ValueError(f"expected seconds for {name}, above 0 and up to 86400")
    for name in ("max_connections", "socket_read_size"):
        if options.get(name, 1) < 1:
            raise ValueError(f"expected 1 or more for {name}")
    if options.get("protocol", 2) not in (2, 3):
        raise ValueError("expected 2 or 3 for protocol")
    if not str(options.get("port", 0)).isdecimal():
        raise ValueError("expected a number for port")
    if "ssl_cert_reqs" in options:
        _check_tls(options)


def _check_tls(options: dict[str, Any]) -> None:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    key, password = options.get("ssl_keyfile"), options.get("ssl_password", "")
    uses = {
        "ssl_ca_certs": context.load_verify_locations,
        "ssl_ca_data": lambda data: context.load_verify_locations(cadata=data),
        "ssl_certfile": lambda path: context.load_cert_chain(path, key, password),
        "ssl_ciphers": context.set_ciphers,
        "ssl_min_version": ssl.TLSVersion,
    }
    if key and "ssl_certfile" not in options:
        raise ValueError("its ssl_keyfile needs an ssl_certfile")
    for name, value in _only(set(uses), options).items():
        try:
            uses[name](value)
        except (OSError, TypeError, ValueError) as error:
            raise ValueError(f"its {name} cannot be used: {error}") from None


def _options(url: str) -> dict[str, Any]:
    return dict(redis.connection.parse_url(url))  # type: ignore[no-untyped-call]


def _only(names: set[str], options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name in names}


def _broker_url(scheme: str, options: dict[str, Any]) -> str:
    # All quoted, since kombu reads a ";" as the start of another URL.
    user, password = (quote(options.get(name, ""), safe="") for name in ("username", "password"))
    host = quote(options.get("host", "localhost"), safe="")
    login = f"{user}:{password}@" if user or password else ""
    return f"{scheme}://{login}{host}:{options.get('port', 6379)}/{options.get('db', 0)}"


def log_retry(error: Exception, interval: float) -> None:
    logger.warning("Could not reach Redis, and will try again: %s", error)
