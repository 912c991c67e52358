"""What a user is told when staff rename them."""

from django.utils import timezone
from django.utils.translation import gettext_noop as noop

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.kinds import Kind, Text


class StaffRenamed(Kind):
    name = "staff_action"
    texts = {
        "staff_renamed": Text(
            noop("Staff changed your username"), noop("Staff changed your username to {username}.")
        ),
        "staff_changed_nickname": Text(
            noop("Staff changed your nickname"), noop("Staff changed your nickname to {username}.")
        ),
    }

    username: str


def renamed(user: User, *, to: str) -> None:
    message = "staff_changed_nickname" if user.is_child else "staff_renamed"
    outbox.post([outbox.new_notice(user, StaffRenamed(to), at=timezone.now(), message=message)])
