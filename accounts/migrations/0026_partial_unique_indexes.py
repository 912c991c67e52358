"""Changing a name, an address or a friend code no longer locks the user's key."""

from django.db import migrations, models

import accounts.names.matching


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0025_chosen_preferences"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AlterField(
            model_name="user",
            name="friend_code",
            field=models.CharField(editable=False, max_length=16, null=True),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                max_length=40,
                validators=[accounts.names.matching.validate_username],
                verbose_name="username",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="username_key",
            field=models.TextField(db_index=True, editable=False),
        ),
        migrations.AlterField(
            model_name="user",
            name="verified_email_key",
            field=models.TextField(blank=True, editable=False, null=True),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                condition=models.Q(("username_key__isnull", False)),
                fields=("username_key",),
                name="unique_username_key",
            ),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                condition=models.Q(("verified_email_key__isnull", False)),
                fields=("verified_email_key",),
                name="unique_verified_email_key",
            ),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                condition=models.Q(("friend_code__isnull", False)),
                fields=("friend_code",),
                name="unique_friend_code",
            ),
        ),
    ]
