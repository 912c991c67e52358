from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0041_time_bank"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="scores",
            field=models.JSONField(
                help_text="Kept from the snapshot, for lists. Null if its last move kept none.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="bot_level",
            field=models.CharField(
                choices=[("easy", "Easy"), ("normal", "Normal")],
                default="normal",
                help_text="Of the bot that has this seat, or that stands in for its player.",
                max_length=16,
            ),
        ),
    ]
