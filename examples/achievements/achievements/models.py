from django.conf import settings
from django.db import models


class Achievement(models.Model):
    """A user's first win in one game."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.CharField(max_length=64)
    earned_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_first_win")]

    def __str__(self) -> str:
        return f"First win in {self.game}"
