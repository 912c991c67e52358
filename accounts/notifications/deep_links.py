"""Where a link to a match leads: the operator's own app, or else the reference client."""

from uuid import UUID

from django.conf import settings


def to_match(match_id: UUID | None) -> str | None:
    """Give the link to a match. It is absolute, since it goes into mail."""
    template: str = settings.TURNPOST_MATCH_LINK
    if not (match_id and template):
        return None
    base = settings.TURNPOST_LINK_URL if template.startswith("/") else ""
    return base + template.replace("{id}", str(match_id))


def to_join(code: str) -> str | None:
    """Give the link for a join code. With no public URL, it is relative to this server."""
    template: str = settings.TURNPOST_JOIN_LINK
    base = settings.TURNPOST_PUBLIC_URL if template.startswith("/") else ""
    return base + template.replace("{code}", code) if template else None
