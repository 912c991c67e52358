"""The admin's front page."""

from datetime import datetime
from typing import Any, cast

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.notifications import delivery
from accounts.sending.health import Health
from accounts.staff.logins import staff_of
from accounts.staff.own_cause import Standing
from games.clocks import outages
from games.matches.durations import span
from games.models import Match, Webhook
from games.rules import all_games
from games.scheduler import health
from webapi.admin import sent_forms
from webapi.admin.actions import ActionAdmin, ReasonForm
from webapi.problems import Problem

CHART_DAYS = 14

admin.site.index_template = "admin/games/front.html"


def front_page(request: HttpRequest) -> HttpResponse:
    may_look = request.user.has_perm("games.view_match")
    return admin.site.index(
        request,
        {"title": "Dashboard", "health": may_look and _health(timezone.now(), staff_of(request))},
    )


@sent_forms.only_once
def overrule_probe(request: HttpRequest) -> HttpResponse:
    """Let the clocks run while the server cannot reach its own public URL."""
    if not request.user.has_perm("games.manage_match"):
        raise PermissionDenied
    matches = cast(ActionAdmin, admin.site.get_model_admin(Match))
    form = ReasonForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            heartbeat = outages.overrule_public_url()
            what = f"Overruled the probe of {heartbeat.public_url}: {form.cleaned_data['reason']}"
            LogEntry.objects.log_actions(staff_of(request).pk, [heartbeat], CHANGE, what)
            matches.message_user(request, "Done. The clocks no longer wait for that address.")
            return redirect("admin:index")
        except Problem as problem:
            form.add_error(None, problem.in_words)
    about = (
        "Do this only if players can reach the server, though it cannot reach itself. Otherwise "
        "they will lose turns. The probe counts again once the address has answered it."
    )
    title, back = "Let the clocks run", reverse("admin:index")
    return matches.ask(request, form, title=title, about=about, back=back)


def _health(now: datetime, staff: User) -> dict[str, Any]:
    lag, live = health.scheduler_lag(now), cache.get_or_set("live", health.live_matches, 60) or {}
    names = {slug: slug for slug in live} | {slug: g.name for slug, g in all_games().items()}
    missing = [slug for slug, counts in live.items() if slug not in all_games() and any(counts[1:])]
    reports = (
        Standing(staff)
        .visible_reports()
        .filter(closed_at=None)
        .aggregate(count=Count("id"), oldest=Min("created_at"))
    )
    days = health.recent_days(now, CHART_DAYS)
    heartbeat = health.heartbeat()
    return {
        "held": outages.is_ongoing(now) and health.why_clocks_are_held(now),
        "may_overrule": heartbeat.misses_public_url(now),
        "unwatched": heartbeat if heartbeat.public_error and not heartbeat.public_at else None,
        "has_stand_in": heartbeat.has_stand_in(now),
        "lag": None if lag is None else span(lag),
        "is_stale": health.is_stale(lag),
        "games": [(slug, name, live.get(slug, (0, 0, 0))) for slug, name in names.items()],
        "missing_games": missing,
        "days": days,
        "most_moves": max(1, *(day.moves for day in days)),
        "most_timeouts": max(1, *(day.timeouts for day in days)),
        "overdue": health.overdue_seats(now).count(),
        "failing": Match.objects.filter(health.FAILING).count(),
        "senders": [
            (each, span(each.oldest), span(each.oldest_retry), _list_of(each))
            for each in delivery.health_of_senders(now)
        ],
        "reports": reports,
        "webhooks": Webhook.objects.filter(is_active=False).exclude(error=""),
    }


def _list_of(sender: Health) -> str:
    """Link to the sender's rows. Apple's hold tokens, and have no page."""
    match sender.name.split("/"):
        case ["webhook", id]:
            return reverse("admin:games_webhookdelivery_changelist", query={"webhook": id})
        case ["apple" | delivery.ROUTING]:
            return ""
    return reverse("admin:notifications_delivery_changelist", query={"channel": sender.name})
