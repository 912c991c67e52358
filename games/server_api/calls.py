"""The record of what each server key did."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Annotated, TypeAlias, cast

from django.utils import timezone
from rest_framework.request import Request

from accounts.models import ServerCall, ServerKey
from games.server_api.keys import KeyAuthentication
from webapi.limits.rates import client_address
from webapi.problems import Problem
from webapi.routing.inputs import Input

KEPT_FOR = timedelta(days=90)
DELETED_AT_ONCE = 5000


def _call(request: Request) -> ServerCall:
    return ServerCall(key=cast(ServerKey, request.auth), network=client_address(request))


Call: TypeAlias = Annotated[ServerCall, Input(_call, authentication=KeyAuthentication)]
"""A call that has a good key. Do its work inside `recorded`."""


@contextmanager
def recorded(call: ServerCall, operation: str) -> Iterator[None]:
    """Record a call and its outcome. The block fills in the user or the match that it concerns."""
    call.operation = operation
    call.save()  # First, so that nothing is done unrecorded, even if the process dies.
    try:
        yield
    except Problem as refusal:
        call.outcome = refusal.code
        call.save()
        raise
    call.outcome = "done"
    call.save()


def delete_old() -> None:
    old = ServerCall.objects.filter(at__lt=timezone.now() - KEPT_FOR)
    if ids := list(old.values_list("id", flat=True)[:DELETED_AT_ONCE]):
        ServerCall.objects.filter(id__in=ids).delete()
