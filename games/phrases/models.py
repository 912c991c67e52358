from django.db import models

from accounts.models import User
from games.models import Match


class Phrase(models.Model):
    """A phrase, with a row for each who heard it, the sender too. That is settled as it is said."""

    # The class: this model loads late, and by name it would be missed when a match is deleted.
    match = models.ForeignKey(Match, models.CASCADE, "phrases")
    sender = models.ForeignKey(User, models.CASCADE, "phrases_said")
    reader = models.ForeignKey(User, models.CASCADE, "phrases_heard", db_index=False)
    phrase = models.CharField(max_length=32)
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["reader", "match", "id"], name="phrase_by_reader")]
