"""The keys of a studio's own servers, and what was done with each."""

from django.db import models
from django.utils import timezone


class ServerKey(models.Model):
    """A bearer token for `/server/…`. Only its hash is kept."""

    name = models.CharField(max_length=60)
    key_hash = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4, help_text="Its last characters.")
    created_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.name} (…{self.ending})"


class ServerCall(models.Model):
    """One call that a key made. It holds ids alone, so an erasure leaves nothing here."""

    key = models.ForeignKey(ServerKey, models.PROTECT, "calls", db_index=False)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    operation = models.CharField(max_length=40)
    network = models.CharField(max_length=64, help_text="Where the call came from.")
    # No foreign keys, since the record outlasts both, and must not wait for their locks.
    user_id = models.UUIDField("user", null=True, db_index=True)
    match_id = models.UUIDField("match", null=True, db_index=True)
    outcome = models.CharField(max_length=40, default="unfinished")

    class Meta:
        indexes = [models.Index(fields=["key", "at"], name="call_by_key")]

    def __str__(self) -> str:
        return f"Call {self.id}"
