from uuid import UUID

from celery import shared_task

from accounts.notifications.tasks import sweep_outbox
from games.services import sweeps


@shared_task
def sweep_matches() -> None:
    sweeps.sweep_matches(attend_matches.delay)


@shared_task
def attend_matches(match_ids: list[UUID]) -> None:
    sweeps.attend_matches(match_ids)
    # Sends the notices just written now, rather than a sweep later.
    sweep_outbox.delay()


@shared_task
def sweep_people() -> None:
    sweeps.sweep_people(attend_people.delay)


@shared_task
def attend_people(user_ids: list[UUID]) -> None:
    sweeps.attend_people(user_ids)
