"""Takes an erased person's names out of the reasons that staff wrote."""

import re

from django.contrib.admin.models import LogEntry
from django.db.models import Q

from accounts.models import User

ERASED = "[erased]"


def forget_names(user: User) -> None:
    """Call it while the user still has their names.

    Only reasons from the account's lifetime change, or somebody could sign up under a common
    word, leave, and so strike that word from all that went before.
    """
    own = (user.username, user.nickname, user.generated_name, user.email, user.verified_email)
    names = {*own, *user.former_names.values_list("name", flat=True)} - {""}
    longest_first = sorted(names, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)", re.I)
    named = Q(*(("change_message__icontains", name) for name in names), _connector=Q.OR)
    # Django's own messages are JSON, and name only fields.
    written = LogEntry.objects.exclude(change_message__startswith="[")
    for entry in written.filter(named, action_time__gte=user.created_at):
        action, colon, reason = entry.change_message.partition(": ")
        entry.change_message = action + colon + pattern.sub(ERASED, reason)
        entry.save(update_fields=["change_message"])
