"""Reads the mail server's settings."""

from email.utils import formataddr, parseaddr
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import environ

from accounts.notifications.mail_addresses import with_ascii_domain
from config.env.environment import Environment
from config.env.values import Parsers, checked_url, switch, url_options

EXAMPLE = "none, console, or smtp://, smtp+tls:// or smtp+ssl:// with user:password@host:port"
NO_MAIL = "django.core.mail.backends.dummy.EmailBackend"
# django-environ would take `?tls=true` for nothing, and `?email_use_tls=false` for true.
_OPTIONS: Parsers = dict.fromkeys(["tls", "ssl", "email_use_tls", "email_use_ssl"], switch)


def settings(env: Environment, *, name: str) -> dict[str, Any]:
    return env.get("EMAIL_URL", parse_url, "console") | {
        "DEFAULT_FROM_EMAIL": env.get(
            "EMAIL_FROM", _sender, formataddr((name, "turnpost@localhost"))
        ),
        "EMAIL_TIMEOUT": 300,  # What RFC 5321 gives a server to answer a command.
    }


def parse_url(text: str) -> dict[str, Any]:
    if text.lower() == "none":
        return {"EMAIL_BACKEND": NO_MAIL}
    if text.lower().rstrip(":/") in ("console", "consolemail"):
        text = "consolemail://"
    url = checked_url(text, tuple(environ.Env.EMAIL_SCHEMES), EXAMPLE)
    config: dict[str, Any] = environ.Env.email_url_config(url.partition("?")[0])
    if not url.startswith("smtp"):
        return config
    if not config["EMAIL_HOST"] or urlsplit(url).path.strip("/"):
        raise ValueError(f"expected {EXAMPLE}, with any / or @ in them percent-encoded")
    if not f"{config['EMAIL_HOST_USER']}{config['EMAIL_HOST_PASSWORD']}".isascii():
        raise ValueError("expected a user and password in ASCII")  # smtplib can send no other.
    encryption, usual_port = _encryption(url)
    return config | {
        "EMAIL_BACKEND": "accounts.notifications.channels.smtp.EmailBackend",
        "EMAIL_USE_TLS": encryption == "tls",
        "EMAIL_USE_SSL": encryption == "ssl",
        "EMAIL_PORT": config["EMAIL_PORT"] or usual_port,
    }


def _encryption(url: str) -> tuple[str | None, int]:
    """Choose the encryption and its usual port. "tls" is STARTTLS, and "ssl" is implicit TLS.

    No option takes away the encryption that the scheme asks for.
    """
    parts = urlsplit(url)
    if parts.scheme == "smtp+tls":
        return "tls", 587
    if parts.scheme == "smtp+ssl" or (parts.scheme, parts.port) == ("smtps", 465):
        return "ssl", 465
    options = url_options(parse_qsl(parts.query, keep_blank_values=True), _OPTIONS)
    tls, ssl = (options.get(name) or options.get(f"email_use_{name}") for name in ("tls", "ssl"))
    if tls and ssl:
        raise ValueError("expected tls=true (STARTTLS) or ssl=true (implicit TLS), not both")
    if ssl:
        return "ssl", 465
    if parts.scheme == "smtps" or options.get("email_use_tls"):
        return "tls", 587
    if parts.password and not {"tls", "email_use_tls"} & options.keys():
        return "ssl" if parts.port == 465 else "tls", 25
    return "tls" if tls else None, 25


def _sender(text: str) -> str:
    address = parseaddr(text)[1]
    name, at, domain = address.partition("@")
    if not (name and at and domain and text.isprintable()):
        raise ValueError("expected an address, as in Turnpost <games@example.com>")
    return text.replace(address, with_ascii_domain(address))
