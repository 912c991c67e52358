"""Clubs, and who is in them. `games.clubs` keeps them, and the rule of contact reads them."""

import uuid

from django.db import models
from django.db.models import Q

from accounts.models.users import User


class Club(models.Model):
    """A class or a wider family. Its row is the lock for who is in it, taken after the users'."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=40, blank=True, help_text="Empty once it has closed.")
    name_locked = models.BooleanField(default=False, help_text="Staff chose the name.")
    code = models.CharField(max_length=16, null=True)  # noqa: DJ001
    created_at = models.DateTimeField(db_index=True)
    closed_at = models.DateTimeField(null=True)
    is_emptying = models.BooleanField(default=False, help_text="It has closed, and has members.")

    class Meta:
        constraints = [
            # The condition keeps PostgreSQL from taking the code for a key, as with a user's.
            models.UniqueConstraint(
                fields=["code"], condition=Q(code__isnull=False), name="unique_club_code"
            )
        ]
        indexes = [models.Index(fields=["id"], condition=Q(is_emptying=True), name="club_emptying")]

    def __str__(self) -> str:
        return self.name or f"Closed club {self.id.hex[:8]}"

    def members(self) -> "Memberships":
        return Membership.objects.admitted().filter(club=self)

    def leaders(self) -> list[User]:
        """List its leaders, in the order that they became so."""
        leading = self.members().exclude(leads_since=None).select_related("user")
        return [each.user for each in leading.order_by("leads_since", "id")]


class Memberships(models.QuerySet["Membership"]):
    def live(self) -> "Memberships":
        """Leave out closed clubs and closed accounts, whose rows are on their way out."""
        return self.filter(club__closed_at=None, user__is_active=True)

    def admitted(self) -> "Memberships":
        return self.live().exclude(admitted_at=None)

    def waiting(self) -> "Memberships":
        return self.live().filter(admitted_at=None)

    def of_children(self) -> "Memberships":
        return self.exclude(user__guardian=None)

    def looked_after_by(self, user: User) -> "Memberships":
        return self.filter(user__in=user.self_and_children())


class Membership(models.Model):
    """Somebody's place in a club. Until a leader admits them, it is a request."""

    club = models.ForeignKey(Club, models.CASCADE, "memberships", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, "memberships")
    club_name = models.CharField(max_length=40, blank=True)
    """The name that a child sees for the club, which a guardian saw first. An adult has none."""
    created_at = models.DateTimeField("asked at")
    admitted_at = models.DateTimeField(null=True)
    leads_since = models.DateTimeField(null=True)
    known_guardians = models.JSONField(default=list, help_text="Those whom the club was told of.")
    named_club = models.BooleanField(default=False, help_text="They answer for the club's name.")

    objects = Memberships.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="member_once")]


class ClubmateName(models.Model):
    """The name that a guardian approved for one of their child's clubmates."""

    reader = models.ForeignKey(Membership, models.CASCADE, "clubmate_names", db_index=False)
    clubmate = models.ForeignKey(Membership, models.CASCADE, "+")
    name = models.CharField(max_length=40)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reader", "clubmate"], name="named_once")]
