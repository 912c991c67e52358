"""Guardians are asked to look over the friends that their children gained without approval."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def ask_guardians(apps: Any, schema_editor: Any) -> None:
    friendships = apps.get_model("accounts", "Friendship").objects
    ids = friendships.filter(user__guardian__is_active=True).values_list(
        "user__guardian", flat=True
    )
    notice = apps.get_model("notifications", "Notice")
    same = {"kind": "family", "message": "review_friends", "created_at": timezone.now()}
    notice.objects.bulk_create(
        [notice(user_id=id, **same) for id in ids.distinct()], batch_size=500
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0022_fill_families"), ("notifications", "0006_truthful_admin")]

    operations = [migrations.RunPython(ask_guardians, migrations.RunPython.noop)]
