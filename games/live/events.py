"""The frames of `/me/events`. None holds anything of a table."""

import random
from uuid import UUID

READY = b"event: ready\ndata: {}\n\n"
INBOX = b"event: inbox\ndata: {}\n\n"
COMMENT = b":\n\n"


def match(match_id: UUID, version: int | None) -> bytes:
    return f'event: match\ndata: {{"id":"{match_id}","version":{version}}}\n\n'.encode()


def retry_within(seconds: float) -> bytes:
    """Tell the client when to connect again: at random, so that not all come back at once."""
    return b"retry: %d\n" % (1000 * random.uniform(1, seconds))
