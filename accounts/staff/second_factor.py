"""Staff's second factor: an authenticator app, with recovery codes."""

import re

from django.db import transaction
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.models import User
from webapi.problems import Forbidden

RECOVERY_CODES = 10


def app_of(user: User) -> TOTPDevice | None:
    return TOTPDevice.objects.filter(user=user, confirmed=True).first()


def recovery_codes(user: User) -> list[str]:
    codes = StaticToken.objects.filter(device__user=user).order_by("id")
    return list(codes.values_list("token", flat=True))


@transaction.atomic
def begin(user: User) -> TOTPDevice:
    """Set up an app and recovery codes. They count once `check` has taken a code from the app."""
    User.objects.lock(user.id)
    app, is_new = TOTPDevice.objects.get_or_create(user=user, defaults={"confirmed": False})
    if is_new:
        codes = StaticDevice.objects.create(user=user)
        for _ in range(RECOVERY_CODES):
            codes.token_set.create(token=StaticToken.random_token())
    return app


def check(user: User, typed: str) -> TOTPDevice:
    """Accept a code once, or refuse it. Each wrong one doubles the wait for the next try."""
    code = re.sub(r"[\s-]", "", typed).lower()
    with transaction.atomic():
        app = device = TOTPDevice.objects.select_for_update().get(user=user)
        if app.confirmed and len(code) > app.digits:
            device = StaticDevice.objects.get(user=user)
        if not device.verify_is_allowed()[0]:
            raise Forbidden("There have been wrong codes. Wait a little, and try again.")
        if device.verify_token(code):
            app.confirmed = True
            app.save()
            return app
    raise Forbidden("That code is wrong, or has been used. Try the next one.")


def remove(user: User) -> None:
    TOTPDevice.objects.filter(user=user).delete()
    StaticDevice.objects.filter(user=user).delete()
