"""The accounts of a studio's own users, known by the ids that it gives them."""

from uuid import uuid5

from django.db import transaction

from accounts.devices import sessions
from accounts.models import User
from accounts.names.matching import tidy
from accounts.sign_in import checks, naming, sign_up_keys, signup
from accounts.uniqueness import retry_on_clash
from webapi.problems import Forbidden, NotFound


def find(external_id: str) -> User | None:
    return User.objects.filter(external_id=external_id).first()


# A twin of this call may make the account first.
@retry_on_clash()
@transaction.atomic
def ensure(external_id: str, *, username: str | None) -> tuple[User, bool]:
    """Find or make the account, and give it the `username`. Return it, and whether it is new."""
    known = _lock(external_id)
    user = known or signup.create_unnamed(external_id=external_id)
    # Not a refusal, which would fail the sign-in of somebody whose name staff have replaced.
    keeps_name = user.name_locked or user.is_staff or not user.is_active
    if username is not None and tidy(username) != user.username and not keeps_name:
        earlier, user.username = user.username, username
        checks.raise_if_any(checks.profile_errors(user))
        if known:
            naming.apply_new_username(user, earlier=earlier, is_rename=False)
        else:
            naming.note_look_alike(user)
        checks.save(user)
    return user, not known


@transaction.atomic
def sign_in(external_id: str, *, device_name: str, key: str) -> tuple[User, str]:
    """Give the user, and a token for a new device. The same `key` soon after gives the same."""
    user = _lock_player(external_id)
    if not user.is_active:
        raise Forbidden("Staff have closed this account.", reason="account_closed")
    # Any key will do, since it gives nothing to a caller who has no server key.
    attempt = uuid5(user.id, key) if key else None
    if attempt and (earlier := sign_up_keys.admitted_with(attempt, scope="server")):
        return earlier
    return user, sign_up_keys.add_device(user, name=device_name, key=attempt, scope="server")


@transaction.atomic
def sign_out(external_id: str) -> None:
    sessions.sign_out_all(user=_lock_player(external_id))


def require_no_staff(user: User) -> None:
    """Keep a key from the admin, which a fresh sign-in could set a password for."""
    if user.is_staff or user.is_superuser:
        raise Forbidden("A server key cannot act for a member of staff.")


def _lock_player(external_id: str) -> User:
    if not (user := _lock(external_id)):
        raise NotFound("No account has that id. Make one with PUT first.")
    require_no_staff(user)
    return user


def _lock(external_id: str) -> User | None:
    return User.objects.select_for_update(no_key=True).filter(external_id=external_id).first()
