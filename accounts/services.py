"""Every write to an account."""

import secrets

from django.contrib.auth import authenticate
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts.models import Device, User
from webapi.problems import FieldError, Invalid, Unauthenticated


class WrongCredentials(Unauthenticated):
    code = "wrong_credentials"


def register(*, username: str, password: str, email: str) -> tuple[User, str]:
    """A new user, and the token of their first device."""
    user = User(username=username, email=email)
    if errors := _profile_errors(user) + _password_errors(user, password):
        raise Invalid(errors)
    user.set_password(password)
    with transaction.atomic():
        _save(user)
        return user, _add_device(user)


def log_in(*, name: str, password: str) -> tuple[User, str]:
    """The user with this username or address, and a token for one more device."""
    user = authenticate(username=name, password=password)
    if user is None:
        raise WrongCredentials("That username and password do not match an account.")
    return user, _add_device(user)


def log_out(*, device: Device) -> None:
    Device.sign_out(Device.objects.filter(id=device.id))


def update_profile(*, user: User, username: str | None, email: str | None) -> User:
    """Change the fields that are not `None`."""
    changed = []
    for field, value in (("username", username), ("email", email)):
        if value is not None:
            setattr(user, field, value)
            changed += [field, f"{field}_key"]
    if errors := _profile_errors(user):
        raise Invalid(errors)
    _save(user, fields=changed)
    return user


def bot(number: int) -> User:
    """Bots are shared by all matches. No person can take a name with a # in it."""
    defaults = {"is_bot": True, "is_active": False, "password": make_password(None)}
    return User.objects.get_or_create(username=f"Bot #{number}", defaults=defaults)[0]


def _add_device(user: User) -> str:
    token = secrets.token_urlsafe(32)
    Device.objects.create(user=user, token_hash=Device.hash_token(token))
    return token


def _save(user: User, *, fields: list[str] | None = None) -> None:
    try:
        with transaction.atomic():
            user.save(update_fields=fields)
    except IntegrityError:
        # Somebody took the name or the address since it was checked.
        raise Invalid(_profile_errors(user)) from None


def _profile_errors(user: User) -> list[FieldError]:
    try:
        user.full_clean(exclude=["password"])
    except ValidationError as error:
        return [each for item in error.error_dict.items() for each in _describe(*item)]
    return []


def _password_errors(user: User, password: str) -> list[FieldError]:
    try:
        validate_password(password, user)
    except ValidationError as error:
        return _describe("password", error.error_list)
    return []


def _describe(field: str, errors: list[ValidationError]) -> list[FieldError]:
    return [FieldError(field, error.code or "invalid", error.messages[0]) for error in errors]
