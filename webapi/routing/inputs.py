"""What an operation can take from a request. Each is a type to annotate a parameter with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeAlias, TypeVar, get_type_hints
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request
from rest_framework.serializers import Serializer

from webapi.problems import Invalid, Malformed, NotFound, Problem
from webapi.routing import validation
from webapi.routing.schemas import Schema

S = TypeVar("S", bound=Struct)

MAX_KEY_LENGTH = 255


@dataclass(frozen=True)
class Input:
    """How to read an argument from a request, and what the OpenAPI document says of it."""

    read: Callable[[Request], object]
    parameters: Sequence[OpenApiParameter | type[Serializer[Any]]] = ()
    body: type[Struct] | Schema | None = None
    errors: Sequence[type[Problem]] = ()
    path_part: str | None = None
    authentication: Callable[[], BaseAuthentication] | None = None
    is_token_optional: bool = False
    before_method: bool = False
    """Whether it is checked straight after the token, so before the method and the body."""


def raw_body(documented_as: type[Struct] | Schema) -> Input:
    """Take any JSON object, for an operation that can validate it only against what is stored."""
    return Input(_json_object, body=documented_as)


def _json_object(request: Request) -> dict[str, Any]:
    if request.stream is None:
        raise Malformed("The body is empty. Send a JSON object.")
    return validation.require_object(request.data, at="")


def _body(kind: type[Struct]) -> Input:
    validation.validator_for(kind)  # So a field that cannot be validated stops the start.
    return Input(lambda request: validation.read(kind, _json_object(request)), body=kind)


def _optional_body(kind: type[Struct]) -> Input:
    kind()  # So a required field stops the start.
    read = _body(kind).read
    return Input(lambda request: kind() if request.stream is None else read(request), body=kind)


def _query(kind: type[Struct]) -> Input:
    hints = get_type_hints(kind, include_extras=True)
    fields = {name: hints[name].__metadata__[0] for name in kind.__struct_fields__}
    serializer: Serializer[Any] = type(kind.__name__, (Serializer,), fields)()

    def parse(given: dict[str, str]) -> Struct:
        valid = serializer.run_validation(given)
        return kind(*(valid.get(name) for name in kind.__struct_fields__))

    defaults = cache(lambda: parse({}))

    def read(request: Request) -> Struct:
        if not request.META.get("QUERY_STRING"):
            return defaults()
        lists = request.query_params.lists()
        return parse({name: ",".join(values) for name, values in lists if any(values)})

    return Input(read, parameters=[type(serializer)])


Body: TypeAlias = Annotated[S, _body]
OptionalBody: TypeAlias = Annotated[S, _optional_body]
"""A body that may be left out, which is the same as `{}`."""
Query: TypeAlias = Annotated[S, _query]
"""The query string, as a frozen struct whose fields are each annotated with a DRF field.

A parameter that is repeated reads as its values between commas. One that is empty or left out
reads as its field's default, or else None.
"""


class Nothing(Struct):
    pass


refuse_body = _optional_body(Nothing).read


def path_part(name: str, parse: Callable[[str], object], *, kind: type = str, **more: Any) -> Input:
    """Take the `<name>` in the URL. `parse` raises `NotFound` if it can name nothing."""

    def read(request: Request) -> object:
        assert request.parser_context
        return parse(request.parser_context["kwargs"][name].strip())

    parameter = OpenApiParameter(name, kind, OpenApiParameter.PATH)
    return Input(read, [parameter], errors=[NotFound], path_part=name, **more)


def path_id(name: str, *, of: str, before_method: bool = False) -> Input:
    """Take a UUID in the URL. Django's own converter refuses upper case, which Swift writes."""

    def parse(text: str) -> UUID:
        try:
            return UUID(text)
        except ValueError:
            raise NotFound(f"There is no such {of}: a {of}'s id is a UUID.") from None

    return path_part(name, parse, kind=UUID, before_method=before_method)


def header(name: str, parse: Callable[[str], object]) -> Input:
    """Take a header. `parse` is given an empty string if it is left out."""
    parameter = OpenApiParameter(name, str, OpenApiParameter.HEADER)
    return Input(lambda request: parse(request.headers.get(name, "").strip()), [parameter])


def _checked_key(key: str) -> str:
    if len(key) > MAX_KEY_LENGTH or not (key.isascii() and key.isprintable()):
        message = f"A key is at most {MAX_KEY_LENGTH} printable ASCII characters."
        raise Invalid.field("Idempotency-Key", "invalid", message)
    return key


IdempotencyKey: TypeAlias = Annotated[str, header("Idempotency-Key", _checked_key)]
