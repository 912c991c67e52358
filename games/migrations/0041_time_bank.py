from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0040_merging_lobbies"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="bank_seconds",
            field=models.PositiveIntegerField(default=0, help_text="Each seat's reserve."),
        ),
        migrations.AddField(
            model_name="seat",
            name="back_by",
            field=models.DateTimeField(
                help_text="After a pause, until its player moves: no deadline is before this.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="bank_from",
            field=models.DateTimeField(
                help_text="While it runs: when the reserve starts.", null=True
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="bank_spent",
            field=models.PositiveIntegerField(
                default=0, help_text="In seconds, as of the last change to its clock."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="given_to_return",
            field=models.DurationField(
                help_text="What this turn has been given, to come back after pauses.", null=True
            ),
        ),
    ]
