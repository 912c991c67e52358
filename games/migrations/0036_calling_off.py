from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0035_fill_old_rows"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="has_moved",
            field=models.BooleanField(
                default=False, help_text="By hand, or by its orders or plan."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="wants_call_off_at",
            field=models.DateTimeField(help_text="When it consented to one.", null=True),
        ),
    ]
