"""When and how a person wants to be reached."""

from datetime import datetime, time, timedelta, tzinfo
from functools import cache
from types import GenericAlias
from typing import Annotated, Any, Literal, TypeAlias
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from accounts.hints import posting as hints
from accounts.models import User
from accounts.notifications import kinds
from accounts.notifications.kinds import Kind, Medium
from accounts.notifications.models import Delivery
from accounts.preferences import local_time
from accounts.sending.models import PENDING
from webapi.i18n import language_tags
from webapi.problems import Forbidden, Invalid
from webapi.routing.validation import read

Mediums: TypeAlias = Annotated[list[Medium], Meta(max_length=10)]
TimeOfDay: TypeAlias = Annotated[
    time, Meta(extra_json_schema={"format": "time-local"}, examples=["22:00"])
]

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
        dict[str, Mediums],
        Meta(description="How each kind goes out, beyond the inbox."),
    ] = {}
    email: Annotated[bool, Meta(description="False stops all mail, as unsubscribing does.")] = True
    digest_at: Annotated[
        TimeOfDay | None, Meta(description="When to mail a daily list of matches waiting on you.")
    ] = None
    invites_from: Annotated[
        Literal["anyone", "friends"], Meta(description="`friends` includes family.")
    ] = "anyone"
    locale: Annotated[
        Annotated[str, Meta(max_length=100)] | None,
        Meta(description="A BCP 47 tag. If null, `Accept-Language` decides.", examples=["de-AT"]),
    ] = None
    on_leaderboards: Annotated[bool, Meta(description="False takes you off the public ones.")] = (
        True
    )
    hear_phrases: Annotated[bool, Meta(description="False mutes every table.")] = True

    @classmethod
    def of(cls, user: User) -> "Preferences":
        """Give what the user has chosen, and today's defaults for the rest."""
        preferences, chosen = cls.without_channels(user), user.preferences.get("channels", {})
        preferences.channels = {
            name: chosen.get(name, list(kind.mediums)) for name, kind in kinds.in_inbox().items()
        }
        return preferences

    @classmethod
    def without_channels(cls, user: User) -> "Preferences":
        """Give all that a clock needs. Every move asks, and the channels are most of the cost."""
        return msgspec.convert(user.preferences | {"channels": {}}, cls)

    @property
    def zone(self) -> tzinfo:
        return local_time.zone_named(self.time_zone)

    def wants(self, kind: type[Kind], medium: Medium) -> bool:
        if medium == "email" and not self.email:
            return False
        return medium in self.channels.get(kind.name, kind.mediums)

    def after_quiet(self, moment: datetime, *, grace: timedelta = timedelta()) -> datetime:
        """Give `moment`, or the end of the quiet hours and `grace` that it falls in."""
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
def update(*, user_id: UUID, changes: dict[str, Any], by_guardian: bool = False) -> Preferences:
    """Change the fields that are given; of `channels`, the kinds that are given."""
    user = User.objects.lock_active(user_id)
    before, now = Preferences.of(user), timezone.now()
    user.preferences = _with_changes(user.preferences, changes)
    after = Preferences.of(user)
    is_new_night = (after.time_zone, after.quiet_hours) != (before.time_zone, before.quiet_hours)
    if by_guardian and "quiet_hours" in changes:
        user.quiet_hours_locked = after.quiet_hours is not None
    elif user.quiet_hours_locked and not by_guardian and is_new_night:
        raise Forbidden(_("Your grown-up set your quiet hours and time zone. Ask them."))
    if is_new_night or after.digest_at != before.digest_at:
        user.digest_due_at = after.next_digest(after=now)
        held = Delivery.objects.filter(PENDING, notice__user=user, reason=Delivery.HELD)
        held.update(due_at=now, first_due_at=now)
    user.save(update_fields=["preferences", "digest_due_at", "quiet_hours_locked"])
    if after.locale != before.locale:
        hints.post([user.id], resync=True)
    return after


def _with_changes(chosen: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Add what was sent and nothing else, so that a new default reaches whoever did not choose."""
    _tidy(given := read(_with_known_kinds(), changes))
    tidied = msgspec.json.decode(msgspec.json.encode(given))
    tidied["channels"] = chosen.get("channels", {}) | tidied["channels"]
    return chosen | {name: value for name, value in tidied.items() if name in changes}


@cache
def _with_known_kinds() -> type[Any]:
    """Narrow `channels` to the kinds of notice, which are known once every subject has loaded."""
    literal: Any = Literal
    channels = GenericAlias(dict, (literal[*kinds.in_inbox()], Mediums))
    return msgspec.defstruct("Preferences", [("channels", channels, {})], bases=(Preferences,))


def _tidy(preferences: Preferences) -> None:
    zone = local_time.find_zone(preferences.time_zone)
    if zone is None:
        message = _("Expected an IANA zone, such as Europe/Paris, or an offset, such as GMT+05:30.")
        raise Invalid.field("time_zone", "invalid", message)
    quiet = preferences.quiet_hours
    if quiet and not timedelta() < local_time.length(quiet.start, quiet.end) <= LONGEST_QUIET:
        message = _("Quiet hours last from a minute to 12 hours.")
        raise Invalid.field("quiet_hours", "invalid", message)
    preferences.time_zone, preferences.locale = zone, _tidy_locale(preferences.locale)
    preferences.reminders = tuple(sorted(set(preferences.reminders)))
    for kind, mediums in preferences.channels.items():
        preferences.channels[kind] = list(dict.fromkeys(mediums))


def _tidy_locale(typed: str | None) -> str | None:
    if not typed or typed.isspace():
        return None
    if not (tag := language_tags.tidy(typed)):
        raise Invalid.field("locale", "invalid", "Expected a language tag, such as de or pt-BR.")
    first, *rest = tag.split("-")
    usual_case = {2: str.upper, 4: str.title}
    return "-".join([first, *(usual_case.get(len(part), str)(part) for part in rest)])
