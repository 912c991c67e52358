"""One-click unsubscribing, as RFC 8058 has it."""

from uuid import UUID

from django.conf import settings
from django.core import signing
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.preferences import choices, language
from webapi.problems import NotFound
from webapi.site.pages import Page

SALT = "unsubscribe"


def link(user: User) -> str:
    token = signing.Signer(salt=SALT).sign(user.id.hex)
    return f"{settings.TURNPOST_LINK_URL}{reverse('unsubscribe', args=[token])}"


class Unsubscribe(Page):
    title = format_lazy(
        gettext_lazy("E-mail from {service}"), service=settings.TURNPOST_OPERATOR.name
    )
    button = gettext_lazy("Unsubscribe")
    advice = gettext_lazy("Check that you copied all of it, or turn e-mail off in the app.")

    def question(self, token: str) -> str:
        language.activate_chosen(user := _user(token))
        return _("Stop all e-mail about matches to {name}?").format(name=user.username)

    def act(self, request: HttpRequest, token: str) -> str:
        user = _user(token)
        choices.update(user_id=user.id, changes={"email": False})
        text = _(
            "{name} will get no more e-mail about matches. You can turn it on again in the app."
        )
        return text.format(name=user.username)


def _user(token: str) -> User:
    try:
        return User.objects.get(id=UUID(signing.Signer(salt=SALT).unsign(token)), is_active=True)
    except (signing.BadSignature, User.DoesNotExist):
        raise NotFound(_("This link is not valid.")) from None
