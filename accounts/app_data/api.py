import re
from dataclasses import replace
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Raw, Struct
from rest_framework.request import Request

from accounts.app_data import values
from accounts.app_data.values import Condition, PreconditionFailed
from accounts.devices.callers import Caller
from accounts.models import AppValue, User
from webapi.problems import IdempotencyKeyReused, Invalid, QuotaExceeded
from webapi.routing import etags
from webapi.routing.answers import Conditional, Tagged
from webapi.routing.inputs import Body, IdempotencyKey, Input, header, path_part
from webapi.routing.paging import Next
from webapi.routing.routes import operation
from webapi.routing.schemas import Time


def _checked_key(key: str) -> str:
    if not re.fullmatch(r"\w[\w.:-]{0,99}", key, re.ASCII):
        message = "Expected 1 to 100 of a-z, A-Z, 0-9 and _, with any of . : - after the first."
        raise Invalid.field("key", "invalid", message)
    return key


def _versions_in(name: str) -> Input:
    def read(request: Request) -> frozenset[str]:
        # An empty one is a caller's mistake, and must not pass for a write with no condition.
        given = request.headers.get(name)
        return frozenset() if given is None else etags.named_in(given)

    return replace(header(name, str), read=read)


Key: TypeAlias = Annotated[str, path_part("key", _checked_key)]
IfMatch: TypeAlias = Annotated[frozenset[str], _versions_in("If-Match")]
IfNoneMatch: TypeAlias = Annotated[frozenset[str], _versions_in("If-None-Match")]
AnyJson: TypeAlias = Annotated[Any, Meta(examples=[{"step": 3}])]


class NewDataValue(Struct):
    """`value` is JSON of any type, of up to 16 KB and 15 levels."""

    value: AnyJson


class DataValue(Struct):
    """Send `etag` as `If-Match` with your next write. It is in the `ETag` header too."""

    key: Annotated[str, Meta(examples=["tutorial"])]
    value: AnyJson
    etag: Annotated[str, Meta(examples=['"5d41402abc4b2a76b9719d911017c592"'])]
    updated_at: Time

    @classmethod
    def of(cls, stored: AppValue) -> "DataValue":
        return cls(stored.key, Raw(stored.json), stored.etag, stored.updated_at)


class DataValuePage(Struct):
    results: list[DataValue]
    next: Next


def all_of(user: User) -> list[DataValue]:
    return [DataValue.of(each) for each in sorted(user.app_values.all(), key=lambda v: v.key)]


@operation("List your app's data, by key", compress=True)
def list_data(user: Caller) -> DataValuePage:
    return DataValuePage(all_of(user), None)


@operation("Get a value of your app's data", compress=True)
def get_data(user: Caller, key: Key) -> Conditional[DataValue]:
    stored = values.find(user, key)
    return Conditional(lambda: DataValue.of(stored), stored.etag)


@operation("Store a value", errors=[PreconditionFailed, QuotaExceeded, IdempotencyKeyReused])
def set_data(
    user: Caller,
    key: Key,
    body: Body[NewDataValue],
    if_match: IfMatch,
    if_none_match: IfNoneMatch,
    attempt: IdempotencyKey,
) -> Tagged[DataValue]:
    """Send `If-Match`, or `If-None-Match: *` for a new key. With neither, the last write wins."""
    condition = Condition(if_match, if_none_match)
    stored = values.put(user, key, body.value, condition=condition, attempt=attempt)
    return Tagged(DataValue.of(stored), stored.etag)


@operation("Delete a value", errors=[PreconditionFailed])
def delete_data(user: Caller, key: Key, if_match: IfMatch) -> None:
    values.delete(user, key, condition=Condition(if_match))
