from typing import Any
from uuid import UUID

import msgspec
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.views import APIView

from webapi.problems import Malformed, NotFound
from webapi.validation import S, read, require_object


class Nothing(msgspec.Struct):
    pass


class OpenView(APIView):
    """A route that needs no token, and ignores a dead one."""

    authentication_classes = ()
    permission_classes = ()


def json_object(request: Request) -> dict[str, Any]:
    if request.stream is None:
        raise Malformed("The body is empty. Send a JSON object.")
    return require_object(request.data, at="")


def body(request: Request, kind: type[S]) -> S:
    return read(kind, json_object(request))


def optional_body(request: Request, kind: type[S]) -> S:
    """A missing body is the same as `{}`."""
    return kind() if request.stream is None else body(request, kind)


def no_body(request: Request) -> None:
    optional_body(request, Nothing)


def path_id(text: str, *, of: str) -> UUID:
    """Django's own converter refuses upper case, which is how Swift writes a UUID."""
    try:
        return UUID(text.strip())
    except ValueError:
        raise NotFound(f"There is no such {of}: a {of}'s id is a UUID.") from None


def query(request: Request, kind: type[serializers.Serializer[Any]]) -> dict[str, Any]:
    """A parameter that is repeated reads as its values between commas; an empty one, as unset."""
    given = {name: ",".join(values) for name, values in request.query_params.lists() if any(values)}
    serializer = kind(data=given)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
