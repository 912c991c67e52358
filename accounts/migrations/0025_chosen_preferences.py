"""Preferences keep only what differs from the defaults, and exchanged grants leave the queue."""

from typing import Any

from django.db import migrations

DEFAULTS: dict[str, object] = {
    "time_zone": "UTC",
    "quiet_hours": None,
    "reminders": [50, 90],
    "channels": {},
    "email": True,
    "digest_at": None,
    "invites_from": "anyone",
    "locale": None,
    "on_leaderboards": True,
    "hear_phrases": True,
}
PUSH_ONLY = {
    *("match_started", "match_paused", "match_resumed"),
    *("invitation_declined", "friend_added", "removed"),
}


def keep_what_was_chosen(apps: Any, schema_editor: Any) -> None:
    """Every default was stored, so a choice that equals one cannot be told from it."""
    users = apps.get_model("accounts", "User").objects
    for id, stored in users.exclude(preferences={}).values_list("id", "preferences").iterator():
        stored["channels"] = {
            kind: mediums
            for kind, mediums in stored.get("channels", {}).items()
            if set(mediums) != ({"push"} if kind in PUSH_ONLY else {"push", "email"})
        }
        chosen = {name: value for name, value in stored.items() if value != DEFAULTS.get(name)}
        users.filter(id=id).update(preferences=chosen)


def rest_exchanged_grants(apps: Any, schema_editor: Any) -> None:
    grants = apps.get_model("accounts", "AppleGrant").objects
    grants.filter(identity__isnull=False).exclude(refresh_token="").update(status="sent")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0024_one_queue")]

    operations = [
        migrations.RunPython(keep_what_was_chosen, migrations.RunPython.noop),
        migrations.RunPython(rest_exchanged_grants, migrations.RunPython.noop),
    ]
