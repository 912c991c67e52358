"""Reads the push providers' settings. A provider with no key is switched off."""

import json
from pathlib import Path
from typing import Any

from config.env.environment import Environment
from config.env.values import public_url


def fcm(env: Environment) -> dict[str, Any] | None:
    account = env.get("TURNPOST_FCM_CREDENTIALS", _service_account)
    url = env.get("TURNPOST_FCM_URL", public_url, "https://fcm.googleapis.com")
    return {"url": url, "account": account} if account else None


def apns(env: Environment) -> dict[str, Any] | None:
    env.allow("TURNPOST_APNS_KEY_ID", "TURNPOST_APNS_SANDBOX_KEY_ID", "TURNPOST_APNS_TEAM_ID")
    env.allow("TURNPOST_APNS_TOPIC", "TURNPOST_APNS_URL", "TURNPOST_APNS_SANDBOX_URL")
    keys = {}
    if key := env.get("TURNPOST_APNS_KEY", apple_key):
        keys["production"] = keys["sandbox"] = key, env.get("TURNPOST_APNS_KEY_ID", identifier)
    if key := env.get("TURNPOST_APNS_SANDBOX_KEY", apple_key):
        keys["sandbox"] = key, env.get("TURNPOST_APNS_SANDBOX_KEY_ID", identifier)
    if not keys:
        return None
    return {
        "keys": keys,
        "team_id": env.get("TURNPOST_APNS_TEAM_ID", identifier),
        "topic": env.get("TURNPOST_APNS_TOPIC", identifier),
        "urls": {
            "production": env.get("TURNPOST_APNS_URL", public_url, "https://api.push.apple.com"),
            "sandbox": env.get(
                "TURNPOST_APNS_SANDBOX_URL", public_url, "https://api.sandbox.push.apple.com"
            ),
        },
    }


def _service_account(path: str) -> dict[str, str] | None:
    if not path:
        return None
    fields = ("project_id", "client_email", "private_key", "token_uri")
    account = json.loads(_read(path))
    if not isinstance(account, dict) or not all(isinstance(account.get(f), str) for f in fields):
        raise ValueError(f"expected a service account's JSON file, with {', '.join(fields)}")
    _check_key(account["private_key"], "RS256")
    return {field: account[field] for field in fields}


def apple_key(path: str) -> str | None:
    return _check_key(_read(path), "ES256") if path else None


def _read(path: str) -> str:
    try:
        return Path(path).expanduser().read_text("utf-8-sig")
    except OSError as error:
        # Not the error itself, which would print a key that was pasted in place of its path.
        raise ValueError(
            f"expected the path of a file that can be read ({error.strerror})"
        ) from None


def _check_key(key: str, algorithm: str) -> str:
    import jwt  # Slow to import, and most processes have no key.

    try:
        jwt.encode({}, key, algorithm)
    except Exception:
        raise ValueError(f"its private key cannot sign with {algorithm}") from None
    return key


def identifier(text: str) -> str:
    if not (text.isascii() and text.isprintable() and text.split() == [text]):
        raise ValueError("Apple needs it, as one word")
    return text
