from datetime import timedelta
from typing import ClassVar

from django.db import models
from django.utils import timezone

HELD_FOR = timedelta(days=30)


class FormerNameManager(models.Manager["FormerName"]):
    def held(self) -> "models.QuerySet[FormerName]":
        return self.filter(given_up_at__gt=timezone.now() - HELD_FOR)

    def delete_old(self) -> None:
        old = self.filter(by_staff=False, given_up_at__lte=timezone.now() - HELD_FOR)
        if old.exists():
            old.delete()


class FormerName(models.Model):
    """A name that was given up. For a while nobody else can take it, and get its invitations."""

    user = models.ForeignKey("accounts.User", models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=40)
    key = models.TextField(db_index=True)
    skeleton = models.TextField(db_index=True)
    given_up_at = models.DateTimeField(db_index=True)
    is_rename = models.BooleanField(help_text="Whether it counts towards the limit on renames.")
    by_staff = models.BooleanField(default=False, help_text="It is kept, for staff to search by.")

    objects: ClassVar[FormerNameManager] = FormerNameManager()
