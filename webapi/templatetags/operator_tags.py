"""The operator's name and links, as tags: mail has no request, and so no context processors."""

from django import template
from django.conf import settings
from django.utils.translation import gettext as _

register = template.Library()


@register.simple_tag
def operator_name() -> str:
    return str(settings.TURNPOST_OPERATOR.name)


@register.simple_tag
def operator_links() -> list[tuple[str, str]]:
    """Return the words and the URL of each link that is set."""
    operator = settings.TURNPOST_OPERATOR
    links = (
        (_("Help"), operator.support_email and f"mailto:{operator.support_email}"),
        (_("Terms"), operator.terms_url),
        (_("Privacy"), operator.privacy_url),
    )
    return [(words, url) for words, url in links if url]
