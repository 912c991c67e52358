"""What guardians are told about their family."""

from collections.abc import Iterable
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext_noop as noop

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.kinds import Kind, Text


class FamilyChanged(Kind):
    name = "family"
    texts = {
        "guardian_joined": Text(
            noop("Your family has a new guardian"),
            noop("{player} is now a guardian in your family, with full care of its children."),
        ),
        "guardian_left": Text(
            noop("A guardian has left your family"),
            noop(
                "{player} is no longer a guardian in your family. "
                "Devices that they set up for the children are signed out."
            ),
        ),
        "guardian_removed": Text(
            noop("You were removed from a family"),
            noop("Another guardian has removed you from the family."),
        ),
        "child_grew_up": Text(
            noop("Your child's account is now their own"),
            noop("A child of your family now has an account of their own, as {player}."),
        ),
        "staff_renamed_child": Text(
            noop("Staff changed your child's nickname"),
            noop("Staff changed your child's nickname to {child}."),
        ),
        "review_friends": Text(
            noop("Please look over your children's friends"),
            noop(
                "You now approve each new friend of your children, and the name that they see. "
                "Please look over the friends that they have, under Family."
            ),
        ),
    }
    mail_waits = False

    player: UUID | None = None
    child: UUID | None = None


def tell(guardians: Iterable[User], message: str, **people: UUID) -> None:
    content, now = FamilyChanged(**people), timezone.now()
    outbox.post([outbox.new_notice(each, content, at=now, message=message) for each in guardians])
