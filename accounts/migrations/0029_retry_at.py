from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0028_report_relatives")]

    operations = [migrations.RenameField("user", old_name="put_off_until", new_name="retry_at")]
