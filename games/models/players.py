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

    def __str__(self) -> str:
        return f"Orders for {self.game}"


class Vacation(models.Model):
    """A charge against a user's allowance. While it lasts, `User.vacation_until` is its end."""

    user = models.ForeignKey(User, models.CASCADE, related_name="vacations")
    start = models.DateTimeField()
    end = models.DateTimeField()

    def __str__(self) -> str:
        return f"Vacation until {self.end}"
