"""What the database's failures mean to a caller."""

import logging
from collections.abc import Callable
from typing import TypeVar

from django.db import InterfaceError, InternalError, OperationalError
from django.utils.translation import gettext as _

from webapi.observability import logs
from webapi.problems import BUSY_DATABASE, Unavailable

T = TypeVar("T")

logger = logging.getLogger(__name__)

OUTAGES = (OperationalError, InterfaceError, InternalError)
"""The errors that say nothing of the request. The last is how a read-only standby refuses."""


def is_lock_timeout(error: BaseException) -> bool:
    cause = error.__cause__
    on_sqlite = getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")
    return on_sqlite or getattr(cause, "sqlstate", None) == "55P03"


def unavailable(error: BaseException) -> Unavailable:
    if is_lock_timeout(error):
        logger.warning("A request gave up waiting for a lock.")
        return Unavailable(_(BUSY_DATABASE))
    logger.error("The database is unavailable. %s", logs.describe(error))
    return Unavailable(_("The database cannot be reached or written to. Try again shortly."))


def run_alone(work: Callable[[], T]) -> T | None:
    """Run one subject's work, so that its failure stops no other's. An outage stops them all."""
    try:
        return work()
    except OUTAGES:
        raise
    except Exception:
        logger.exception("A subject's work failed, and the others' goes on.")
        return None
