"""Checks what a server must be told before other machines can reach it."""

import ipaddress
from urllib.parse import urlsplit

CONSOLE = "django.core.mail.backends.console.EmailBackend"
NO_PROXIES = (
    "Bad TURNPOST_PROXIES: an https address means that a proxy stands in front, and all players "
    "would share its rate limits. Set it to the number of proxies, which is usually 1"
)


def is_public(public_url: str) -> bool:
    """Say whether the address is set to anything but plain HTTP on loopback."""
    url = urlsplit(public_url)
    return bool(public_url) and not (url.scheme == "http" and is_loopback(url.hostname or ""))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return f".{host.rstrip('.')}".endswith(".localhost")


def refuse_printed_mail(backend: str, *, server: str) -> None:
    """Stop the start if mail would go to the log, where its links would open any account."""
    if backend == CONSOLE:
        raise SystemExit(
            f"Bad EMAIL_URL: {server} must not print mail, with its links to reset passwords. "
            "Name a mail server, as in smtp+tls://user:password@host, or set it to `none` to "
            "run without mail"
        )
