"""Django's validation of a user, as the API's field errors."""

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts.hints import posting as hints
from accounts.models import User
from accounts.sign_in.hashing import normalize
from webapi.problems import FieldError, Invalid


def profile_errors(user: User) -> list[FieldError]:
    try:
        user.full_clean(exclude=["password"], validate_constraints=False)
    except ValidationError as error:
        return [each for item in error.error_dict.items() for each in _describe(*item)]
    return []


def password_errors(user: User, password: str, *, field: str = "password") -> list[FieldError]:
    try:
        validate_password(normalize(password), user)
    except ValidationError as error:
        return _describe(field, error.error_list)
    return []


def raise_if_any(errors: list[FieldError]) -> None:
    if errors:
        raise Invalid(errors)


def save(user: User) -> None:
    """Save a new or a locked user, whose name somebody may have taken since it was checked."""
    try:
        with transaction.atomic():
            stored = User.objects.filter(id=user.id)
            is_renamed = stored.exclude(
                username=user.username, looks_taken=user.looks_taken
            ).exists()
            user.save()
            if is_renamed:
                hints.post_new_name(user)
    except IntegrityError:
        raise_if_any(profile_errors(user))
        raise


def _describe(field: str, errors: list[ValidationError]) -> list[FieldError]:
    return [FieldError(field, error.code or "invalid", error.messages[0]) for error in errors]
