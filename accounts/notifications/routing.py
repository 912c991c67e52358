"""Makes out a delivery for each way that a new notice should go. A move does not wait for this."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.devices import limits
from accounts.models import Device
from accounts.notifications import channels, kinds, quiet_hours
from accounts.notifications.kinds import Kind
from accounts.notifications.models import Delivery, Notice
from accounts.preferences.choices import Preferences

logger = logging.getLogger(__name__)

BATCH_SIZE = 200
_OF_USER = ("user__preferences", "user__verified_email")
_COLUMNS = ("kind", "message", "address", "created_at", "expires_at", *_OF_USER)


def pressing() -> Q:
    """Match the notices that may go out at once. The rest wait for a sweep, when many are gone."""
    if not settings.TURNPOST_EMAIL_DELAY_SECONDS:
        return Q()
    by_mail = Q(kind__in=[kind.name for kind in kinds.all_kinds() if not kind.mail_waits])
    if not channels.for_push():
        return by_mail
    return by_mail | Q(Exists(_phones().filter(user=OuterRef("user"))))


def route_batch(which: Q | None = None) -> bool:
    """Route the oldest of these notices, and say whether more may be waiting."""
    new = Notice.objects.filter(which or Q(), routed=False).order_by("id")
    if not (notices := list(new.select_related("user").only(*_COLUMNS)[:BATCH_SIZE])):
        return False
    phones, now = _phones_by_user({notice.user_id for notice in notices}), timezone.now()
    deliveries = [each for n in notices for each in _deliveries(n, phones[n.user_id], now)]
    # A move may be waiting for one of these locks, so all else is done before.
    with transaction.atomic():
        unrouted = Notice.objects.filter(id__in=[notice.id for notice in notices], routed=False)
        ids = set(unrouted.select_for_update(skip_locked=True).values_list("id", flat=True))
        Delivery.objects.bulk_create(each for each in deliveries if each.notice_id in ids)
        Notice.objects.filter(id__in=ids).update(routed=True)
    return len(notices) == BATCH_SIZE and bool(ids)


def _phones() -> QuerySet[Device]:
    return Device.objects.filter(push_channel__in=channels.for_push())


def _phones_by_user(user_ids: set[UUID]) -> dict[UUID, list[tuple[str, UUID]]]:
    """Give the channel and id of each user's newest phones, up to today's limit on devices."""
    found = defaultdict[UUID, list[tuple[str, UUID]]](list)
    newest_first = _phones().filter(user__in=user_ids).order_by("-push_registered_at")
    for user_id, channel, id in newest_first.values_list("user", "push_channel", "id"):
        if len(found[user_id]) < limits.DEVICES.most:
            found[user_id].append((channel, id))
    return found


def _deliveries(
    notice: Notice, phones: Sequence[tuple[str, UUID]], now: datetime
) -> list[Delivery]:
    has_address = notice.address or notice.user.verified_email
    mail = [Delivery(notice=notice, channel=channels.EMAIL)] if has_address else []
    pushes = [Delivery(notice=notice, channel=channel, device_id=id) for channel, id in phones]
    try:
        kind, preferences = kinds.of(notice), Preferences.of(notice.user)
        wanted = [
            *(mail if notice.address or preferences.wants(kind, "email") else ()),
            *(pushes if preferences.wants(kind, "push") else ()),
        ]
        for delivery in wanted:
            _schedule(delivery, kind, preferences, now)
    except Exception:
        # Its deliveries then fail one by one, where staff can see them and try them again.
        logger.exception("Notice %s cannot be routed as its reader wants.", notice.id)
        return mail + pushes
    return wanted


def _schedule(
    delivery: Delivery, kind: type[Kind], preferences: Preferences, now: datetime
) -> None:
    notice, at = delivery.notice, delivery.notice.created_at
    if delivery.channel == channels.EMAIL and kind.mail_waits:
        at += _mail_delay(notice)
    if morning := quiet_hours.held_until(notice, preferences, max(at, now)):
        at, delivery.reason = morning, Delivery.HELD
    delivery.due_at = delivery.first_due_at = at
    delivery.is_ready = at <= now
    latest = notice.created_at + kind.send_within
    delivery.send_by = min(latest, notice.expires_at or latest)


def _mail_delay(notice: Notice) -> timedelta:
    """Give how long mail waits, so a player who moves soon gets none. A short clock cuts it."""
    delay = timedelta(seconds=settings.TURNPOST_EMAIL_DELAY_SECONDS)
    return min(delay, (notice.expires_at - notice.created_at) / 3) if notice.expires_at else delay
