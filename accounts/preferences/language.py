"""A user's language: the one that they chose, or else the one that their app asks for."""

from django.db import transaction

from accounts.models import User
from accounts.models.optional_writes import optional_write
from webapi.i18n import languages


def chosen_by(user: User) -> str | None:
    """Give the language that a user saved, if it is on offer."""
    tag = user.preferences.get("locale")
    return languages.find(tag) if tag else None


def of(user: User) -> str:
    """Give a user's language for what is worded outside their requests, such as push and mail."""
    return chosen_by(user) or languages.find(user.seen_language) or languages.ENGLISH


def activate_chosen(user: User) -> None:
    """Switch a request from `Accept-Language` to the user's chosen language, if they have one."""
    if chosen := chosen_by(user):
        languages.activate(chosen)


def note_seen(user: User, accept_language: str) -> None:
    """Keep the language for push and mail, unless the header names none, as Node's `*` does."""
    if (code := languages.asked_for(accept_language)) and code != user.seen_language:
        # A read must not wait for the user's lock. Their next request tries again.
        with optional_write(), transaction.atomic():
            row = User.objects.filter(id=user.id, is_active=True)
            if row.select_for_update(no_key=True, skip_locked=True).values("id").first():
                row.update(seen_language=code)
                user.seen_language = code
