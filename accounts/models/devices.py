import hashlib
import uuid
from datetime import datetime, timedelta

from django.db import models, transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models.optional_writes import optional_write

TOKEN_LIFE = timedelta(days=180)
"""How long a token lasts after its last use."""
SEEN_EVERY = timedelta(hours=1)


def first_expiry() -> datetime:
    return timezone.now() + TOKEN_LIFE


class Device(models.Model):
    """One sign-in. Only the hash of its token is kept."""

    UNNAMED = "Unnamed device"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey("accounts.User", models.CASCADE, related_name="devices")
    token_hash = models.CharField(max_length=64, unique=True, editable=False)
    sign_up_key_hash = models.CharField(max_length=64, unique=True, null=True, editable=False)  # noqa: DJ001
    """The hash of the `Idempotency-Key` that made its guest or child."""
    issued_by = models.ForeignKey("accounts.User", models.CASCADE, "+", null=True, editable=False)
    """The guardian who fetched its token, if it is a child's."""
    is_confirmed = models.BooleanField(default=False, editable=False)
    """Whether that guardian gave their password for it."""
    name = models.CharField(max_length=60, default=UNNAMED, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    last_seen_at = models.DateTimeField(default=timezone.now, editable=False)
    missed_turn = models.BooleanField(default=False, editable=False)
    """Whether its user has run out of time in a match since it was last used."""
    expires_at = models.DateTimeField(default=first_expiry, editable=False, db_index=True)
    """When the scheduler next looks at it. If it has been used since, this moves on."""
    push_channel = models.CharField(max_length=16, blank=True, editable=False)
    push_address = models.TextField(null=True, editable=False)  # noqa: DJ001
    push_variant = models.CharField(max_length=16, blank=True, editable=False)
    """The kind of address: `token` or `fid` for FCM, `production` or `sandbox` for APNs."""
    push_registered_at = models.DateTimeField(null=True, editable=False)
    badge = models.PositiveIntegerField(default=0, editable=False)
    """The number that was last pushed to it."""

    class Meta:
        indexes = [models.Index(fields=["push_address", "push_channel"], name="push_address")]

    @property
    def push_address_ending(self) -> str:
        """The last few characters: enough to tell two apart, and never a whole address."""
        address = self.push_address or ""
        return address[len(address) - min(4, len(address) // 4) :]

    @property
    def was_seen_lately(self) -> bool:
        return not self.missed_turn and timezone.now() - self.last_seen_at < SEEN_EVERY

    def note_use(self) -> None:
        if not self.was_seen_lately:
            with optional_write():
                row = Device.objects.filter(id=self.id)
                row.update(last_seen_at=timezone.now(), missed_turn=False)
                self.user.note_use()

    @staticmethod
    def dependent_on(user_id: uuid.UUID) -> "models.QuerySet[Device]":
        """Find a user's devices, and the children's that they signed in with no password."""
        return Device.objects.filter(Q(user=user_id) | Q(issued_by=user_id, is_confirmed=False))

    @staticmethod
    @transaction.atomic
    def sign_out(devices: "models.QuerySet[Device]") -> None:
        # Locked first, or a code that one of them is making would fail the deletion.
        list(devices.select_for_update().order_by("id"))
        devices.delete()

    @staticmethod
    def hash_token(token: str) -> str:
        # A token is 256 random bits, so a fast hash with no salt is enough.
        return hashlib.sha256(token.encode()).hexdigest()
