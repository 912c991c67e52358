import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0029_fill_families"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="webhookdelivery",
            name="webhook_due",
        ),
        migrations.RemoveIndex(
            model_name="webhookdelivery",
            name="webhook_failed",
        ),
        migrations.AddField(
            model_name="webhook",
            name="old_secret",
            field=models.CharField(blank=True, editable=False, max_length=100),
        ),
        migrations.AddField(
            model_name="webhook",
            name="old_secret_until",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="webhook",
            name="rests_until",
            field=models.DateTimeField(editable=False, help_text="After a 429.", null=True),
        ),
        migrations.AddField(
            model_name="webhookdelivery",
            name="first_due_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="Its age counts from here."
            ),
        ),
        migrations.AddField(
            model_name="webhookdelivery",
            name="is_ready",
            field=models.BooleanField(
                default=False, help_text="It is due, and not leased.", verbose_name="ready"
            ),
        ),
        migrations.AddField(
            model_name="webhookdelivery",
            name="reason",
            field=models.TextField(blank=True, help_text="Why it was dropped or is held."),
        ),
        migrations.AddField(
            model_name="webhookdelivery",
            name="send_by",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="The earliest goes first."
            ),
        ),
        migrations.AddField(
            model_name="webhookdelivery",
            name="sent_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="catchup",
            name="kind",
            field=models.CharField(
                choices=[
                    ("vacation", "Vacation"),
                    ("deactivation", "Deactivation"),
                    ("erasure", "Erasure"),
                    ("parting", "Parting"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="webhook",
            name="error",
            field=models.TextField(
                blank=True, editable=False, help_text="If its receiver turned it off."
            ),
        ),
        migrations.AlterField(
            model_name="webhookdelivery",
            name="due_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now,
                help_text="The next try. Taking a lease moves it forward.",
            ),
        ),
        migrations.AlterField(
            model_name="webhookdelivery",
            name="error",
            field=models.TextField(
                blank=True, help_text="Of the last try that failed. It is kept."
            ),
        ),
        migrations.AlterField(
            model_name="webhookdelivery",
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
        migrations.AlterField(
            model_name="webhookdelivery",
            name="webhook",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="deliveries",
                to="games.webhook",
            ),
        ),
        migrations.AddIndex(
            model_name="webhookdelivery",
            index=models.Index(
                condition=models.Q(("status", "pending")),
                fields=["webhook", "due_at", "id"],
                name="webhook_due",
            ),
        ),
        migrations.AddIndex(
            model_name="webhookdelivery",
            index=models.Index(
                condition=models.Q(("status", "pending"), ("is_ready", True)),
                fields=["webhook", "send_by", "id"],
                name="webhook_ready",
            ),
        ),
        migrations.AddIndex(
            model_name="webhookdelivery",
            index=models.Index(
                condition=models.Q(("status", "pending"), models.Q(("error", ""), _negated=True)),
                fields=["webhook", "id"],
                name="webhook_retrying",
            ),
        ),
        migrations.AddIndex(
            model_name="webhookdelivery",
            index=models.Index(
                condition=models.Q(("status", "failed")),
                fields=["webhook", "id"],
                name="webhook_failed",
            ),
        ),
    ]
