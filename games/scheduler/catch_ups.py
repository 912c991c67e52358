"""Finishes the catch-ups that a request has left."""

from collections.abc import Callable
from uuid import UUID

from django.utils import timezone

from games.clocks import outages, vacation
from games.matches import catch_up
from games.matches.catch_up import LEASE, Steps
from games.models import CatchUp
from games.players import deletion, parting

_STEPS: dict[str, Callable[[CatchUp], Steps]] = {
    CatchUp.Kind.VACATION: vacation.steps,
    CatchUp.Kind.DEACTIVATION: deletion.steps,
    CatchUp.Kind.ERASURE: deletion.steps,
    CatchUp.Kind.PARTING: parting.steps,
}


def finish_due(user_id: UUID) -> None:
    for job in CatchUp.objects.filter(user=user_id, due_at__lte=timezone.now()).order_by("id"):
        # Of two sweeps that found it, one takes it.
        untaken = CatchUp.objects.filter(id=job.id, due_at=job.due_at)
        if untaken.update(due_at=timezone.now() + LEASE):
            catch_up.run(job, _with_heartbeats(job, _STEPS[job.kind](job)))


def _with_heartbeats(job: CatchUp, steps: Steps) -> Steps:
    """Beat and renew the lease as steps run, lest a long job pass for an outage or abandoned."""
    for count, _ in enumerate(steps, start=1):
        if count % 50 == 0:
            outages.note_sweep()
            CatchUp.objects.filter(id=job.id).update(due_at=timezone.now() + LEASE)
        yield
