"""The filter now judges a name as it is shown."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0022_fill_families")]

    operations = [migrations.RemoveField(model_name="user", name="doubt")]
