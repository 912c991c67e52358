"""The rows that say whether anything has changed for a user. `accounts.hints` explains them."""

from django.db import models

from accounts.models.users import User


class Hint(models.Model):
    """A change that concerns one user, written in the change's own transaction."""

    # Not a foreign key, whose check would wait for a user who is being renamed.
    user = models.UUIDField(db_index=True)
    weight = models.PositiveIntegerField(help_text="What it adds to the user's revision.")
    match = models.UUIDField(null=True)
    version = models.PositiveIntegerField(null=True)
    inbox = models.BooleanField(default=False)
    resync = models.BooleanField(default=False, help_text="An app should check all that it shows.")
    device = models.UUIDField(null=True, help_text="The user's own, if it made the change.")
    at = models.DateTimeField()


class Revision(models.Model):
    """The total weight of a user's hints that have been deleted."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    total = models.BigIntegerField(default=0)
