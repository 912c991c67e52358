"""Gives the rows of earlier releases what today's code writes."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import F, Q


def fill(apps: Any, schema_editor: Any) -> None:
    matches, journal, heartbeat = (
        apps.get_model("games", name).objects for name in ("Match", "JournalEntry", "Heartbeat")
    )
    # Nothing tells a quick match from another that a player opened.
    matches.exclude(rematch_of=None).update(source="rematch")
    matches.filter(id__in=journal.filter(kind="created").values("match")).update(source="staff")

    # Release 1 did not record what a game settled. Of its games, one settled one option.
    dealt = matches.filter(version__gt=0, unsettled_options__isnull=True)
    dealt.filter(
        Q(seat_count__lte=3, options__triplets_to_win=1)
        | Q(seat_count__gt=3, options__triplets_to_win=2),
        game="animal-maniacs",
    ).update(unsettled_options={"triplets_to_win": None})
    dealt.update(unsettled_options={})

    heartbeat.filter(next_by=None).update(next_by=F("at") + timedelta(seconds=15))


class Migration(migrations.Migration):
    dependencies = [("games", "0034_source_and_server_keys")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
