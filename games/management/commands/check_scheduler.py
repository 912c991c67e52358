from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from games.models import Heartbeat


class Command(BaseCommand):
    help = "Exit non-zero unless the scheduler has swept lately. For health checks."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        heartbeat = Heartbeat.objects.first()
        if heartbeat is None:
            raise CommandError("The scheduler has never swept.")
        age = (timezone.now() - heartbeat.at).total_seconds()
        message = f"The scheduler last swept {age:.0f} seconds ago."
        if age > max(60, 3 * settings.TURNPOST_SWEEP_SECONDS):
            raise CommandError(message)
        self.stdout.write(message)
