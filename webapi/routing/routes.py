"""Makes DRF views, and their part of the OpenAPI document, from typed functions.

    @operation("Invite people", errors=[Forbidden])
    def invite(user: Caller, match_id: MatchId, body: Body[NewInvitations]) -> Match: ...

    route("matches/<id>/invitations", post=invite)

The function's name is the operation's id, and its docstring the description. Its parameters have
types from `inputs`, or are the `Request`. It returns one of `answers`.
The token is checked first, then the body, then the other parameters in their order.
"""

from collections.abc import Callable, Sequence
from functools import partial
from inspect import signature
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from django.http import HttpResponseBase
from django.urls import URLPattern, path
from django.urls.resolvers import RoutePattern
from drf_spectacular.utils import OpenApiExample, extend_schema
from msgspec import Meta, Struct
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from webapi.http.lanes import CALLER, Lane
from webapi.http.serving import Poll, Serving
from webapi.problems import Problem
from webapi.routing.answers import Answer, Conditional, respond
from webapi.routing.inputs import Input, refuse_body
from webapi.routing.openapi import refusals


class BadRoute(TypeError):
    """A declaration that cannot be served. It stops the start."""


class Operation:
    """A typed function, with how to read its arguments, document it and serve it."""

    def __init__(
        self,
        function: Callable[..., object],
        *,
        summary: str,
        errors: Sequence[type[Problem]],
        public: bool,
        examples: Sequence[OpenApiExample],
        serving: Serving,
    ) -> None:
        self.function, self.name = function, function.__name__
        hints = get_type_hints(function, include_extras=True)
        self.inputs = {n: self._input(n, hints.get(n)) for n in signature(function).parameters}
        inputs = self.inputs.values()
        self.path_parts = {each.path_part for each in inputs if each.path_part}
        self.authentication = {each.authentication for each in inputs if each.authentication}
        if public == bool(self.authentication):
            raise BadRoute(f"{self.name} must either take a caller or be `public`.")
        self.needs_token = not (public or any(each.is_token_optional for each in inputs))
        bodies = [each.body for each in inputs if each.body]
        if len(bodies) > 1:
            raise BadRoute(f"{self.name} takes more than one body.")
        self.body = bodies[0] if bodies else None
        implied = [
            each for n in self.inputs for each in get_args(hints[n]) if isinstance(each, Lane)
        ]
        if implied and serving.lane is CALLER:
            serving = serving._replace(lane=implied[0])
        self.serving = serving

        parameters = [parameter for each in inputs for parameter in each.parameters]
        responses = refusals(*(error for each in inputs for error in each.errors), *errors)
        returned = hints.get("return")
        if serving.poll and not (self.needs_token and get_origin(returned) is Conditional):
            raise BadRoute(f"{self.name} has a `poll`, so must take a caller and be `Conditional`.")
        for kind in (
            get_args(returned) if get_origin(returned) in (Union, UnionType) else [returned]
        ):
            if isinstance(answer := get_origin(kind), type) and issubclass(answer, Answer):
                parameters += answer.parameters
                responses |= answer.responses(self._schema(*get_args(kind)))
            else:
                responses |= {204: None} if kind is NoneType else {200: self._schema(kind)}
        self.document = extend_schema(
            operation_id=self.name,
            summary=summary,
            description=" ".join((function.__doc__ or "").split()),
            parameters=parameters,
            request=self.body and {"application/json": self.body},
            responses=responses,
            examples=examples,
        )

    def _input(self, name: str, hint: Any) -> Input:
        if hint is Request:
            return Input(lambda request: request)
        match get_args(hint) if get_origin(hint) is Annotated else ():
            case [*_, Input() as found]:
                return found
            case [kind, make] if callable(make) and isinstance(found := make(kind), Input):
                return found
        raise BadRoute(f"The type of {self.name}'s `{name}` does not say where it comes from.")

    def _schema(self, kind: Any) -> Any:
        if isinstance(kind, type) and issubclass(kind, Struct):
            return kind
        match get_args(kind):
            case [_, Meta(extra_json_schema=dict(schema))]:
                return schema
        raise BadRoute(f"{self.name} returns {kind}, which has no schema.")

    def handler(self, method: str) -> Callable[..., HttpResponseBase]:
        if method == "get" and self.body:
            raise BadRoute(f"{self.name} takes a body, so it cannot be a GET.")
        function, takes_no_body = self.function, method != "get" and not self.body
        body_first = sorted(self.inputs.items(), key=lambda item: not item[1].body)
        readers = [(name, each.read) for name, each in body_first]

        def handle(view: APIView, request: Request, **parts: str) -> HttpResponseBase:
            if takes_no_body:
                refuse_body(request)
            return respond(request, function(**{name: read(request) for name, read in readers}))

        return self.document(handle)


def operation(
    summary: str,
    *,
    errors: Sequence[type[Problem]] = (),
    public: bool = False,
    examples: Sequence[OpenApiExample] = (),
    lane: Lane = CALLER,
    compress: bool = False,
    poll: Poll | None = None,
) -> Callable[[Callable[..., object]], Operation]:
    """Make a typed function an operation of the API.

    `errors` are those beyond what its parameters, or any route, can give.
    A `public` one needs no token, and ignores a dead one.
    A change waits in `lane`. A parameter's type can bring one instead, as `MatchId` does.
    `compress` allows gzip. Leave it off for a secret, whose compressed length says something of it.
    `poll` gives it a cheap 304.
    """
    serving = Serving(lane, compress, poll)
    return partial(
        Operation, summary=summary, errors=errors, public=public, examples=examples, serving=serving
    )


class _View(APIView):
    checked_first: Sequence[Input]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        for each in self.checked_first:
            each.read(request)


def route(pattern: str, *, name: str | None = None, **operations: Operation) -> URLPattern:
    """Make a Django `path` with an operation for each method: `get=`, `post=` and so on."""
    first = next(iter(operations.values()))
    for method, each in operations.items():
        if method not in APIView.http_method_names:
            raise BadRoute(f"{pattern} has `{method}`, which is not a method.")
        if each.path_parts != RoutePattern(pattern).converters.keys():
            raise BadRoute(f"{each.name} must take each <part> of {pattern}, and no other.")
        # DRF checks the token before it looks at the method.
        if each.authentication != first.authentication or len(each.authentication) > 1:
            raise BadRoute(f"The operations of {pattern} must check the token in one way.")
    members: dict[str, object] = {
        "authentication_classes": tuple(first.authentication),
        "permission_classes": _permissions(first),
        "checked_first": [each for each in first.inputs.values() if each.before_method],
        "serving": {method.upper(): each.serving for method, each in operations.items()},
    }
    members |= {method: each.handler(method) for method, each in operations.items()}
    view: type[_View] = type(first.name, (_View,), members)
    return path(pattern, view.as_view(), name=name)


def _permissions(first: Operation) -> Sequence[Any]:
    if first.needs_token:
        return APIView.permission_classes
    # This is how the OpenAPI document learns that the token may be left out.
    return [AllowAny] if first.authentication else []
