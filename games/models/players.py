"""What a player keeps across matches."""

from django.db import models

from accounts.models import User


class DefaultOrders(models.Model):
    """The standing orders that a user's new seats start with, in one game."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=64)
    orders = models.JSONField()

    class Meta:
        verbose_name_plural = "default orders"
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_default_a_game")]


class Vacation(models.Model):
    """A charge against a user's allowance. While it lasts, `User.vacation_until` is its end."""

    user = models.ForeignKey(User, models.CASCADE, related_name="vacations")
    start = models.DateTimeField()
    end = models.DateTimeField()


class CatchUp(models.Model):
    """A change to an account that has still to reach all of its matches."""

    class Kind(models.TextChoices):
        VACATION = "vacation"
        DEACTIVATION = "deactivation"
        ERASURE = "erasure"
        PARTING = "parting"

    user = models.ForeignKey(User, models.CASCADE, related_name="catch_ups")
    kind = models.CharField(max_length=16, choices=Kind)
    staff = models.ForeignKey(User, models.SET_NULL, "+", null=True, db_index=False)
    reason = models.TextField(blank=True, help_text="Staff's, for each match's journal.")
    due_at = models.DateTimeField(db_index=True, help_text="When the scheduler takes it over.")

    def __str__(self) -> str:
        return f"Catch-up {self.id}"


class UsedKey(models.Model):
    """A request that was carried out, by its `Idempotency-Key`. The server's own have no user."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", null=True, db_index=False)
    scope = models.CharField(max_length=64, help_text="Each kind of request has its own keys.")
    key = models.CharField(max_length=255)
    request_hash = models.CharField(max_length=64, blank=True)
    match = models.ForeignKey("games.Match", models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "scope", "key"], name="one_use_a_key"),
            models.UniqueConstraint(
                fields=["scope", "key"], condition=models.Q(user=None), name="one_use_a_server_key"
            ),
        ]
