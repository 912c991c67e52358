from django.db import models


class AppValue(models.Model):
    """A small JSON value that an app keeps for its player."""

    user = models.ForeignKey("accounts.User", models.CASCADE, "app_values", db_index=False)
    key = models.CharField(max_length=100)
    json = models.TextField()
    """As text, since PostgreSQL's own type would reorder its fields."""
    version = models.CharField(max_length=32)
    attempts = models.JSONField(default=list)
    """Its latest writes, each as the hashes of an `Idempotency-Key` and of the value."""
    updated_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_value_a_key")]

    @property
    def etag(self) -> str:
        return f'"{self.version}"'
