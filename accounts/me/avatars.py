"""A player's avatar, which is one of those that the operator lists."""

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop as noop

from accounts.hints import posting as hints
from accounts.models import User
from accounts.names.matching import avatar_key
from webapi.limits.rates import HOUR, Limit
from webapi.problems import Invalid

# Each change is told to everybody who is shown the player.
CHANGES = Limit("avatar_changes", 60, noop("changes of avatar"), HOUR)


def choose(user: User, asked: str) -> None:
    """Give a locked user an avatar. An empty one takes theirs away."""
    avatar = _listed(asked) if asked.strip() else ""
    if avatar != user.avatar:
        CHANGES.take(by=user.id)
        user.avatar = avatar
        user.save(update_fields=["avatar"])
        hints.post_new_name(user)


def _listed(asked: str) -> str:
    for avatar in settings.TURNPOST_AVATARS:
        if avatar_key(avatar) == avatar_key(asked):
            return avatar
    raise Invalid.field("avatar", "invalid_choice", _("That is not one of this server's avatars."))
