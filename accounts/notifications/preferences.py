"""When and how a person wants to be reached."""

from datetime import datetime, time, timedelta
from typing import Annotated, Any, Literal, TypeAlias, get_args
from uuid import UUID
from zoneinfo import ZoneInfo

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec import Meta, Struct

from accounts.models import User
from accounts.notifications import local_time
from accounts.notifications.models import Delivery
from accounts.services import sessions
from webapi.problems import Invalid
from webapi.validation import read

Kind: TypeAlias = Literal[
    "your_turn",
    "reminder",
    "timed_out",
    "nudge",
    "match_started",
    "match_finished",
    "vacation_ended",
    "lobby_expired",
    "invited",
    "invitation_declined",
    "removed",
    "staff_action",
]
Medium: TypeAlias = Literal["push", "email"]
TimeOfDay: TypeAlias = Annotated[
    time, Meta(extra_json_schema={"format": "time-local"}, examples=["22:00"])
]

DIGEST = "digest"
"""A kind of notice that goes by e-mail alone, and is not in the inbox."""

USUAL_CHANNELS: dict[Kind, list[Medium]] = {kind: ["push", "email"] for kind in get_args(Kind)}
USUAL_CHANNELS |= {"match_started": ["push"], "invitation_declined": ["push"], "removed": ["push"]}
LONGEST_QUIET = timedelta(hours=12)


class QuietHours(Struct):
    """Local times, at most 12 hours apart. They may span midnight."""

    start: TimeOfDay
    end: TimeOfDay


class Preferences(Struct):
    time_zone: Annotated[str, Meta(max_length=100, examples=["Europe/Paris"])] = "UTC"
    quiet_hours: QuietHours | None = None
    reminders: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=99)], ...],
        Meta(max_length=5, description="Percentages of a turn's time."),
    ] = (50, 90)
    channels: Annotated[
        dict[Kind, Annotated[list[Medium], Meta(max_length=10)]],
        Meta(description="How each kind goes out, beyond the inbox."),
    ] = {}
    email: Annotated[bool, Meta(description="False stops all mail, as unsubscribing does.")] = True
    digest_at: Annotated[
        TimeOfDay | None, Meta(description="When to mail a daily list of matches waiting on you.")
    ] = None

    def __post_init__(self) -> None:
        self.channels = USUAL_CHANNELS | self.channels

    @classmethod
    def of(cls, user: User) -> "Preferences":
        return msgspec.convert(user.preferences, cls)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def wants(self, kind: Any, medium: Medium) -> bool:
        if medium == "email" and not self.email:
            return False
        return medium == "email" if kind == DIGEST else medium in self.channels[kind]

    def after_quiet(self, moment: datetime, *, grace: timedelta = timedelta()) -> datetime:
        """`moment`, or if it is in quiet hours or the `grace` after them, the end of that."""
        if quiet := self.quiet_hours:
            for start, end in local_time.periods(quiet.start, quiet.end, self.zone, near=moment):
                if start <= moment < end + grace:
                    return end + grace
        return moment

    def next_digest(self, *, after: datetime) -> datetime | None:
        if self.digest_at is None:
            return None
        return self.after_quiet(local_time.next_time(self.digest_at, self.zone, after=after))


@transaction.atomic
def update(*, user_id: UUID, changes: dict[str, Any]) -> Preferences:
    """Change the fields that are given; of `channels`, the kinds that are given."""
    user = sessions.lock_active(user_id)
    before, now = Preferences.of(user), timezone.now()
    if isinstance(changes.get("channels"), dict):
        changes = changes | {"channels": before.channels | changes["channels"]}
    preferences = read(Preferences, user.preferences | changes)
    _tidy(preferences)
    user.preferences = msgspec.json.decode(msgspec.json.encode(preferences))
    if _timing(preferences) != _timing(before):
        user.digest_due_at = preferences.next_digest(after=now)
        Delivery.objects.filter(notice__user=user, reason=Delivery.HELD).update(due_at=now)
    user.save(update_fields=["preferences", "digest_due_at"])
    return preferences


def _timing(preferences: Preferences) -> object:
    return preferences.time_zone, preferences.quiet_hours, preferences.digest_at


def _tidy(preferences: Preferences) -> None:
    zone = local_time.find_zone(preferences.time_zone)
    if zone is None:
        raise Invalid.field("time_zone", "invalid", "Expected an IANA zone, such as Europe/Paris.")
    quiet = preferences.quiet_hours
    if quiet and not timedelta() < local_time.length(quiet.start, quiet.end) <= LONGEST_QUIET:
        message = "Quiet hours last from a minute to 12 hours. For none, send null."
        raise Invalid.field("quiet_hours", "invalid", message)
    preferences.time_zone = zone
    preferences.reminders = tuple(sorted(set(preferences.reminders)))
    for kind, mediums in preferences.channels.items():
        preferences.channels[kind] = list(dict.fromkeys(mediums))
