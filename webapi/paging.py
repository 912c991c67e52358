"""Lists are paged by cursor: a page starts after the sort key of the last one's last row."""

from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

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


class PageQuery(serializers.Serializer[Any]):
    limit = serializers.IntegerField(min_value=1, max_value=MAX_PAGE_SIZE, default=MAX_PAGE_SIZE)


def next_url(request: Request, parameter: str, value: Cursor | UUID | int | None) -> str | None:
    if value is None:
        return None
    return replace_query_param(request.build_absolute_uri(), parameter, str(value))
