from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("webapi", "0001_truthful_admin"),
    ]

    operations = [
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "text",
                    models.TextField(help_text="Plain text. Children read it too.", max_length=500),
                ),
                ("language", models.CharField(blank=True, max_length=35)),
                ("ends_at", models.DateTimeField(db_index=True, verbose_name="ends at (UTC)")),
            ],
        ),
    ]
