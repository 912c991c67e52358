"""Checks an identity token from Apple or Google."""

import hashlib
import re
from typing import NamedTuple

from django.conf import settings
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.devices.sessions import WrongCredentials
from accounts.sign_in import provider_keys
from webapi.problems import NotFound

LEEWAY_SECONDS = 60


class Proof(NamedTuple):
    provider: str
    subject: str
    client_id: str


def verify(provider: str, *, token: str, nonce: str) -> Proof:
    import jwt  # Slow to import, and many servers have no provider.

    if not (config := settings.TURNPOST_SIGN_IN.get(provider)):
        text = _("This server does not offer signing in with {provider}.")
        raise NotFound(text.format(provider=provider.title()))
    try:
        if not (key_id := jwt.get_unverified_header(token).get("kid")):
            raise jwt.InvalidTokenError("It names no key.")
        if not (key := provider_keys.at(config["keys_url"]).find(key_id)):
            raise jwt.InvalidTokenError("The provider has no such key.")
        claims = jwt.decode(
            token,
            key,
            algorithms=["RS256", "ES256"],
            audience=config["client_ids"],
            issuer=config["issuers"],
            leeway=LEEWAY_SECONDS,
            options={"require": ["exp", "sub", "nonce"]},
        )
    except jwt.PyJWTError as error:
        raise WrongCredentials(f"That identity token is not accepted: {error}") from None
    _require_nonce(nonce, claimed=str(claims["nonce"]))
    audience = [claims["aud"]] if isinstance(claims["aud"], str) else claims["aud"]
    return Proof(provider, claims["sub"], next(id for id in audience if id in config["client_ids"]))


def _require_nonce(nonce: str, *, claimed: str) -> None:
    """Refuse a token that was made for another nonce.

    Anybody can read a token. If it holds a hash, they cannot use it without the nonce too.
    """
    if re.fullmatch("[0-9a-fA-F]{64}", claimed):
        if nonce.lower() == (claimed := claimed.lower()):
            raise WrongCredentials(
                "The token's nonce has 64 hex digits, so it is taken for a SHA-256, and `nonce` "
                "must be the text that was hashed. Give the provider the SHA-256 of your nonce, "
                "and send the nonce itself here."
            )
        nonce = hashlib.sha256(nonce.encode()).hexdigest()
    if not constant_time_compare(nonce, claimed):
        raise WrongCredentials("That identity token was made for another nonce.")
