"""The links in account mail. None is stored.

Each is signed over the state that using it changes, so it works once.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.core.signing import BadSignature, SignatureExpired, TimestampSigner
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from webapi.problems import Invalid


@dataclass(frozen=True)
class Link:
    page: str
    life: timedelta
    state: Callable[[User], object]

    def url(self, user: User) -> str:
        token = self._signer(user).sign(user.id.hex)
        return settings.TURNPOST_LINK_URL + reverse(self.page, args=[token])

    def user_of(self, given: str, *, lock: bool = False) -> User:
        """Find whom a live token is for. People paste the whole link, so that is taken too."""
        token = given.strip().rstrip("/").rpartition("/")[2]
        try:
            user_id = UUID(token.partition(".")[0])
            user = User.objects.lock(user_id) if lock else User.objects.get(id=user_id)
            self._signer(user).unsign(token, max_age=self.life)
        except SignatureExpired:
            message = _("This link has expired. Ask for a new one.")
            raise Invalid.field("token", "expired", message) from None
        except (BadSignature, User.DoesNotExist, ValueError):
            message = _("This link has been used, or is not complete. Ask for a new one.")
            raise Invalid.field("token", "invalid", message) from None
        return user

    def _signer(self, user: User) -> TimestampSigner:
        return TimestampSigner(sep=".", salt=repr((self.page, user.is_active, self.state(user))))


VERIFY_EMAIL = Link(
    "verify_email",
    timedelta(days=3),
    lambda user: (user.email_key, str(user.email_given_at), user.verified_email_key),
)
NOT_ME = Link("not_me", timedelta(days=30), VERIFY_EMAIL.state)
RESET_PASSWORD = Link(
    "reset_password", timedelta(hours=1), lambda user: (user.password, user.recovery_key)
)
