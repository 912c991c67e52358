"""Draws a value that no row has yet, and tries again when another request takes one first."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import IntegrityError
from django.db.models import QuerySet

P = ParamSpec("P")
T = TypeVar("T")

TRIES = 5


def draw_unused(draw: Callable[[], str], holders: Callable[[str], QuerySet[Any]]) -> str:
    """Draw until no row holds the value. Only a unique constraint keeps it free after that."""
    while holders(value := draw()).exists():
        pass
    return value


def retry_on_clash(*also: type[Exception]) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Call a function again if it breaks a constraint, or raises one of `also`, a few times.

    The function must write inside its own `transaction.atomic`, so that a failed try is undone.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def retrying(*args: P.args, **kwargs: P.kwargs) -> T:
            for _ in range(TRIES - 1):
                with suppress(IntegrityError, *also):
                    return function(*args, **kwargs)
            return function(*args, **kwargs)

        return retrying

    return decorate
