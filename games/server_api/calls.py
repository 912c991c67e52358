"""The record of what each server key did."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Annotated, TypeAlias, cast

from django.utils import timezone
from rest_framework.request import Request

from accounts.models import ServerCall, ServerKey, User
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
def recorded(call: ServerCall, operation: str, *, about: User | None = None) -> Iterator[None]:
    """Record a call and its outcome. The block may fill in more, such as the match that it made."""
    call.operation, call.user_id = operation, about.id if about else None
    call.save()  # First, so that nothing is done unrecorded, even if the process dies.
    call.outcome = "done"
    try:
        yield
    except Problem as refusal:
        call.outcome = refusal.reason or refusal.code
        call.user_id = next(iter(refusal.players), call.user_id)
        call.save()
        raise
    call.save()


def delete_old() -> None:
    old = ServerCall.objects.filter(at__lt=timezone.now() - KEPT_FOR)
    if ids := list(old.values_list("id", flat=True)[:DELETED_AT_ONCE]):
        ServerCall.objects.filter(id__in=ids).delete()
