"""Teaches drf-spectacular about msgspec structs and problem documents."""

from collections import defaultdict
from functools import partial
from http import HTTPStatus
from typing import Any

import msgspec
from drf_spectacular import openapi
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.plumbing import ComponentIdentity, ResolvedComponent
from drf_spectacular.utils import Direction, OpenApiResponse

from webapi import problems
from webapi.routing.schemas import Schema, components


def refusals(*kinds: type[problems.Problem]) -> dict[Any, Any]:
    """List problems for `extend_schema`. `AutoSchema` adds those that any route can give."""
    codes = defaultdict(list)
    for kind in dict.fromkeys(kinds):
        codes[kind.status].append(f"`{kind.code}`")
    return {
        (status, problems.MEDIA_TYPE): OpenApiResponse(problems.ProblemDetails, ", ".join(names))
        for status, names in codes.items()
    }


class StructExtension(OpenApiSerializerExtension):
    target_class = msgspec.Struct
    match_subclasses = True

    def get_name(self, auto_schema: openapi.AutoSchema, direction: Direction) -> str:
        return str(self.target.__name__)

    def get_identity(self, auto_schema: openapi.AutoSchema, direction: Direction) -> Any:
        return ComponentIdentity(self.target.__name__)

    def map_serializer(self, auto_schema: openapi.AutoSchema, direction: Direction) -> Schema:
        found = components([self.target])
        own = found.pop(self.target.__name__)
        for name, schema in found.items():
            component = ResolvedComponent(
                name, ResolvedComponent.SCHEMA, schema, ComponentIdentity(name)
            )
            auto_schema.registry.register_on_missing(component)
        return own


class AutoSchema(openapi.AutoSchema):
    def get_operation(
        self, path: str, path_regex: str, path_prefix: str, method: str, registry: Any
    ) -> Schema | None:
        """Describe an operation, and add the refusals that any route can give."""
        describe = partial(super().get_operation, path, path_regex, path_prefix, registry=registry)
        # drf-spectacular leaves out the body of a DELETE, which OpenAPI 3.1 allows.
        as_post = describe("POST") if method == "DELETE" else None
        if (operation := describe(method)) is None:
            return None
        operation = (as_post or {}) | operation
        usual = [problems.Malformed, problems.Invalid, problems.ServerError, problems.Unavailable]
        if self.view.authentication_classes:
            usual += [problems.Unauthenticated, problems.Throttled]
        if self.method != "GET":
            usual += [
                problems.RequestTimeout,
                problems.LengthRequired,
                problems.TooLarge,
                problems.UnsupportedMediaType,
            ]
        details: Any = problems.ProblemDetails
        problem = self.resolve_serializer(details, "response").ref
        for (status, media_type), response in refusals(*usual).items():
            answer = {
                "description": response.description,
                "content": {media_type: {"schema": problem}},
            }
            own = operation["responses"].setdefault(str(status), answer)
            codes = f"{answer['description']}, {own['description']}".split(", ")
            own["description"] = ", ".join(dict.fromkeys(codes))
        for status, answer in operation["responses"].items():
            answer["description"] = answer["description"] or HTTPStatus(int(status)).phrase
        operation["responses"] = dict(sorted(operation["responses"].items()))
        return operation
