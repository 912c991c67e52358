"""Each report remembers the guardians of its two sides."""

import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_present_families(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    users, reports, relatives = (
        apps.get_model("accounts", name) for name in ("User", "Report", "ReportRelative")
    )
    for side in ("user", "reporter"):
        in_a_family = reports.objects.filter(**{f"{side}__family_id__isnull": False})
        relatives.objects.bulk_create(
            relatives(report_id=report, user=guardian, is_of_reported=side == "user")
            for report, member, family in in_a_family.values_list("id", side, f"{side}__family_id")
            for guardian in users.objects.filter(family_id=family, guardian=None).exclude(id=member)
        )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0027_staff_index"),
    ]

    operations = [
        migrations.CreateModel(
            name="ReportRelative",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_of_reported", models.BooleanField(help_text="Otherwise, of the reporter.")),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="relatives",
                        to="accounts.report",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="report_ties",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.RunPython(note_present_families, migrations.RunPython.noop),
    ]
