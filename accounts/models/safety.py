"""Blocks and reports."""

from django.db import models
from django.db.models import Q

from accounts.models.clubs import Club
from accounts.models.users import User


class Block(models.Model):
    """One user's block of another. `accounts.contacts.rule` says whom it keeps apart."""

    user = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="blocked_once")]


class Report(models.Model):
    class Reason(models.TextChoices):
        OFFENSIVE_NAME = "offensive_name"
        HARASSMENT = "harassment"
        SPAM = "spam"
        CHEATING = "cheating"
        STALLING = "stalling"
        CHILD_SAFETY = "child_safety"
        OTHER = "other"

    user = models.ForeignKey(User, models.CASCADE, related_name="reports")
    username = models.CharField("name at the time", max_length=40)
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports_made")
    reason = models.CharField(max_length=32, choices=Reason)
    match = models.UUIDField(null=True)
    club = models.ForeignKey(Club, models.PROTECT, "reports", null=True)
    """Set if it is about a club's name. `user` is then the leader who answers for that."""
    created_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)
    staff_told = models.BooleanField(default=False)
    is_confidential = models.BooleanField(default=False, help_text="A child's, about a guardian.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["reporter", "user", "reason"],
                condition=Q(closed_at=None, club=None),
                name="reported_once",
            ),
            models.UniqueConstraint(
                fields=["reporter", "user", "club"],
                condition=Q(closed_at=None),
                name="club_reported_once",
            ),
        ]
        indexes = [models.Index(fields=["id"], condition=Q(staff_told=False), name="report_untold")]

    def __str__(self) -> str:
        return f"Report {self.id}"


class ReportRelative(models.Model):
    """A guardian in either side's family when a report was made. It stays their own cause."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="relatives")
    user = models.ForeignKey(User, models.CASCADE, related_name="report_ties")
    is_of_reported = models.BooleanField(help_text="Otherwise, of the reporter.")
