"""The admin's front page."""

from datetime import datetime
from typing import Any

from django.contrib import admin
from django.core.cache import cache
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.logins import staff_of
from accounts.models import Report, User
from accounts.notifications import delivery, failures
from accounts.notifications.models import RETRYING
from games.matches.spans import span
from games.models import Webhook
from games.rules import all_games
from games.scheduler import health

CHART_DAYS = 14

admin.site.index_template = "admin/games/front.html"


def front_page(request: HttpRequest) -> HttpResponse:
    may_look = request.user.has_perm("games.view_match")
    return admin.site.index(
        request,
        {"title": "Dashboard", "health": may_look and _health(timezone.now(), staff_of(request))},
    )


def _health(now: datetime, staff: User) -> dict[str, Any]:
    lag, live = health.scheduler_lag(now), cache.get_or_set("live", health.live_matches, 60) or {}
    names = {slug: slug for slug in live} | {slug: g.name for slug, g in all_games().items()}
    missing = [slug for slug, counts in live.items() if slug not in all_games() and any(counts[1:])]
    reports = (
        Report.open_to(staff)
        .filter(closed_at=None)
        .aggregate(count=Count("id"), oldest=Min("created_at"))
    )
    days = health.recent_days(now, CHART_DAYS)
    return {
        "lag": None if lag is None else span(lag),
        "is_stale": health.is_stale(lag),
        "games": [(slug, name, live.get(slug, (0, 0, 0))) for slug, name in names.items()],
        "missing_games": missing,
        "days": days,
        "most_moves": max(1, *(day.moves for day in days)),
        "most_timeouts": max(1, *(day.timeouts for day in days)),
        "overdue": health.overdue_seats(now).count(),
        "failing": health.failing_matches().count(),
        "backlog": delivery.backlog(now),
        "failures": failures.count(),
        "retrying": failures.by_channel(RETRYING),
        "failed": failures.by_channel(failures.FAILED),
        "reports": reports,
        "webhooks": Webhook.objects.exclude(error=""),
    }
