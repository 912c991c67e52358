from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notifications", "0009_fill_queue")]

    operations = [
        # A blank column can be added again to a table that has rows.
        migrations.AlterField("notice", "subject", models.TextField(blank=True)),
        migrations.AlterField("notice", "text", models.TextField(blank=True)),
        migrations.RemoveField("notice", "subject"),
        migrations.RemoveField("notice", "text"),
        migrations.RemoveField("notice", "warning"),
    ]
