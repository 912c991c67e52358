import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0033_plain_names"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="source",
            field=models.CharField(
                choices=[
                    ("player", "A player"),
                    ("quick", "Quick match"),
                    ("rematch", "A rematch"),
                    ("staff", "Staff"),
                    ("demo", "The demo"),
                ],
                default="player",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="usedkey",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="usedkey",
            constraint=models.UniqueConstraint(
                condition=models.Q(("user", None)),
                fields=("scope", "key"),
                name="one_use_a_server_key",
            ),
        ),
    ]
