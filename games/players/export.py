"""All that is held on a user, put together from each subject's part."""

from collections.abc import Iterator
from types import GenericAlias
from typing import Annotated, Any, TypeAlias, get_args, get_origin, get_type_hints

import msgspec
from django.utils.translation import gettext_noop as noop

from accounts.models import Device, User
from turnpost import subjects
from webapi.limits.rates import HOUR, Limit
from webapi.routing.schemas import Schema, components, ref

Export: TypeAlias = Annotated[dict[str, Any], msgspec.Meta(extra_json_schema=ref("Export"))]
LIMIT = Limit("exports", 10, noop("exports"), HOUR)


def export(user: User, *, asking: Device) -> Export:
    """Gather a user's export. Its long lists are iterators, for `webapi.routing.answers.Large`."""
    LIMIT.take(by=user.id)
    parts = [each.export(user, asking) for each in subjects.installed() if each.export]
    return {name: value for part in parts for name, value in msgspec.structs.asdict(part).items()}


def fields() -> list[tuple[str, Any]]:
    """List the name and type of each field, from what the subjects say that they return."""
    parts = [get_type_hints(each.export)["return"] for each in subjects.installed() if each.export]
    return [
        (field.name, GenericAlias(list, get_args(kind)) if get_origin(kind) is Iterator else kind)
        for part in parts
        for field in msgspec.structs.fields(part)
        for kind in [field.type]
    ]


def add_schema(result: Schema, **context: Any) -> Schema:
    """Describe the export in the OpenAPI document, as a postprocessing hook of drf-spectacular."""
    known = result["components"]["schemas"]
    found = components([msgspec.defstruct("Export", fields())])
    result["components"]["schemas"] = dict(sorted((found | known).items()))
    return result
