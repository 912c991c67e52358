"""How staff find a row that is in trouble, and what they can do about it."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.sending.models import FAILED, PENDING, RETRYING, Queued, due_now
from webapi.problems import Forbidden


class TroubleFilter(admin.SimpleListFilter):
    title = parameter_name = "trouble"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("retrying", "Being tried again")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(RETRYING) if self.value() else queryset


def can_be_retried(row: Queued) -> bool:
    return row.status in (Queued.Status.PENDING, Queued.Status.FAILED)


def can_be_dismissed(row: Queued) -> bool:
    return can_be_retried(row) and bool(row.error)


def retry(row: Queued) -> None:
    if not type(row)._default_manager.filter(FAILED | PENDING, pk=row.pk).update(**due_now()):
        raise Forbidden("It has been sent or dropped already.")


def dismiss(row: Queued) -> None:
    troubled = type(row)._default_manager.filter(FAILED | RETRYING, pk=row.pk)
    if not troubled.update(status=Queued.Status.DROPPED, reason="Staff dismissed it."):
        raise Forbidden("Only a delivery that is failing can be dismissed.")
