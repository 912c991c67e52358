"""The queue, with each subject that sends through it."""

from datetime import datetime

from accounts.notifications import delivery
from accounts.sending import health
from accounts.sending.queue import Queue
from accounts.sign_in import apple_grants
from games.webhooks import sending as webhooks

QUEUE = Queue(delivery.SOURCE, webhooks.SOURCE, apple_grants.SOURCE)


def health_of_senders(now: datetime) -> list[health.Health]:
    senders = [health.of(sender, now) for sender in QUEUE.senders()]
    return [delivery.health_of_routing(now), *senders]
