"""What is known of the way from players to the server: a third heartbeat, once it has worked."""

from django.db import transaction
from django.utils import timezone

from games.clocks import outages
from games.models import Heartbeat
from webapi.problems import Forbidden


def watch(url: str) -> None:
    """Name the URL that is probed from now on, or none. What another one proved is forgotten."""
    if not Heartbeat.objects.filter(public_url=url).exists():
        outages.stop_waiting_for_public_url(public_url=url, public_error="")


def note_failure(url: str, error: str) -> None:
    """Keep the cause for staff. It is the missing heartbeat that holds the clocks."""
    Heartbeat.objects.filter(public_url=url).exclude(public_error=error).update(public_error=error)


@transaction.atomic
def overrule() -> Heartbeat:
    """Let the clocks run although the URL fails. It counts again after its next success."""
    heartbeat = Heartbeat.objects.select_for_update().first()
    if not (heartbeat and heartbeat.misses_public_url(timezone.now())):
        raise Forbidden("The public address is not holding the clocks now.")
    outages.stop_waiting_for_public_url()
    return heartbeat
