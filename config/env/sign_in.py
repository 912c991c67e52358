"""Reads the settings for signing in with Apple and Google. One with no client id is off."""

from typing import Any

from config.env.environment import Environment
from config.env.push import apple_key, identifier
from config.env.values import between_commas, public_url


def providers(env: Environment) -> dict[str, dict[str, Any]]:
    found = {"apple": _apple(env), "google": _google(env)}
    return {name: provider for name, provider in found.items() if provider}


def _apple(env: Environment) -> dict[str, Any] | None:
    env.allow("TURNPOST_APPLE_KEY", "TURNPOST_APPLE_KEY_ID", "TURNPOST_APPLE_TEAM_ID")
    url = env.get("TURNPOST_APPLE_URL", public_url, "https://appleid.apple.com")
    if not (client_ids := env.get("TURNPOST_APPLE_CLIENT_IDS", between_commas)):
        return None
    return {
        "client_ids": client_ids,
        "issuers": ["https://appleid.apple.com"],
        "keys_url": f"{url}/auth/keys",
        "url": url,
        "key": env.get("TURNPOST_APPLE_KEY", _required_key),
        "key_id": env.get("TURNPOST_APPLE_KEY_ID", identifier),
        "team_id": env.get("TURNPOST_APPLE_TEAM_ID", identifier),
    }


def _google(env: Environment) -> dict[str, Any] | None:
    url = env.get("TURNPOST_GOOGLE_URL", public_url, "https://www.googleapis.com")
    if not (client_ids := env.get("TURNPOST_GOOGLE_CLIENT_IDS", between_commas)):
        return None
    return {
        "client_ids": client_ids,
        "issuers": ["https://accounts.google.com", "accounts.google.com"],
        "keys_url": f"{url}/oauth2/v3/certs",
    }


def _required_key(path: str) -> str:
    if key := apple_key(path):
        return key
    raise ValueError("expected the path of a .p8 file, which revokes a deleted account's token")
