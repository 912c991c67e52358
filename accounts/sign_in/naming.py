"""Choosing a name. A doubtful one is not refused, but others are shown a generated one."""

import math

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.hints import posting as hints
from accounts.models import FormerName, User
from accounts.models.former_names import HELD_FOR
from accounts.names.look_alikes import look_alike, skeleton
from accounts.names.matching import match_key
from accounts.sign_in import checks, limits
from webapi.i18n import languages
from webapi.problems import Forbidden, Throttled

LOOK_ALIKES_COMPARED = 100


def note_look_alike(user: User) -> None:
    """Note whether a valid name that the user has just chosen looks like somebody else's."""
    user.looks_taken = user.username != user.generated_name and _looks_taken(user)


def apply_new_username(user: User, *, earlier: str, is_rename: bool) -> None:
    """Check and record a locked user's change of name, if the valid `username` is not `earlier`.

    Save the user next.
    """
    if user.username == earlier:
        return
    if user.name_locked:
        raise Forbidden(_("Staff chose your username, and only they can let you change it."))
    if is_rename and match_key(earlier) != user.username_key:
        _require_rename_left(user)
    hold_former_name(user, earlier, is_rename=is_rename)
    note_look_alike(user)


def hold_former_name(
    user: User, name: str, *, is_rename: bool = False, by_staff: bool = False
) -> None:
    """Keep a name that the user has given up from others, for a while."""
    if (key := match_key(name)) != match_key(user.username):
        user.former_names.create(
            name=name,
            key=key,
            skeleton=skeleton(name),
            given_up_at=timezone.now(),
            is_rename=is_rename,
            by_staff=by_staff,
        )


@transaction.atomic
def draw_again(user: User) -> User:
    """Give a user another generated name. If the old one was their username too, the new one is."""
    user = User.objects.lock_active(user.id)
    limits.NAME_DRAWS.take(by=user.id)
    earlier, user.generated_name = user.generated_name, User.objects.unused_generated_name()
    if user.username == earlier and not (user.name_locked or user.has_usable_password()):
        user.username = user.generated_name
    hold_former_name(user, earlier)
    checks.save(user)
    hints.post_new_name(user)
    return user


def _looks_taken(user: User) -> bool:
    others = User.objects.with_skeleton_of(user.username).exclude(id=user.id)
    pairs = others.values_list("username", "generated_name")
    held = FormerName.objects.held().filter(skeleton=skeleton(user.username)).exclude(user=user.id)
    rows = [*pairs[:LOOK_ALIKES_COMPARED], *held.values_list("name")[:LOOK_ALIKES_COMPARED]]
    return any(look_alike(user.username, name) for row in rows for name in row)


def _require_rename_left(user: User) -> None:
    """Refuse one rename too many. The database counts, since a restart must not forget 30 days."""
    most = limits.RENAMES.most
    renames = FormerName.objects.held().filter(user=user, is_rename=True).order_by("-given_up_at")
    if oldest := renames[most - 1 :].first():
        again = oldest.given_up_at + HELD_FOR
        text = _("You can change your name {most} times in {days} days, so again on {day}.")
        raise Throttled(
            text.format(most=most, days=HELD_FOR.days, day=languages.day(again)),
            retry_after=math.ceil((again - timezone.now()).total_seconds()),
        )
