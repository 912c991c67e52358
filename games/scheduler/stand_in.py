"""Who sweeps when there is a Redis: Celery, or the web servers while it is silent."""

from datetime import datetime

from django.utils import timezone

from games.clocks.outages import longest_silence
from games.models import Heartbeat


def note_celery() -> None:
    """Write Celery's heartbeat. Call it from a task, which shows beat, Redis and a worker work."""
    now = timezone.now()
    _set(celery_at=now, celery_next_by=now + longest_silence())


def is_celery_sweeping() -> bool:
    return Heartbeat.objects.filter(celery_next_by__gte=timezone.now()).exists()


def note_standing_in() -> None:
    _set(stand_in_until=timezone.now() + longest_silence())


def _set(**columns: datetime) -> None:
    if not Heartbeat.objects.update(**columns):
        Heartbeat.objects.update_or_create(id=1, defaults=columns)
