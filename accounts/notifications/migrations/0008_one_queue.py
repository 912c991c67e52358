import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0024_one_queue"),
        ("notifications", "0007_review_friends"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="delivery",
            name="delivery_due",
        ),
        migrations.RemoveIndex(
            model_name="delivery",
            name="delivery_failed",
        ),
        migrations.AddField(
            model_name="delivery",
            name="first_due_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="Its age counts from here."
            ),
        ),
        migrations.AddField(
            model_name="delivery",
            name="is_ready",
            field=models.BooleanField(
                default=False, help_text="It is due, and not leased.", verbose_name="ready"
            ),
        ),
        migrations.AddField(
            model_name="delivery",
            name="send_by",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="The earliest goes first."
            ),
        ),
        migrations.AlterField(
            model_name="delivery",
            name="device",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="accounts.device",
            ),
        ),
        migrations.AlterField(
            model_name="delivery",
            name="due_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now,
                help_text="The next try. Taking a lease moves it forward.",
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="message",
            field=models.CharField(help_text="Which text it has.", max_length=32),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(
                condition=models.Q(("status", "pending")),
                fields=["channel", "due_at", "id"],
                name="delivery_due",
            ),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(
                condition=models.Q(("status", "pending"), ("is_ready", True)),
                fields=["channel", "send_by", "id"],
                name="delivery_ready",
            ),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(
                condition=models.Q(("status", "failed")),
                fields=["channel", "id"],
                name="delivery_failed",
            ),
        ),
    ]
