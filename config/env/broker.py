"""Reads the settings of Redis, which is Celery's broker and holds the shared rate limits."""

import logging
import ssl
from collections.abc import Container
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import redis.connection

from config.env.environment import Environment
from config.env.values import Parsers, checked_url, number, one_of, switch, url_options

logger = logging.getLogger(__name__)

# How long Celery waits for an answer, and how often it checks the connections that it listens on.
TIMEOUT_SECONDS = 3

_seconds = number(float, 0.001, 86400)
_count = number(int, 1, 10**9)


def _certificate_check(text: str) -> str:
    return one_of("required", "optional", "none")(text.lower().removeprefix("cert_"))


# The options of redis-py that a URL may have, each with its parser. redis-py would take a bad
# value and fail at each connection. kombu reads a URL's options otherwise, so it gets settings.
_ADDRESS_OPTIONS: Parsers = {
    "db": number(int, 0, 10**9),
    "port": number(int, 1, 65535),
    **dict.fromkeys(["host", "password", "username"], str),
}
_TRANSPORT_OPTIONS: Parsers = {
    "client_name": str,
    "retry_on_timeout": switch,
    "socket_connect_timeout": _seconds,
    "socket_keepalive": switch,
    "socket_timeout": _seconds,
}
_TLS_OPTIONS: Parsers = {
    "ssl_cert_reqs": _certificate_check,
    "ssl_check_hostname": switch,
    **dict.fromkeys(["ssl_ca_certs", "ssl_ca_data", "ssl_ca_path"], str),
    **dict.fromkeys(["ssl_certfile", "ssl_keyfile", "ssl_password"], str),
    **dict.fromkeys(["ssl_ciphers", "ssl_min_version"], str),
    **dict.fromkeys(["ssl_exclude_verify_flags", "ssl_include_verify_flags"], str),
}
# Celery has no use for these, or needs its own values.
_COUNTER_OPTIONS: Parsers = {
    "max_connections": _count,
    "protocol": one_of("2", "3"),
    "socket_read_size": _count,
    **dict.fromkeys(["decode_responses", "health_check_interval", "lib_name", "lib_version"], str),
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
    """Check the URL, and spell it as redis-py reads it."""
    if not (url := checked_url(text, ("redis", "rediss"), "redis://host:6379/0")):
        return ""
    parts = urlsplit(url)
    if (db := parts.path.strip("/")) and not db.isdecimal():
        raise ValueError("expected a database number after the host, as in redis://host:6379/0")
    query = url_options(parse_qsl(parts.query), _OPTIONS)
    # An unknown name is not quoted: it may be the end of a password that has a "?" in it.
    if query.keys() - _OPTIONS:
        raise ValueError("it has an option that is not supported; docs/redis.md lists them")
    if parts.scheme == "rediss":
        query.setdefault("ssl_cert_reqs", "required")
    elif query.keys() & _TLS_OPTIONS:
        raise ValueError("its ssl_ options need rediss://")
    url = f"{parts.scheme}://{parts.netloc}{parts.path}?{urlencode(query)}".removesuffix("?")
    _check_tls(_options(url))
    return url


def _check_tls(options: dict[str, Any]) -> None:
    """Refuse certificates, keys and ciphers that OpenSSL cannot use."""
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
    for name, value in _only(uses, options).items():
        try:
            uses[name](value)
        except (OSError, TypeError, ValueError) as error:
            raise ValueError(f"its {name} cannot be used: {error}") from None


def _options(url: str) -> dict[str, Any]:
    return dict(redis.connection.parse_url(url))  # type: ignore[no-untyped-call]


def _only(names: Container[str], options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name in names}


def _broker_url(scheme: str, options: dict[str, Any]) -> str:
    # All quoted, since kombu reads a ";" as the start of another URL.
    user, password = (quote(options.get(name, ""), safe="") for name in ("username", "password"))
    host = quote(options.get("host", "localhost"), safe="")
    login = f"{user}:{password}@" if user or password else ""
    return f"{scheme}://{login}{host}:{options.get('port', 6379)}/{options.get('db', 0)}"


def log_retry(error: Exception, interval: float) -> None:
    logger.warning("Could not reach Redis, and will try again: %s", error)
