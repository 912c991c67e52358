from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef


def mark_seats_that_moved(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    own_moves = (
        apps.get_model("games", "Move")
        .objects.filter(match=OuterRef("match"), seat=OuterRef("number"))
        .filter(by__in=["player", "orders", "plan"])
        .exclude(action__type="resign")
    )
    apps.get_model("games", "Seat").objects.filter(Exists(own_moves)).update(has_moved=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0036_calling_off")]

    operations = [migrations.RunPython(mark_seats_that_moved, migrations.RunPython.noop)]
