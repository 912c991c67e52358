"""A match's journal."""

from django.db import models
from django.db.models import Q

from accounts.models import User


class JournalEntry(models.Model):
    """What the log does not say of a match: how its clocks changed, and what staff did and why."""

    class Kind(models.TextChoices):
        # Each label is its sentence in the timeline.
        TIMED_OUT = "timed_out", "{seat}'s time ran out"
        TIME_GIVEN = "time_given", "{actor} gave {seat} {length} more"
        OUTAGE = "outage", "{seat} got {length} back for an outage"
        VACATION_BEGAN = "vacation_began", "{seat}'s clock stopped for a vacation"
        VACATION_ENDED = "vacation_ended", "{seat}'s clock restarted after a vacation"
        PAUSED = "paused", "{actor} paused the match"
        RESUMED = "resumed", "{actor} resumed the match"
        PAUSE_RAN_OUT = "pause_ran_out", "The pause ran out"
        GAME_GONE = "game_gone", "The match was held, since its game is not installed"
        GAME_BACK = "game_back", "The match's game was installed again"
        CREATED = "created", "{actor} created the match"
        SKIPPED = "skipped", "{actor} skipped {seat}"
        FORFEITED = "forfeited", "{actor} forfeited {seat}'s seat"
        ABORTED = "aborted", "{actor} aborted the match"
        REMINDED = "reminded", "{actor} sent {seat} a reminder"
        VERIFIED = "verified", "{actor} verified the log"
        REBUILT = "rebuilt", "{actor} rebuilt the match from its log, with a fresh turn"
        DAMAGED = "damaged", "{actor} found the match damaged beyond repair"
        REVEALED = "revealed", "{actor} looked at the secrets"
        RATING_VOIDED = "rating_voided", "{actor} voided the match's rating"
        ACCOUNT_CLOSED = "account_closed", "{actor} closed the account of a player here"

    match = models.ForeignKey("games.Match", models.CASCADE, related_name="journal")
    version = models.PositiveIntegerField(help_text="The move that it came after.")
    at = models.DateTimeField()
    kind = models.CharField(max_length=32, choices=Kind)
    # Only a user who never started a match is ever deleted, so no index is needed to look.
    actor = models.ForeignKey(User, models.DO_NOTHING, "+", null=True, db_index=False)
    reason = models.TextField(blank=True, help_text="Staff always give one, and players never do.")
    seat = models.PositiveSmallIntegerField(null=True)
    length = models.DurationField(null=True)
    deadline = models.DateTimeField(null=True, help_text="The seat's, afterwards.")

    class Meta:
        verbose_name_plural = "journal entries"
        indexes = [models.Index(fields=["at"], condition=Q(kind="timed_out"), name="timeout_at")]
