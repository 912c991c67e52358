from uuid import UUID

from celery import shared_task

from accounts.notifications.tasks import sweep_outbox
from games.services import clock


@shared_task
def sweep_clocks() -> None:
    clock.sweep(attend_matches.delay)


@shared_task
def attend_matches(match_ids: list[UUID]) -> None:
    clock.attend(match_ids)
    # Sends the notices just written now, rather than a sweep later.
    sweep_outbox.delay()
