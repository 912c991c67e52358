"""What somebody is told when the rule says no.

A refusal names the remedy. It reveals no block, and tells no stranger who is a child.
"""

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.contacts import names, rule
from accounts.models import User
from webapi.problems import Forbidden


def require_public_play(user: User) -> User:
    if rule.may_play_in_public(user):
        return user
    if user.is_child:
        raise Forbidden(_("A child plays only in private matches, with family and friends."))
    if settings.TURNPOST_PUBLIC_PLAY == "accounts":
        raise Forbidden(_("Playing with strangers needs an account. Choose a name and password."))
    raise Forbidden(_("This server has no play with strangers. Invite a friend, or play a bot."))


def require_seat(
    user: User, table: rule.Table, *, asker: User, invited_by: User | None = None
) -> None:
    """Refuse a seat that the rule does not allow, in words for whoever asked for it."""
    if table.is_public and user == asker:
        require_public_play(user)
    if table.is_public and not rule.may_play_in_public(user):
        raise _no_seat(user, beside=None, asker=asker)
    if other := rule.first_obstacle(user, table, invited_by=invited_by):
        raise _no_seat(user, beside=other, asker=asker)


def _no_seat(newcomer: User, *, beside: User | None, asker: User) -> Forbidden:
    """Say why the newcomer cannot sit beside somebody or, with nobody, at a public table."""
    pair = [newcomer, beside] if beside else [newcomer]
    known = [each for each in pair if names.seen(each, by=asker).nickname]
    child = max(known, key=asker.is_family_of, default=None)
    if child and not beside:
        return Forbidden(_("A child plays only in private matches, with family and friends."))
    if child and beside:
        other = beside if child == newcomer else newcomer
        # A block has ended the friendship, and so reads the same.
        if other.id not in rule.friends_and_family(child):
            return _missing_friendship(child, other, asker)
        if rule.has_banned_guardian(asker):
            return Forbidden(
                _(
                    "Staff have deactivated a guardian of your family. Until that is undone, or "
                    "they are removed from it, its children play only within the family."
                )
            )
    remedy = _("Some people play only with friends, so try swapping friend codes.")
    if newcomer == asker:
        return Forbidden(_("You cannot join this match.") + f" {remedy}")
    name = names.seen(newcomer, by=asker)
    return Forbidden(_("{name} cannot be invited.").format(name=name) + f" {remedy}")


def _missing_friendship(child: User, other: User, asker: User) -> Forbidden:
    if asker.looks_after(child):
        text = _("{child} and {other} are not friends yet. You can ask for that friendship.")
    else:
        text = _("{child} and {other} are not friends yet. A guardian of {child} can ask for that.")
    blanks = {
        "child": names.seen(child, by=asker),
        "other": names.seen(other, by=asker, about=child),
    }
    players = [child.id, other.id]
    return Forbidden(text.format(**blanks), reason="missing_friendship", players=players)
