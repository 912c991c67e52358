"""One-click unsubscribing, as RFC 8058 has it."""

from uuid import UUID

from django.conf import settings
from django.core import signing
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import User
from accounts.notifications import preferences
from webapi.pages import Page
from webapi.problems import NotFound

SALT = "unsubscribe"


def link(user: User) -> str:
    token = signing.Signer(salt=SALT).sign(user.id.hex)
    return f"{settings.TURNPOST_LINK_URL}{reverse('unsubscribe', args=[token])}"


class Unsubscribe(Page):
    title = "E-mail from Turnpost"
    button = "Unsubscribe"
    advice = "Check that you copied all of it, or turn e-mail off in the app."

    def question(self, token: str) -> str:
        return f"Stop all e-mail about matches to {_user(token).username}?"

    def act(self, request: HttpRequest, token: str) -> str:
        user = _user(token)
        preferences.update(user_id=user.id, changes={"email": False})
        return f"{user} will get no more e-mail about matches. You can turn it on again in the app."


def _user(token: str) -> User:
    try:
        return User.objects.get(id=UUID(signing.Signer(salt=SALT).unsign(token)), is_active=True)
    except (signing.BadSignature, User.DoesNotExist):
        raise NotFound("This link is not valid.") from None
