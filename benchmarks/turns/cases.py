"""Turns a second with push and without, how soon an idle server pushes, and if webhooks keep up."""

import statistics
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db import connection

from accounts.models import Device
from accounts.notifications.models import Notice
from benchmarks import bulk
from benchmarks.stack import Site, Stack
from benchmarks.turns import playing, tables
from benchmarks.turns.playing import Counted
from benchmarks.turns.tables import Tables
from games.models import Webhook, WebhookDelivery
from harness.receivers import Fcm, WebhookReceiver

ANSWER_SECONDS = 0.05
IDLE_MATCHES = 8


@dataclass
class Sizes:
    rounds: int = 4
    """How many pairs of runs. With push and without take turns to go first, as speed drifts."""
    matches: int = 1000
    moves: int = 30
    """How many moves each match's script has. They must last through a run."""
    warm_up: float = 20
    count: float = 30
    idle_moves: int = 300
    idle_count: float = 10


TINY = Sizes(rounds=1, matches=24, moves=150, warm_up=0.5, count=2.5, idle_moves=60, idle_count=2)


def measure(site: Site, sizes: Sizes) -> dict[str, float]:
    """Play the same moves with push and without, each run on a copy of one database."""
    site.use_copy("dealt", of="empty")
    busy = tables.deal(sizes.matches, moves=sizes.moves)
    idle = tables.deal(IDLE_MATCHES, moves=sizes.idle_moves)
    bulk.make_phones(Device.objects.all())
    Notice.objects.update(routed=True)  # Those of the deal would be a backlog.
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")

    rounds = [_round(site, number, busy, idle, sizes) for number in range(sizes.rounds)]
    medians = {name: statistics.median(each[name] for each in rounds) for name in rounds[0]}
    site.use_copy("webhooks", of="dealt")
    with site.stack() as stack:
        return medians | _webhooks(stack, _copy(busy), sizes)


def _round(site: Site, number: int, busy: Tables, idle: Tables, sizes: Sizes) -> dict[str, float]:
    def without_push() -> Counted:
        site.use_copy(f"without_push_{number}", of="dealt")
        with site.stack() as stack:
            return _full_load(stack, _copy(busy), None, sizes)

    before = None if number % 2 else without_push()
    site.use_copy(f"with_push_{number}", of="dealt")
    with Fcm(ANSWER_SECONDS) as fcm, site.stack(**fcm.variables(site.folder)) as stack:
        quiet = playing.play(stack, _copy(idle), fcm, warm_up=0, count=sizes.idle_count)
        pushed = _full_load(stack, _copy(busy), fcm, sizes)
    plain = before or without_push()
    if not (quiet.delays and pushed.delays):
        raise RuntimeError("No player was told of their turn.")
    rates = f"{pushed.turns_a_second:.0f} with push, and {plain.turns_a_second:.0f} without"
    print(f"Turns a second in round {number + 1}: {rates}", flush=True)
    kinds = Counter(push.kind for push in fcm.pushes if pushed.covers(push.at))
    return {
        "turns_without_push": plain.turns_a_second,
        "turns_with_push": pushed.turns_a_second,
        "with_push_vs_without": pushed.turns_a_second / plain.turns_a_second,
        **_cpu_ms(plain, "without_push"),
        **_cpu_ms(pushed, "with_push"),
        "pushes_a_turn": kinds.total() / pushed.turns,
        "badge_pushes_a_turn": kinds["badge"] / pushed.turns,
        "busy_push_delay_s": statistics.median(pushed.delays),
        "idle_push_delay_s": statistics.median(quiet.delays),
    }


def _copy(tables: Tables) -> Tables:
    return {match: turns.copy() for match, turns in tables.items()}


def _full_load(stack: Stack, left: Tables, fcm: Fcm | None, sizes: Sizes) -> Counted:
    counted = playing.play(stack, left, fcm, warm_up=sizes.warm_up, count=sizes.count)
    if sum(map(bool, left.values())) < 0.9 * len(left):
        raise RuntimeError("The scripts ran out, so the load was not full. Give them more moves.")
    return counted


def _cpu_ms(counted: Counted, case: str) -> dict[str, float]:
    used = counted.cpu_seconds.items()
    return {f"{name}_cpu_ms_{case}": 1000 * seconds / counted.turns for name, seconds in used}


def _webhooks(stack: Stack, left: Tables, sizes: Sizes) -> dict[str, float]:
    """Measure whether a webhook keeps up. There is no push, since events are then made fastest."""
    with WebhookReceiver(ANSWER_SECONDS) as receiver:
        Webhook.objects.create(url=receiver.url, events=["turn.started"])
        counted = _full_load(stack, left, None, sizes)
    # Backwards, so that an event that came twice keeps its first time.
    came = {event.id: event.at for event in reversed(receiver.events) if event.at < counted.ended}
    if not came:
        raise RuntimeError("No event reached the webhook.")
    rows = WebhookDelivery.objects.filter(created_at__lt=datetime.fromtimestamp(counted.ended, UTC))
    made = {
        f"msg_{id.hex}": at.timestamp() for id, at in rows.values_list("message_id", "created_at")
    }
    waiting = [at for id, at in made.items() if id not in came]
    seconds = counted.ended - counted.began
    return {
        "turns_with_webhook": counted.turns_a_second,
        "webhooks_made_a_second": sum(map(counted.covers, made.values())) / seconds,
        "webhooks_received_a_second": sum(map(counted.covers, came.values())) / seconds,
        "webhook_backlog": len(waiting),
        "webhook_lag_s": counted.ended - min(waiting, default=counted.ended),
    }
