"""Who sits in a match."""

import uuid
from collections.abc import Collection

from django.db import models
from django.db.models import Q

from accounts.models import User
from games.models.lobby import Invitation


class Seat(models.Model):
    """A player's place in a match. Before the start, seats are numbered in order of joining."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        RESIGNED = "resigned"
        FORFEITED = "forfeited"
        ELIMINATED = "eliminated"

    class BotLevel(models.TextChoices):
        EASY = "easy"
        NORMAL = "normal"

    match = models.ForeignKey("games.Match", models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.PROTECT, related_name="seats", db_index=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.PLAYING)
    bot_level = models.CharField(
        max_length=16,
        choices=BotLevel,
        default=BotLevel.NORMAL.value,
        help_text="Of the bot that has this seat, or that stands in for its player.",
    )
    rank = models.PositiveSmallIntegerField(null=True)
    timeouts = models.PositiveSmallIntegerField(default=0, help_text="Timeouts in a row.")
    orders = models.JSONField(default=dict, help_text="Standing orders, which are private.")
    plan = models.JSONField(
        null=True, help_text="Private too. `games.matches.plans` has its shape."
    )
    wants_pause_at = models.DateTimeField(null=True, help_text="When it proposed one, or agreed.")
    wants_call_off_at = models.DateTimeField(null=True, help_text="When it consented to one.")
    has_moved = models.BooleanField(default=False, help_text="By hand, or by its orders or plan.")
    walked_out = models.BooleanField(
        default=False, help_text="It called the match off alone, against a stranger."
    )
    mu_before = models.FloatField(null=True, help_text="Set if the match counted for its rating.")
    mu_after = models.FloatField(null=True)
    sigma_ratio = models.FloatField(null=True, help_text="What the match multiplied sigma by.")
    really_played = models.BooleanField(default=False, help_text="Set as the match is counted.")
    phrases_heard = models.PositiveIntegerField(default=0, help_text="Private, like `is_muted`.")
    is_muted = models.BooleanField(default=False)
    chose_table = models.BooleanField(
        default=False, help_text="Its player opened this private match, or came by its code."
    )

    since = models.PositiveIntegerField(
        null=True, help_text="While the seat is waited on: the move that put its question."
    )
    deadline = models.DateTimeField(null=True)
    time_left = models.DurationField(null=True, help_text="While the clock is stopped.")
    counted_from = models.DateTimeField(
        null=True, help_text="While it runs: outages before this are already allowed for."
    )
    stopped_deadline = models.DateTimeField(
        null=True, help_text="What it was, while it is stopped."
    )
    lent_for_quiet_hours = models.DurationField(
        null=True, help_text="Time lent for quiet hours. Null until the clock first runs."
    )
    bank_from = models.DateTimeField(null=True, help_text="While it runs: when the reserve starts.")
    bank_spent = models.PositiveIntegerField(
        default=0, help_text="In seconds, as of the last change to its clock."
    )
    back_by = models.DateTimeField(
        null=True, help_text="After a pause, until its player moves: no deadline is before this."
    )
    given_to_return = models.DurationField(
        null=True, help_text="What this turn has been given, to come back after pauses."
    )
    remind_at = models.DateTimeField(null=True)
    reminded = models.PositiveSmallIntegerField(
        default=0, help_text="The last reminder, as a percentage of the turn."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="seat_taken_once"),
            models.UniqueConstraint(fields=["user", "match"], name="user_seated_once"),
        ]
        indexes = [
            models.Index(
                fields=["deadline"], condition=Q(deadline__isnull=False), name="seat_deadline"
            ),
            models.Index(
                fields=["remind_at"], condition=Q(remind_at__isnull=False), name="seat_remind_at"
            ),
        ]


def people_by_match(match_ids: Collection[uuid.UUID]) -> dict[uuid.UUID, set[uuid.UUID]]:
    """Find who is seated or invited in each of these matches."""
    seated = Seat.objects.filter(match__in=match_ids).values_list("match", "user")
    invited = Invitation.objects.filter(Invitation.PENDING, match__in=match_ids)
    found: dict[uuid.UUID, set[uuid.UUID]] = {id: set() for id in match_ids}
    for match_id, user_id in seated.union(invited.values_list("match", "user")):
        found[match_id].add(user_id)
    return found
