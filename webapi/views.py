from typing import Any

import msgspec
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.views import APIView

from webapi.problems import Malformed
from webapi.validation import S, read


class Nothing(msgspec.Struct):
    pass


class OpenView(APIView):
    """A route that needs no token, and ignores a dead one."""

    authentication_classes = ()
    permission_classes = ()


def body(request: Request, kind: type[S]) -> S:
    if request.stream is None:
        raise Malformed("The body is empty. Send a JSON object.")
    return read(kind, request.data)


def no_body(request: Request) -> None:
    """For a write that takes no fields: the body may be missing, or `{}`."""
    if request.stream is not None:
        read(Nothing, request.data)


def query(request: Request, kind: type[serializers.Serializer[Any]]) -> dict[str, Any]:
    """A parameter that is repeated reads as its values between commas; an empty one, as unset."""
    given = {name: ",".join(values) for name, values in request.query_params.lists() if any(values)}
    serializer = kind(data=given)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
