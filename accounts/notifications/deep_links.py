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


def to_page(target: tuple[str, str] | None) -> str | None:
    """Give the link to a club or a league, if links to matches lead to the reference client."""
    client, is_in_use, _ = settings.TURNPOST_MATCH_LINK.partition("#/match/")
    if not (target and is_in_use and client == "/play"):
        return None
    return f"{settings.TURNPOST_LINK_URL}{client}#/{'/'.join(target)}"


def to_join(code: str) -> str | None:
    """Give the link for a join code. With no public URL, it is relative to this server."""
    template: str = settings.TURNPOST_JOIN_LINK
    base = settings.TURNPOST_PUBLIC_URL if template.startswith("/") else ""
    return base + template.replace("{code}", code) if template else None
