"""Takes an erased person's names out of the reasons that staff wrote."""

import re
from collections.abc import Collection

from django.contrib.admin.models import LogEntry
from django.db.models import Q

from accounts.models import User

ERASED = "[erased]"


def forget_names(users: Collection[User]) -> None:
    """Replace these users' names in staff's reasons, and lock the entries about them.

    Call it while they still have their names. Only reasons from an account's lifetime change, or
    somebody could sign up under a common word, leave, and so strike it from all that went before.
    """
    names = {user: _names_of(user) for user in users}
    theirs = Q(object_id__in=[str(user.id) for user in users])
    for user in users:
        named = Q(*(("change_message__icontains", name) for name in names[user]), _connector=Q.OR)
        theirs |= named & Q(action_time__gte=user.created_at)
    # An entry may also name somebody else who is being erased, so all are locked in one order.
    for entry in LogEntry.objects.filter(theirs).select_for_update().order_by("id"):
        action, colon, written = entry.change_message.partition(": ")
        if action.startswith("["):
            continue  # Django's own messages are JSON, and name only fields.
        then = [n for user in users if user.created_at <= entry.action_time for n in names[user]]
        if then and (reason := _without(then, written)) != written:
            entry.change_message = action + colon + reason
            entry.save(update_fields=["change_message"])


def _names_of(user: User) -> set[str]:
    own = (user.username, user.nickname, user.generated_name, user.email, user.verified_email)
    return {*own, *user.former_names.values_list("name", flat=True)} - {""}


def _without(names: list[str], text: str) -> str:
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({longest_first})(?!\w)", ERASED, text, flags=re.I)
