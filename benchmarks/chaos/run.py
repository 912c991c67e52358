"""One bout: play, hurt the server, let it settle, and check."""

import itertools
import random
import statistics
import time
from collections import Counter
from typing import Any

from django.db import connection
from django.utils import timezone

from accounts.notifications.models import Delivery, Notice
from benchmarks.chaos import checks
from benchmarks.chaos.crowd import Crowd
from benchmarks.chaos.faults import Faults
from games.models import Match, Move
from harness.processes import wait_until
from harness.servers import Smtp, Turnpost


def bout(
    web: Turnpost, smtp: Smtp, crowd: Crowd, faults: Faults, *, count: int, hurry: bool
) -> dict[str, Any]:
    with crowd:
        wait_until(lambda: crowd.acknowledged)
        for number, name in enumerate(itertools.islice(itertools.cycle(faults), count), start=1):
            time.sleep(0.5 + random.random())
            print(f"  {number}. {name}, after {len(crowd.acknowledged)} moves", flush=True)
            faults[name]()
    connection.close()

    # Nobody is playing now, so only the clock can end what is left. Stuck ones fail here.
    wait_until(lambda: not Match.objects.filter(ended_at=None).exists(), 300)
    pending = Delivery.objects.filter(status=Delivery.Status.PENDING)
    if hurry:
        pending.update(due_at=timezone.now())  # A killed courier's lease lasts two minutes.
    wait_until(lambda: not (Notice.objects.filter(routed=False).exists() or pending.exists()), 300)

    mailed = Counter(mail["Message-ID"][1:].partition("@")[0] for mail in smtp.messages)
    verified = web.run("turnpost", "verify_log")
    wrong = [
        *crowd.errors,
        *([verified.stdout] if verified.returncode else []),
        *checks.moves_are_logged_once(crowd.acknowledged),
        *checks.timeouts_are_on_time(),
        *checks.notices_are_written(),
        *checks.notices_are_mailed(mailed),
    ]
    return {
        "faults": count,
        "matches": Match.objects.count(),
        "moves_acknowledged": len(crowd.acknowledged),
        "stored_before_the_answer_was_lost": crowd.retried,
        "timeouts": Move.objects.filter(by=Move.By.CLOCK).count(),
        "notices_mailed": len(mailed),
        "duplicate_mails": mailed.total() - len(mailed),
        "wrong": wrong,
    }


def without_redis(
    crowd: Crowd, outages: list[tuple[float, float]]
) -> tuple[dict[str, float], list[str]]:
    """How the moves that were sent while Redis was down fared, and what is wrong with that."""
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
