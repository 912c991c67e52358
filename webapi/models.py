from django.db import models
from django.utils import timezone
from django.utils.text import Truncator


class SentForm(models.Model):
    """An admin form that was carried out, so that a double click does nothing more."""

    key = models.CharField(max_length=64, primary_key=True)
    outcome = models.TextField(blank=True)
    is_alarm = models.BooleanField(default=False)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)


class Announcement(models.Model):
    """A few words from staff, which every app shows until they end."""

    text = models.TextField(max_length=500, help_text="Plain text. Children read it too.")
    language = models.CharField(max_length=35, blank=True)
    """Whose it is. With none, it is for everybody who has none in their own language."""
    ends_at = models.DateTimeField("ends at (UTC)", db_index=True)

    def __str__(self) -> str:
        return Truncator(self.text).chars(60)
