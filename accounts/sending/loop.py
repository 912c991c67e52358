"""The event loop on which a process's sends wait for their answers."""

import asyncio
import os
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Any

NAME_LOOKUPS = 128
"""The most DNS lookups at once. One sender's may all hang, and must leave room for the others'."""
_starting = threading.Lock()


def start(work: Coroutine[Any, Any, Any]) -> Future[Any]:
    with _starting:  # Or two senders could each make a loop.
        loop = _loop(os.getpid())
    return asyncio.run_coroutine_threadsafe(work, loop)


async def on_a_thread(work: Callable[[], object]) -> None:
    """Run blocking work on a daemon thread, so a silent server cannot keep the process alive."""
    outcome = Future[object]()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    await asyncio.wrap_future(outcome)


@cache
def _loop(pid: int) -> asyncio.AbstractEventLoop:
    """Give this process's loop. A forked Celery worker inherits no thread."""
    loop = asyncio.new_event_loop()
    loop.set_default_executor(ThreadPoolExecutor(NAME_LOOKUPS))
    threading.Thread(target=loop.run_forever, name="sending", daemon=True).start()
    return loop
