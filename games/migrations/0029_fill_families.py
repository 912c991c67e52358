"""Guests keep the names at tables that they chose, and children's lobbies meet the wider blocks."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef
from django.utils import timezone


def mark_chosen_tables(apps: Any, schema_editor: Any) -> None:
    """Whoever had no invitation opened the match, or came by its code."""
    invitations = apps.get_model("games", "Invitation").objects
    by_staff = apps.get_model("games", "JournalEntry").objects.filter(kind="created")
    apps.get_model("games", "Seat").objects.filter(
        ~Exists(invitations.filter(match=OuterRef("match"), user=OuterRef("user"))),
        ~Exists(by_staff.filter(match=OuterRef("match"))),
        user__is_guest=True,
        match__visibility="private",
        match__rematch_of=None,
    ).update(chose_table=True)


def date_declines(apps: Any, schema_editor: Any) -> None:
    declined = apps.get_model("games", "Invitation").objects.filter(status="declined")
    declined.update(declined_at=F("created_at"))


def review_lobbies(apps: Any, schema_editor: Any) -> None:
    seated = apps.get_model("games", "Seat").objects.filter(match__status="open")
    invited = apps.get_model("games", "Invitation").objects.filter(status="pending")
    catch_up, now = apps.get_model("games", "CatchUp"), timezone.now()
    ids = {
        id
        for places in (seated, invited)
        for id in places.exclude(user__family_id=None).values_list("user", flat=True)
    }
    jobs = [catch_up(user_id=id, kind="parting", due_at=now) for id in ids]
    catch_up.objects.bulk_create(jobs, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0022_fill_families"), ("games", "0028_families")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (mark_chosen_tables, date_declines, review_lobbies)
    ]
