"""Deliveries take their places in the queue, letters get a `message`, and friends new keys."""

import re
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery

ACCOUNT_MAIL = ("verify_email", "reset_password", "password_changed", "email_changed")


def fill_deliveries(apps: Any, schema_editor: Any) -> None:
    deliveries = apps.get_model("notifications", "Delivery").objects
    # Release 1 kept the last error in `reason`.
    tried = deliveries.filter(status__in=["pending", "failed"], attempts__gt=0, error="")
    tried.exclude(reason__in=["", "Quiet hours."]).update(error=F("reason"), reason="")

    pending = deliveries.filter(status="pending")
    notice = apps.get_model("notifications", "Notice").objects.filter(id=OuterRef("notice"))
    pending.update(first_due_at=F("due_at"), send_by=F("due_at") + timedelta(days=90))
    pending.exclude(error="").update(first_due_at=Subquery(notice.values("created_at")))
    pending.exclude(notice__address="").update(send_by=F("first_due_at"))
    pending.exclude(notice__expires_at=None).update(send_by=Subquery(notice.values("expires_at")))


def fill_letters(apps: Any, schema_editor: Any) -> None:
    worded = apps.get_model("notifications", "Notice").objects.filter(message="")
    worded.filter(kind__in=[*ACCOUNT_MAIL, "badge"]).update(message=F("kind"))
    worded.filter(kind="reports", subject__startswith="Urgent").update(message="child_safety")
    for id, text in list(worded.filter(kind="reports").values_list("id", "text")):
        found = re.findall(r" ([^:,]+): (\d+)", text.partition(".")[2])
        counts = [[reason, int(count)] for reason, count in found]
        worded.filter(id=id).update(message="reports", params={"counts": counts})


def part_friends_keys(apps: Any, schema_editor: Any) -> None:
    """A guardian's notices of two children who gained the same friend had one key."""
    notices = apps.get_model("notifications", "Notice").objects.filter(kind="friend_added")
    for id, user_id, params in list(notices.values_list("id", "user", "params")):
        pair = f"{params.get('child', user_id)}/{params['player']}".replace("-", "")
        notices.filter(id=id).update(key=f"friend/{pair}")


class Migration(migrations.Migration):
    dependencies = [("notifications", "0008_one_queue")]

    operations = [
        migrations.RunPython(fill_deliveries, migrations.RunPython.noop),
        migrations.RunPython(fill_letters, migrations.RunPython.noop),
        migrations.RunPython(part_friends_keys, migrations.RunPython.noop),
    ]
