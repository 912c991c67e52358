from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0044_club_roles"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="seed_is_chosen",
            field=models.BooleanField(default=False, help_text="Its maker knew every card."),
        ),
        migrations.AlterField(
            model_name="match",
            name="source",
            field=models.CharField(
                choices=[
                    ("player", "A player"),
                    ("quick", "Quick match"),
                    ("rematch", "A rematch"),
                    ("league", "A league"),
                    ("server", "The server API"),
                    ("staff", "Staff"),
                    ("demo", "The demo"),
                ],
                default="player",
                max_length=16,
            ),
        ),
    ]
