"""How the outbox and the queue are keeping up, for Prometheus."""

from collections.abc import Callable, Iterator
from datetime import datetime
from operator import attrgetter

from prometheus_client import Metric
from prometheus_client.core import GaugeMetricFamily

from accounts.notifications import channels, delivery
from accounts.sending.health import Health

_FIGURES: dict[str, tuple[str, Callable[[Health], float]]] = {
    "backlog": ("What is due or under way.", attrgetter("backlog")),
    "retries": ("What has failed, and will be tried again.", attrgetter("retries")),
    "oldest_seconds": ("The age of the backlog.", lambda s: s.oldest.total_seconds()),
    "oldest_retry_seconds": ("The retries' age.", lambda s: s.oldest_retry.total_seconds()),
    "failures": ("What failed for good.", attrgetter("failed")),
}


def of_senders(now: datetime) -> Iterator[Metric]:
    senders = delivery.health_of_senders(now)
    for name, (meaning, read) in _FIGURES.items():
        family = GaugeMetricFamily(f"turnpost_sending_{name}", meaning, labels=["sender"])
        for sender in senders:
            family.add_metric([sender.name], read(sender))
        yield family

    of_notices = (delivery.ROUTING, channels.EMAIL, *channels.for_push())
    outbox = [each for each in senders if each.name in of_notices]
    yield GaugeMetricFamily(
        "turnpost_outbox_backlog",
        "Notices to route, and their deliveries that are due.",
        sum(each.backlog for each in outbox),
    )
    yield GaugeMetricFamily(
        "turnpost_outbox_failures",
        "Deliveries of notices that failed for good.",
        sum(each.failed for each in outbox),
    )
