from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """An admin form that was carried out, so that a double click does nothing more."""

    key = models.CharField(max_length=64, primary_key=True)
    outcome = models.TextField(blank=True)
    is_alarm = models.BooleanField(default=False)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
