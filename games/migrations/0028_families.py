from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0027_lost_log"),
    ]

    operations = [
        migrations.AddField(
            model_name="invitation",
            name="declined_at",
            field=models.DateTimeField(help_text="It stays if they are invited again.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="chose_table",
            field=models.BooleanField(
                default=False,
                help_text="Its player opened this private match, or came by its code.",
            ),
        ),
        migrations.AlterField(
            model_name="catchup",
            name="kind",
            field=models.CharField(
                choices=[
                    ("vacation", "Vacation"),
                    ("deactivation", "Deactivation"),
                    ("erasure", "Erasure"),
                    ("rename", "Rename"),
                    ("parting", "Parting"),
                ],
                max_length=16,
            ),
        ),
    ]
