from django.db import models


class Numbered(models.Model):
    """A row that reads as its kind and id, such as "Friend request 7", and so names nobody."""

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}".capitalize()
