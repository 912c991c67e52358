"""The subjects' sweeps, as Celery's tasks."""

from functools import partial
from typing import Any

from billiard import current_process
from celery import signature
from celery.signals import worker_process_init, worker_process_shutdown
from django.conf import settings

from accounts.sending.queue import QUEUE
from config.celery import app
from games.scheduler import stand_in
from turnpost import subjects

SWEEPS = {each.name: each for subject in subjects.installed() for each in subject.sweeps}


@app.task
def sweep(name: str) -> None:
    stand_in.note_celery()
    SWEEPS[name].find(partial(process.delay, name))


@app.task
def process(name: str, ids: list[Any]) -> None:
    stand_in.note_celery()  # A backlog keeps the next sweep waiting.
    SWEEPS[name].process(ids)


for name in SWEEPS:
    task = signature("config.tasks.sweep", [name], app=app)
    app.add_periodic_task(settings.TURNPOST_SWEEP_SECONDS, task, name=name)


@worker_process_init.connect
def listen_for_commits(**arguments: object) -> None:
    """Listen in one process of each worker, so that batches are large. Sweeps wake the others."""
    if not getattr(current_process(), "index", 0):
        QUEUE.listen()


@worker_process_shutdown.connect
def finish_sending(**arguments: object) -> None:
    QUEUE.stop()
