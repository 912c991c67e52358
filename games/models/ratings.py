"""Players' ratings, and what orders and sums them up."""

from django.db import models

from accounts.models import User

FIRST_MU, FIRST_SIGMA = 25.0, 25.0 / 3


def rating_value(mu: float) -> int:
    """Return the number that players see. Everybody starts at 1,500."""
    return round(1500 + 40 * (mu - FIRST_MU))


BALANCE = ["mu", "sigma", "value", "matches", "cut_short", "played_at", "recent"]
"""The columns that matches change."""


class Balance(models.Model):
    """What a player's rated matches of one game add up to."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=64)
    mu = models.FloatField(default=FIRST_MU)
    sigma = models.FloatField(default=FIRST_SIGMA)
    value = models.IntegerField(default=rating_value(FIRST_MU))
    matches = models.PositiveIntegerField(default=0)
    cut_short = models.PositiveIntegerField(
        default=0, help_text="How many of those matches were not played out."
    )
    played_at = models.DateTimeField(null=True)
    recent = models.JSONField(
        default=list, help_text="The end and the opponents of each match that counted in a day."
    )

    class Meta:
        abstract = True

    @property
    def played_out(self) -> int:
        return self.matches - self.cut_short


class Rating(Balance):
    """A player's skill at one game. Only a cache of their opening balance and later matches."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_rating_a_game")]
        indexes = [
            # The last three let a leaderboard pass over most rows without reading them.
            models.Index(
                fields=["game", "-value", "user", "matches", "cut_short", "played_at"],
                name="rating_by_value",
            )
        ]


class OpeningBalance(Balance):
    """A rating as an earlier model or deleted matches left it. Rebuilds start from here."""

    number = models.BigIntegerField(help_text="The last place in `RatingOrder` that it includes.")
    deleted_until = models.DateTimeField(
        null=True, help_text="The end of the last deleted match that counts in it."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_opening_a_game")]
        indexes = [models.Index(fields=["game", "number"], name="opening_by_number")]


class RatingOrder(models.Model):
    """Numbers the changes to one game's ratings. Lock it after a match, and before a rating."""

    game = models.CharField(max_length=64, primary_key=True)
    last = models.BigIntegerField(default=0)
    rebuilding_until = models.DateTimeField(
        null=True, help_text="A rebuild's lease. While it lasts, the opening balances stand still."
    )


class RatingSpread(models.Model):
    """How many on a public leaderboard had each value, so that no request has to count them."""

    game = models.CharField(max_length=64, primary_key=True)
    counts = models.JSONField(default=list, help_text="Pairs of a value and a count.")
    at = models.DateTimeField()
