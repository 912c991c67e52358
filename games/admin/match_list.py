"""Finding a match. Each search and filter has an index behind it."""

import re
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html

from accounts import codes
from accounts.models import FormerName, User
from accounts.names.look_alikes import skeleton
from accounts.names.matching import match_key
from games.matches.durations import span
from games.models import Match, Seat
from games.rules import all_games
from games.scheduler import health


class GameFilter(admin.SimpleListFilter):
    title = parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(slug, game.name) for slug, game in all_games().items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        return queryset.filter(game=self.value()) if self.value() else queryset


class TroubleFilter(admin.SimpleListFilter):
    title = parameter_name = "trouble"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("overdue", "Overdue"), ("failing", "Failing")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        if self.value() == "overdue":
            return queryset.filter(id__in=health.overdue_seats(timezone.now()).values("match"))
        return queryset.filter(health.FAILING) if self.value() == "failing" else queryset


def id_starts(text: str) -> Q:
    """Pick the rows whose id starts with this text: eight digits or more, as lists show."""
    digits = text.strip().lower().replace("-", "")
    if not re.fullmatch(r"[0-9a-f]{8,32}", digits):
        return Q(pk__in=[])
    return Q(id__range=(UUID(digits.ljust(32, "0")), UUID(digits.ljust(32, "f"))))


def is_user(text: str) -> Q:
    key = match_key(text).removeprefix("@")
    named = Q(username_key=key) | Q(nickname_key=key) | Q(generated_skeleton=skeleton(key.title()))
    named |= Q(id__in=list(FormerName.objects.filter(key=key).values_list("user", flat=True)))
    return named | Q(email_key=key) | Q(verified_email_key=key) | id_starts(text)


def search(matches: QuerySet[Match], text: str) -> QuerySet[Match]:
    named = Match.objects.filter(id_starts(text) | Q(join_code=codes.normalize(text)))
    seated = Seat.objects.filter(user__in=User.objects.filter(is_user(text)))
    return matches.filter(id__in=named.values("id").union(seated.values("match")))


def time_left(seat: Seat) -> str:
    if seat.deadline is None:
        return "" if seat.time_left is None else f"{span(seat.time_left)}, stopped"
    if (now := timezone.now()) < seat.deadline:
        return span(seat.deadline - now)
    return format_html('<span class="alarm">{} overdue</span>', span(now - seat.deadline))
