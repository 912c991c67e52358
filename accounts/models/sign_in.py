"""Ways into an account other than its password."""

from django.db import models

from accounts.sending.models import Queued, due_now, queue_indexes


class TransferCode(models.Model):
    """A code that signs one more device in. It is deleted with the device that made it."""

    device = models.OneToOneField("accounts.Device", models.CASCADE, primary_key=True)
    code_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()


class FamilyCode(models.Model):
    """A code that signs a child's device in or, with no child, admits another guardian.

    It is deleted with the guardian's device that made it.
    """

    device = models.ForeignKey("accounts.Device", models.CASCADE, "+")
    child = models.ForeignKey("accounts.User", models.CASCADE, "+", null=True)
    code_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()


class Identity(models.Model):
    """Who a user is to Apple or Google. The address that they give is not kept."""

    class Provider(models.TextChoices):
        APPLE = "apple"
        GOOGLE = "google"

    user = models.ForeignKey("accounts.User", models.CASCADE, "identities", db_index=False)
    provider = models.CharField(max_length=16, choices=Provider)
    subject = models.CharField(max_length=255)
    created_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "identities"
        constraints = [
            models.UniqueConstraint(fields=["provider", "subject"], name="identity_of_one_user"),
            models.UniqueConstraint(fields=["user", "provider"], name="one_identity_a_provider"),
        ]

    @staticmethod
    def unlink(identities: "models.QuerySet[Identity]") -> None:
        """Delete a locked user's identities, and queue Apple's tokens to be revoked."""
        grants = AppleGrant.objects.filter(identity__in=identities)
        grants.update(identity=None, **due_now())
        identities.delete()


class AppleGrant(Queued):
    """A code that the queue exchanges for a token, and revokes when the identity goes."""

    identity = models.ForeignKey(Identity, models.SET_NULL, "apple_grants", null=True)
    client_id = models.CharField(max_length=255)
    code = models.TextField(blank=True)
    refresh_token = models.TextField(blank=True)

    class Meta:
        indexes = queue_indexes("grant")

    def __str__(self) -> str:
        return f"Apple grant {self.id}"
