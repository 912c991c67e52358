"""Pages lists by cursor: a page starts after the sort key of the last one's last row."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, NamedTuple, TypeAlias, TypeVar
from uuid import UUID

from django.db.models import Model, Q, QuerySet
from msgspec import Meta, Struct
from rest_framework import serializers
from rest_framework.fields import IntegerField
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

M = TypeVar("M", bound=Model)
Next: TypeAlias = Annotated[str | None, Meta(description="The next page's URL.", examples=[None])]

MAX_PAGE_SIZE = 100

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


class Cursor(NamedTuple):
    at: datetime
    id: UUID

    def __str__(self) -> str:
        return f"{(self.at - _EPOCH) // _MICROSECOND}.{self.id.hex}"


class CursorField(serializers.CharField):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        text = super().run_validation(data)
        try:
            microseconds, row = text.split(".")
            return Cursor(_EPOCH + int(microseconds) * _MICROSECOND, UUID(row))
        except (ValueError, OverflowError):
            raise serializers.ValidationError("Not a cursor from a `next` link.") from None


class PageQuery(Struct, frozen=True):
    limit: Annotated[int, IntegerField(min_value=1, max_value=MAX_PAGE_SIZE, default=MAX_PAGE_SIZE)]


class CursorQuery(PageQuery, frozen=True):
    cursor: Annotated[Cursor | None, CursorField(required=False, help_text="From a `next` link.")]


def newest_first(
    rows: QuerySet[M], *, limit: int, cursor: Cursor | None = None, tie: str = "id"
) -> tuple[list[M], Cursor | None]:
    """Return a page by `created_at`, and where the next starts. `tie` names a unique UUID."""
    found = list(older_than(cursor, rows, tie=tie)[: limit + 1])
    return page_of(found, limit=limit, tie=tie)


def older_than(cursor: Cursor | None, rows: QuerySet[M], *, tie: str = "id") -> QuerySet[M]:
    """Return the rows past the cursor, or all if there is none, newest first."""
    if cursor:
        earlier = Q(created_at__lt=cursor.at) | Q(**{f"{tie}__lt": cursor.id})
        rows = rows.filter(earlier, created_at__lte=cursor.at)
    return rows.order_by("-created_at", f"-{tie}")


def page_of(found: list[M], *, limit: int, tie: str = "id") -> tuple[list[M], Cursor | None]:
    """Cut rows to a page, with a cursor if a row beyond the limit shows that another follows."""
    last: Any = found[limit - 1] if len(found) > limit else None
    return found[:limit], last and Cursor(last.created_at, getattr(last, tie))


def next_url(
    request: Request, parameter: str, value: Cursor | UUID | int | str | None
) -> str | None:
    if value is None:
        return None
    return replace_query_param(request.build_absolute_uri(), parameter, str(value))


def in_batches(rows: QuerySet[M], size: int) -> Iterator[QuerySet[M]]:
    """Yield the rows in order, in batches. It leaves no cursor open, which a pooler would drop."""
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), size):
        yield rows.filter(pk__in=ids[start : start + size])
