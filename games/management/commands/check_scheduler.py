from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from games.scheduler import health


class Command(BaseCommand):
    help = "Exit non-zero unless the scheduler, which is Celery with REDIS_URL, has swept lately."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        now = timezone.now()
        # This is beat's health check, which a web server that stands in must not pass for it.
        who = "Celery" if settings.REDIS_URL else "The scheduler"
        lag = health.celery_lag(now) if settings.REDIS_URL else health.scheduler_lag(now)
        message = (
            f"{who} has never swept."
            if lag is None
            else f"{who} last swept {lag.total_seconds():.0f} seconds ago."
        )
        if health.heartbeat().has_stand_in(now):
            raise CommandError(f"{message} A web server has taken over the sweeps.")
        if health.is_stale(lag):
            raise CommandError(message)
        self.stdout.write(message)
