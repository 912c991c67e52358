"""What a push says, whichever provider carries it."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import httpx2
from django.utils import timezone

from accounts.notifications import inbox
from accounts.notifications.models import Notice

TIMEOUT_SECONDS = 15
LONGEST_LIFE = timedelta(days=28)


@dataclass(frozen=True)
class Push:
    title: str
    body: str
    badge: int
    data: dict[str, str]
    replaces: str
    """A push takes the place of the last one that had this tag."""
    life: timedelta

    @classmethod
    def of(cls, notice: Notice) -> "Push":
        data = {"notice": str(notice.public_id), "kind": notice.kind}
        life = notice.expires_at - timezone.now() if notice.expires_at else LONGEST_LIFE
        return cls(
            # At four bytes a character, these keep any payload under 4,096 bytes.
            title=notice.subject[:100],
            body=notice.body[:600],
            badge=inbox.unread(viewer=notice.user).count(),
            data=data | ({"match": str(notice.match)} if notice.match else {}),
            replaces=str(notice.match or notice.kind),
            life=max(timedelta(), min(life, LONGEST_LIFE)),
        )

    @property
    def expiry(self) -> str:
        """In seconds since the epoch, as Apple takes it."""
        return str(int((timezone.now() + self.life).timestamp()))


def json_object(response: httpx2.Response) -> dict[str, Any]:
    """A provider's error. A proxy in between may answer with anything."""
    try:
        body = response.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}
