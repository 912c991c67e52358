"""How many connections a web worker holds, and for how long."""

import resource
import socket
import sys
from contextlib import suppress
from pathlib import Path

from granian.http import HTTP1Settings

HTTP = HTTP1Settings(
    # This is also how long an idle connection lasts. Common load balancers keep theirs for 60 s.
    header_read_timeout=75_000,
    # It bounds a request's line and headers, and what is buffered of an upload.
    max_buffer_size=128 * 1024,
)
OTHER_FILES = 200
STALL_SECONDS = 30


def make_room_for(wanted: int) -> int:
    """Raise the open-file limit, which workers inherit, and return how many connections fit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = wanted + OTHER_FILES
    allowed = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(1, allowed - OTHER_FILES)


def drop_stalled_readers() -> None:
    """Have Linux close a connection that takes none of its answer for `STALL_SECONDS`.

    Granian has no such setting, and does not share its socket, so this looks for it.
    """
    if sys.platform != "linux":
        return
    for file in Path("/proc/self/fd").iterdir():
        with suppress(OSError), socket.fromfd(int(file.name), -1, -1) as copy:
            if copy.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN):
                copy.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALL_SECONDS * 1000)
