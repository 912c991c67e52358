from uuid import UUID

from billiard import current_process
from celery import shared_task
from celery.signals import worker_process_init, worker_process_shutdown

from games.scheduler import stand_in, sweeps
from games.scheduler.sending import QUEUE


@shared_task
def sweep_matches() -> None:
    stand_in.note_celery()
    sweeps.sweep_matches(process_matches.delay)


@shared_task
def process_matches(match_ids: list[UUID]) -> None:
    stand_in.note_celery()  # A backlog keeps the next sweep waiting.
    sweeps.process_matches(match_ids)


@shared_task
def sweep_people() -> None:
    sweeps.sweep_people(process_people.delay)


@shared_task
def process_people(user_ids: list[UUID]) -> None:
    stand_in.note_celery()
    sweeps.process_people(user_ids)


@shared_task
def sweep_queue() -> None:
    QUEUE.sweep()


@worker_process_init.connect
def listen_for_commits(**arguments: object) -> None:
    """One process of each worker listens, so that batches are large. Sweeps bring in the others."""
    if not getattr(current_process(), "index", 0):
        QUEUE.listen()


@worker_process_shutdown.connect
def finish_sending(**arguments: object) -> None:
    QUEUE.stop()
