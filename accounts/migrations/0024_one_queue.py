import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0023_drop_doubt"),
    ]

    operations = [
        migrations.AddField(
            model_name="applegrant",
            name="error",
            field=models.TextField(
                blank=True, help_text="Of the last try that failed. It is kept."
            ),
        ),
        migrations.AddField(
            model_name="applegrant",
            name="first_due_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="Its age counts from here."
            ),
        ),
        migrations.AddField(
            model_name="applegrant",
            name="is_ready",
            field=models.BooleanField(
                default=False, help_text="It is due, and not leased.", verbose_name="ready"
            ),
        ),
        migrations.AddField(
            model_name="applegrant",
            name="reason",
            field=models.TextField(blank=True, help_text="Why it was dropped or is held."),
        ),
        migrations.AddField(
            model_name="applegrant",
            name="send_by",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="The earliest goes first."
            ),
        ),
        migrations.AddField(
            model_name="applegrant",
            name="sent_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="applegrant",
            name="status",
            field=models.CharField(
                choices=[
                    ("pending", "Pending"),
                    ("sent", "Sent"),
                    ("dropped", "Dropped"),
                    ("failed", "Failed"),
                ],
                default="pending",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="hint",
            name="device",
            field=models.UUIDField(help_text="The user's own, if it made the change.", null=True),
        ),
        migrations.AlterField(
            model_name="applegrant",
            name="due_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now,
                help_text="The next try. Taking a lease moves it forward.",
            ),
        ),
        migrations.AddIndex(
            model_name="applegrant",
            index=models.Index(
                condition=models.Q(("status", "pending")), fields=["due_at", "id"], name="grant_due"
            ),
        ),
        migrations.AddIndex(
            model_name="applegrant",
            index=models.Index(
                condition=models.Q(("status", "pending"), ("is_ready", True)),
                fields=["send_by", "id"],
                name="grant_ready",
            ),
        ),
        migrations.AddIndex(
            model_name="applegrant",
            index=models.Index(
                condition=models.Q(("status", "pending"), models.Q(("error", ""), _negated=True)),
                fields=["id"],
                name="grant_retrying",
            ),
        ),
        migrations.AddIndex(
            model_name="applegrant",
            index=models.Index(
                condition=models.Q(("status", "failed")), fields=["id"], name="grant_failed"
            ),
        ),
    ]
