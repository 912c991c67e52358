from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0035_fill_old_rows"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="call_off_due_at",
            field=models.DateTimeField(help_text="When a consent to one lapses.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="has_moved",
            field=models.BooleanField(
                default=False, help_text="By hand, or by its orders or plan."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="walked_out",
            field=models.BooleanField(
                default=False, help_text="It called the match off alone, against a stranger."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="wants_call_off_at",
            field=models.DateTimeField(help_text="When it consented to one.", null=True),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("call_off_due_at__isnull", False)),
                fields=["call_off_due_at"],
                name="call_off_due",
            ),
        ),
    ]
