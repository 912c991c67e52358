"""What a stream is about, and what the database now says of that."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from accounts.hints import revisions
from accounts.models import Device, User
from games.models import Match


@dataclass(slots=True)
class Subscription:
    device: UUID
    user: UUID
    revision: int
    """What the user's revision is, if no hint has been missed."""
    network: str = ""
    """The client's network, as the rate limits name it."""
    watch: UUID | None = None
    watch_revision: int = 0
    watches_as_guardian: bool = False


class Facts(NamedTuple):
    revisions: dict[UUID, int]
    """The user's revision, for each device that is still signed in and may watch what it does."""
    watched: dict[UUID, tuple[int, int]]
    """Each match's revision and version."""


def read_facts(subscriptions: Sequence[Subscription]) -> Facts:
    devices = Device.objects.filter(id__in={s.device for s in subscriptions}, user__is_active=True)
    if lapsed := [s.device for s in subscriptions if s.watches_as_guardian and not _may_watch(s)]:
        devices = devices.exclude(id__in=lapsed)
    matches = Match.objects.filter(id__in={s.watch for s in subscriptions if s.watch})
    return Facts(
        dict(devices.values_list("id", revisions.of_device_user())),
        {id: (a, b) for id, a, b in matches.values_list("id", "revision", "version")},
    )


def _may_watch(subscription: Subscription) -> bool:
    assert subscription.watch
    user = User.objects.get(id=subscription.user)
    return Match.objects.defer("snapshot").get(id=subscription.watch).is_visible_to(user)
