"""ETags that only this server can make, so that holding one shows that it was given."""

import hmac

import msgspec
from django.conf import settings

from webapi.i18n import languages


def of(*parts: object) -> str:
    # These settings show in bodies, or change their shape.
    server = settings.TURNPOST_VERSION, settings.TURNPOST_PUBLIC_URL, settings.TURNPOST_JOIN_LINK
    names = settings.TURNPOST_NAMES, settings.TURNPOST_BLOCKED_WORDS, settings.TURNPOST_AVATARS
    message = msgspec.json.encode(["etag", server, names, languages.current(), parts])
    return f'"{hmac.digest(settings.SECRET_KEY.encode(), message, "sha256")[:16].hex()}"'


def as_held(etag: str, if_none_match: str) -> str | None:
    """Return the ETag as the caller has it, if they do. Compression makes one weak."""
    return next((each for each in (f"W/{etag}", etag) if each in if_none_match), None)


def named_in(header: str) -> frozenset[str]:
    """Read the ETags in a header, without their quotes. One that compression made weak counts."""
    return frozenset(tag.strip().removeprefix("W/").strip('"') for tag in header.split(","))
