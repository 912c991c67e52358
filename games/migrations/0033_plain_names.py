from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0032_probe_and_stand_in")]

    operations = [
        migrations.RenameField("match", "put_off_until", "retry_at"),
        migrations.RenameField("seat", "quiet_loan", "lent_for_quiet_hours"),
    ]
