import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0037_who_has_moved"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="OpeningBalance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=64)),
                ("mu", models.FloatField(default=25.0)),
                ("sigma", models.FloatField(default=8.333333333333334)),
                ("value", models.IntegerField(default=1500)),
                ("matches", models.PositiveIntegerField(default=0)),
                (
                    "cut_short",
                    models.PositiveIntegerField(
                        default=0, help_text="How many of those matches were not played out."
                    ),
                ),
                ("played_at", models.DateTimeField(null=True)),
                (
                    "recent",
                    models.JSONField(
                        default=list,
                        help_text="The end and the opponents of each match that counted in a day.",
                    ),
                ),
                (
                    "number",
                    models.BigIntegerField(
                        help_text="The last place in `RatingOrder` that it includes."
                    ),
                ),
            ],
        ),
        migrations.RemoveIndex(
            model_name="rating",
            name="rating_by_value",
        ),
        migrations.AddField(
            model_name="rating",
            name="cut_short",
            field=models.PositiveIntegerField(
                default=0, help_text="How many of those matches were not played out."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="really_played",
            field=models.BooleanField(default=False, help_text="Set as the match is counted."),
        ),
        migrations.AddField(
            model_name="seat",
            name="sigma_ratio",
            field=models.FloatField(help_text="What the match multiplied sigma by.", null=True),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                fields=["game", "-value", "user", "matches", "cut_short", "played_at"],
                name="rating_by_value",
            ),
        ),
        migrations.AddField(
            model_name="openingbalance",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="openingbalance",
            constraint=models.UniqueConstraint(fields=("user", "game"), name="one_opening_a_game"),
        ),
    ]
