from django.db import models


class Friendship(models.Model):
    """One side of a friendship. Two friends have two rows, one for each."""

    user = models.ForeignKey("accounts.User", models.CASCADE, "friendships", db_index=False)
    friend = models.ForeignKey("accounts.User", models.CASCADE, "+")
    name = models.CharField(max_length=40, blank=True)
    """The name that `user` sees for `friend`, if `user` is a child. A guardian approved it."""
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "friend"], name="friends_once")]


class FriendRequest(models.Model):
    """A request to be a child's friend, which waits for that child's guardian.

    The names are as they were at the asking, so that none can change while a guardian decides.
    """

    child = models.ForeignKey("accounts.User", models.CASCADE, "friend_requests", db_index=False)
    asker = models.ForeignKey("accounts.User", models.CASCADE, "friend_requests_made")
    name_of_asker = models.CharField(max_length=40)
    name_of_child = models.CharField(max_length=40)
    """What an asker who is a child will see."""
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["child", "asker"], name="asked_once")]


class FriendRefusal(models.Model):
    """A friendship that `user` refused or ended, or a clubmate whom their guardian refused.

    `other` now needs their code to ask, and no club brings the two together.
    """

    user = models.ForeignKey("accounts.User", models.CASCADE, "friend_refusals", db_index=False)
    other = models.ForeignKey("accounts.User", models.CASCADE, "+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "other"], name="refused_once")]
