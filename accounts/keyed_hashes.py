"""Hashes that only this server can make, and that it still knows after its key has changed."""

from django.conf import settings
from django.utils.crypto import salted_hmac


def under_each_key(purpose: str, value: str) -> list[str]:
    """Hash a value under `SECRET_KEY`, and then under each of the keys that it replaced."""
    keys = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    return [salted_hmac(purpose, value, key, algorithm="sha256").hexdigest() for key in keys]
