"""One run: play, hurt the server, let it settle, and check."""

import itertools
import random
import statistics
import time
from collections import Counter
from typing import Any

from django.db import connection
from django.utils import timezone

from accounts.notifications.models import Delivery, Notice
from benchmarks.chaos import arrivals, checks
from benchmarks.chaos.crowd import Crowd
from benchmarks.chaos.faults import Faults
from benchmarks.chaos.outside import Outside
from games.models import Match, Move, Webhook, WebhookDelivery
from games.models.matches import AWAITS_RATING
from harness.processes import wait_until
from harness.servers import Turnpost


def play_through(
    web: Turnpost, outside: Outside, crowd: Crowd, faults: Faults, *, count: int, hurry: bool
) -> dict[str, Any]:
    Webhook.objects.create(url=outside.webhook.url, events=arrivals.EVENTS)
    with crowd:
        wait_until(lambda: crowd.acknowledged)
        for number, name in enumerate(itertools.islice(itertools.cycle(faults), count), start=1):
            time.sleep(0.5 + random.random())
            moves = len(crowd.acknowledged)
            print(f"  {timezone.now():%T} {number}. {name}, after {moves} moves", flush=True)
            faults[name]()
    connection.close()

    # Nobody is playing now, so only the clock can end what is left. Stuck ones fail here.
    wait_until(lambda: not Match.objects.filter(ended_at=None).exists(), 300)
    wait_until(lambda: not Match.objects.filter(AWAITS_RATING).exists(), 300)
    _wait_until_all_is_sent(hurry)

    mailed = Counter(mail["Message-ID"][1:].partition("@")[0] for mail in outside.smtp.messages)
    pushed, heard = arrivals.count_pushes(outside.fcm), arrivals.count_events(outside.webhook)
    verified = web.run("turnpost", "verify_log")
    moves_lost, turns_lost = checks.moves_lost(crowd.acknowledged), checks.turns_lost(crowd)
    wrong = [
        *crowd.errors,
        *([verified.stdout] if verified.returncode else []),
        *moves_lost,
        *turns_lost,
        *checks.moves_made_up(crowd.acknowledged),
        *checks.timeouts_are_on_time(),
        *checks.ratings_count_once(web.run("turnpost", "rebuild_ratings").stdout),
        *checks.notices_are_written(),
        *checks.notices_are_mailed(mailed),
        *arrivals.notices_are_pushed(pushed),
        *arrivals.events_follow_the_log(heard),
        *arrivals.sent_pushes_arrived(pushed),
        *arrivals.sent_events_arrived(outside.webhook),
    ]
    return {
        "faults": count,
        "matches": Match.objects.count(),
        "moves_acknowledged": len(crowd.acknowledged),
        "moves_lost": len(moves_lost),
        "turns_lost_to_a_fault": len(turns_lost),
        "stored_before_the_answer_was_lost": crowd.retried,
        "timeouts": Move.objects.filter(by=Move.By.CLOCK).count(),
        "matches_rated": Match.objects.filter(rating_number__gt=0).count(),
        "notices_mailed": len(mailed),
        "duplicate_mails": mailed.total() - len(mailed),
        "pushes": len(pushed),
        "duplicate_pushes": pushed.total() - len(pushed),
        "webhook_events": len(heard),
        "duplicate_webhook_events": heard.total() - len(heard),
        "wrong": wrong,
    }


def _wait_until_all_is_sent(hurry: bool) -> None:
    deliveries = Delivery.objects.filter(status=Delivery.Status.PENDING)
    events = WebhookDelivery.objects.filter(status=WebhookDelivery.Status.PENDING)
    if hurry:
        for pending in (deliveries, events):
            pending.update(due_at=timezone.now())  # A killed sender's lease lasts minutes.
    unrouted = Notice.objects.filter(routed=False)
    wait_until(lambda: not (unrouted.exists() or deliveries.exists() or events.exists()), 300)


def without_redis(
    crowd: Crowd, outages: list[tuple[float, float]]
) -> tuple[dict[str, float], list[str]]:
    """Return figures for the moves that were sent while Redis was down, and what is wrong."""
    times = [(at - took, at) for at, took in crowd.move_seconds]
    down = [(sent, at, end) for sent, at in times for start, end in outages if start < sent < end]
    # Counted rather than timed: one that waited for Redis would be answered after its return.
    answered = [at - sent for sent, at, end in down if at < end]
    usual = statistics.median(took for _, took in crowd.move_seconds)
    figures = {
        "moves_without_redis": len(down),
        "their_time_vs_usual": round(statistics.median(answered or [0]) / usual, 2),
    }
    return figures, [] if len(answered) > len(down) / 2 else ["moves waited for Redis"]
