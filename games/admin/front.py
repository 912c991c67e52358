"""The admin's front page."""

from datetime import datetime
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import Report
from accounts.notifications import delivery
from games.rules import all_games
from games.selectors import overview
from games.selectors.wording import span

CHART_DAYS = 14

admin.site.index_template = "admin/games/front.html"


def front_page(request: HttpRequest) -> HttpResponse:
    may_look = request.user.has_perm("games.view_match")
    return admin.site.index(request, {"title": "Desk", "desk": may_look and _desk(timezone.now())})


def _desk(now: datetime) -> dict[str, Any]:
    lag, live = overview.scheduler_lag(now), overview.live_matches()
    days = overview.recent_days(now, CHART_DAYS)
    return {
        "lag": None if lag is None else span(lag),
        "is_stale": overview.is_stale(lag),
        "games": [(game, live.get(slug, (0, 0, 0))) for slug, game in all_games().items()],
        "days": days,
        "most_moves": max(1, *(day.moves for day in days)),
        "most_timeouts": max(1, *(day.timeouts for day in days)),
        "overdue": overview.overdue_seats(now).count(),
        "failing": overview.failing_matches().count(),
        "backlog": delivery.backlog(now),
        "failures": delivery.failures(),
        "reports": Report.objects.filter(closed_at=None).count(),
    }
