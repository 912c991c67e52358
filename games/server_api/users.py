"""The accounts of a studio's own users, known by the ids that it gives them."""

from uuid import UUID

from django.db import transaction

from accounts.models import User
from accounts.names.matching import tidy
from accounts.sign_in import checks, naming, sign_up_keys, signup
from accounts.uniqueness import retry_on_clash
from webapi.problems import Forbidden, NotFound

NO_SUCH_USER = "No account has that id. Make one with PUT first."


def find(external_id: str) -> User | None:
    return User.objects.filter(external_id=external_id).first()


# A twin of this call may make the account first.
@retry_on_clash()
@transaction.atomic
def ensure(external_id: str, *, username: str | None) -> tuple[User, bool]:
    """Find or make the account, and give it the `username`. Return it, and whether it is new."""
    known = _lock(external_id)
    user = known or signup.create_unnamed(external_id=external_id)
    # A studio sends the name at every sign-in, which must not fail once staff have replaced it.
    if username is not None and tidy(username) != user.username and not user.name_locked:
        earlier, user.username = user.username, username
        checks.raise_if_any(checks.profile_errors(user))
        if known:
            naming.apply_new_username(user, earlier=earlier, is_rename=False)
        else:
            naming.note_look_alike(user)
        checks.save(user)
    return user, not known


@retry_on_clash()
@transaction.atomic
def sign_in(user: User, *, device_name: str, key: UUID | None) -> str:
    """Give a token for a new device. The same `key` soon after gives the same token."""
    if not (locked := _lock(str(user.external_id))) or locked != user:
        raise NotFound(NO_SUCH_USER)
    if not locked.is_active:
        raise Forbidden("Staff have closed this account.", reason="account_closed")
    require_no_staff(locked)
    scope = f"server/{user.id}"
    if key and (earlier := sign_up_keys.admitted_with(key, scope=scope)):
        return earlier[1]
    return sign_up_keys.add_device(locked, name=device_name, key=key, scope=scope)


def require_no_staff(user: User) -> None:
    """Keep a key from the admin, which a fresh sign-in could set a password for."""
    if user.is_staff or user.is_superuser:
        raise Forbidden("A server key cannot act for a member of staff.")


def _lock(external_id: str) -> User | None:
    if not (user := find(external_id)):
        return None
    # It may have been erased while this waited for the lock.
    return next((each for each in User.objects.lock_all([user.id]) if each.external_id), None)
