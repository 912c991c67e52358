"""A club's leagues. `games.leagues` runs them."""

import uuid

from django.db import models
from django.db.models import Q

from accounts.models import Club, User

LIVE_LEAGUE = Q(status__in=["open", "active"])


class League(models.Model):
    """A season of one game. Its row is the lock for its entries, taken before any match's."""

    class Status(models.TextChoices):
        OPEN = "open"
        ACTIVE = "active"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey(Club, models.PROTECT, "leagues")
    game = models.CharField(max_length=64)
    options = models.JSONField()
    clock = models.JSONField()
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(db_index=True)
    started_at = models.DateTimeField(null=True)
    drawn_at = models.DateTimeField(null=True, help_text="When its groups were made.")
    ends_at = models.DateTimeField("end date")
    ended_at = models.DateTimeField(null=True)

    is_due = models.BooleanField(default=False, help_text="The scheduler has work to do on it.")
    held_until = models.DateTimeField(null=True, help_text="No other sweep takes it before this.")

    class Meta:
        indexes = [
            models.Index(fields=["ends_at"], condition=LIVE_LEAGUE, name="league_live"),
            models.Index(fields=["id"], condition=Q(is_due=True), name="league_due"),
        ]

    def __str__(self) -> str:
        return f"League {self.id.hex[:8]}"

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)


class Entry(models.Model):
    """Somebody's place in a league. After the start it stays, since their results stand."""

    league = models.ForeignKey(League, models.CASCADE, "entries", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, "league_entries")
    is_child = models.BooleanField(help_text="As they were when they entered.")
    created_at = models.DateTimeField()
    group = models.PositiveSmallIntegerField(null=True, help_text="Null if they have no opponent.")
    left_at = models.DateTimeField(null=True)
    told = models.CharField(
        max_length=16,
        choices=League.Status,
        default=League.Status.OPEN,
        help_text="The status that they were last told of.",
    )

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["league", "user"], name="entered_once")]


class Pairing(models.Model):
    """Two entrants who are to play. It waits until it has a `match`, or a `walkover` instead."""

    league = models.ForeignKey(League, models.CASCADE, "pairings")
    first = models.ForeignKey(Entry, models.CASCADE, "+", db_index=False)
    """The entrant in seat 0, who moves first."""
    second = models.ForeignKey(Entry, models.CASCADE, "+")
    match = models.OneToOneField("games.Match", models.PROTECT, related_name="+", null=True)
    walkover = models.PositiveSmallIntegerField(
        null=True, help_text="The seat that won, if the other left with no move to say so."
    )
    points = models.PositiveSmallIntegerField(
        null=True, help_text="Those of `first`, once the match has been deleted."
    )

    WAITS = Q(match=None, walkover=None, points=None)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="paired_once")]
