"""What a push says, whichever provider carries it."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import NAMESPACE_URL, uuid5

from django.conf import settings
from django.utils import timezone

from accounts.models import Device
from accounts.notifications import kinds
from accounts.notifications.kinds import Kind, Wording
from accounts.notifications.models import Notice

LONGEST_LIFE = timedelta(days=28)


@dataclass(frozen=True)
class Push:
    kind: type[Kind]
    address: str
    variant: str
    """The device's `push_variant`."""
    title: str
    body: str
    badge: int
    data: dict[str, str]
    replaces: str
    """Its tag. A push takes the place of the last one that had the same."""
    life: timedelta

    @classmethod
    def of(cls, notice: Notice, words: Wording, device: Device) -> "Push":
        """Make a notice's push, for a device that `badges.phones` has read."""
        user, title, replaces = notice.user, words.subject, _tag(notice)
        if user.is_child or vars(device)["is_shared"]:
            title, replaces = (
                f"{user.nickname or user.username}: {title}",
                f"{replaces}/{user.id.hex[:12]}",
            )
        badge: int = vars(device)["number"]
        data = {"kind": notice.kind, "notice": str(notice.public_id), "user": str(user.id)}
        data |= {"badge": str(badge), "service": settings.TURNPOST_OPERATOR.name}
        life = notice.expires_at - timezone.now() if notice.expires_at else LONGEST_LIFE
        return cls(
            kind=kinds.of(notice),
            address=device.push_address or "",
            variant=device.push_variant,
            # At four bytes a character, these keep any payload under 4,096 bytes.
            title=title[:100],
            body=words.body[:600],
            badge=badge,
            data=data | ({"match": str(notice.match)} if notice.match else {}),
            replaces=replaces,
            life=max(timedelta(), min(life, LONGEST_LIFE)),
        )

    @property
    def aps(self) -> dict[str, object]:
        """Give the badge and sound for an iPhone, by either provider."""
        return {"badge": self.badge} | ({} if self.kind.is_silent else {"sound": "default"})

    @property
    def expiry(self) -> str:
        """Give when the push expires, in seconds since the epoch as Apple takes it."""
        return str(int((timezone.now() + self.life).timestamp()))


def _tag(notice: Notice) -> str:
    """Name what a push is about, in few enough bytes for APNs."""
    if kinds.of(notice).is_silent:
        return notice.kind
    return str(
        notice.match or (notice.key and uuid5(NAMESPACE_URL, notice.key)) or notice.public_id
    )
