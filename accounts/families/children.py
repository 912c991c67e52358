"""Children's accounts, which a guardian makes and looks after."""

from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.devices import sessions
from accounts.families import limits
from accounts.hints import posting as hints
from accounts.models import Device, User
from accounts.names import words
from accounts.names.matching import tidy, validate_username
from accounts.sign_in import passwords, sign_up_keys, signup
from accounts.sign_in.limits import SIGN_UPS
from webapi.problems import Forbidden, Invalid, NotFound

LONGEST_NICKNAME = 40
INHERITED = ("time_zone", "locale")
_FILTER_MESSAGES = {
    "contact_details": gettext_noop("Choose another nickname. It looks like contact details."),
    "abuse": gettext_noop("Choose another nickname. It holds a word that may offend."),
    "impersonation": gettext_noop("Choose another nickname. It could pass for staff or a bot."),
}


def create(
    *,
    device: Device,
    password: str | None,
    nickname: str,
    device_name: str,
    network: str,
    key: UUID | None,
) -> tuple[User, str]:
    """Make a child in the family of the device's user. Gives the child, and their first token."""
    nickname, scope = checked_nickname(nickname), str(device.user_id)
    issue = {"issued_by": device.user, "is_confirmed": passwords.is_proven(device, password)}
    with transaction.atomic():
        guardian = lock_family(device)
        if key and (earlier := sign_up_keys.admitted_with(key, scope=scope)):
            return earlier
        limits.CHILDREN.require_room(held=guardian.children().count())
        SIGN_UPS.take(by=network)
        ensure_family(guardian)
        shared = {name: value for name, value in guardian.preferences.items() if name in INHERITED}
        child = signup.create_unnamed(
            family_id=guardian.family_id,
            guardian=guardian.guardians().first(),
            nickname=nickname,
            preferences=shared,
        )
        token = sign_up_keys.add_device(child, name=device_name, key=key, scope=scope, **issue)
        return child, token


def find(child_id: UUID, *, guardian: User) -> User:
    if child := guardian.children().filter(id=child_id).first():
        return child
    raise NotFound(_("You have no such child."))


def add_device(child: User, *, device: Device, password: str | None, name: str) -> str:
    """Give a token for the child to the guardian whose `device` asks."""
    is_confirmed = passwords.is_proven(device, password)
    with transaction.atomic():
        guardian = lock_family(device)
        child = require_active(find(child.id, guardian=guardian))
        return sessions.add_device(child, name=name, issued_by=guardian, is_confirmed=is_confirmed)


def lock(child: User, *, device: Device) -> User:
    """Lock a child with their family, for the guardian whose `device` asks."""
    return require_active(find(child.id, guardian=lock_family(device)))


def set_nickname(child: User, nickname: str) -> None:
    """Change a locked child's nickname."""
    if (nickname := checked_nickname(nickname)) == child.nickname:
        return
    if child.name_locked:
        raise Forbidden(_("Staff chose this nickname, and only they can let you change it."))
    limits.NICKNAMES.take(by=child.id)
    child.nickname = nickname
    child.save(update_fields=["nickname", "nickname_key"])
    hints.post_new_name(child)


def lock_family(device: Device, *others: UUID) -> User:
    """Lock the family of an adult who is still signed in, and those of others. Gives the adult."""
    User.objects.lock_with_families([device.user_id, *others])
    if (adult := sessions.require_adult(User.objects.lock_signed_in(device))).is_guest:
        raise Forbidden(_("A guest cannot be a guardian. Upgrade the account first."))
    return adult


def ensure_family(adult: User) -> None:
    """Give a locked adult a family, if they have none."""
    if not adult.family_id:
        adult.family_id = uuid4()
        adult.save(update_fields=["family_id"])


def require_active(child: User) -> User:
    """Refuse a closed child's account. A 401 would say that the guardian's own token is dead."""
    if not child.is_active:
        raise Forbidden(_("This child's account has been closed."))
    return child


def checked_nickname(typed: str, *, field: str = "nickname") -> str:
    """Tidy and check a name that a guardian gives: to a child, or to a child's friend."""
    nickname = tidy(typed)
    if len(nickname) > LONGEST_NICKNAME:
        message = _("At most {most} characters.").format(most=LONGEST_NICKNAME)
        raise Invalid.field(field, "max_length", message)
    try:
        validate_username(nickname)
    except ValidationError:
        message = _("A nickname is made of letters or digits, with any of . _ - + ' and spaces.")
        raise Invalid.field(field, "invalid", message) from None
    if problem := words.problem(nickname):
        raise Invalid.field(field, problem, _(_FILTER_MESSAGES[problem]))
    return nickname
