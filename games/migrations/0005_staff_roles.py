"""The two staff roles. Neither can see secrets, set a password or give out permissions."""

from typing import Any

from django.contrib.auth.management import create_permissions
from django.db import migrations

SUPPORT = [
    *("view_match", "view_user", "view_report", "view_notice", "view_delivery"),
    *("extend_match", "remind_match"),
]
ROLES = {
    "Support": SUPPORT,
    "Moderator": [*SUPPORT, "manage_match", "moderate_user", "change_report", "change_delivery"],
}
APPS = ("games", "accounts", "notifications")


def make_roles(apps: Any, editor: Any) -> None:
    database = editor.connection.alias
    # Django makes permissions only after the last migration, which is too late for this one.
    for label in APPS:
        config = apps.get_app_config(label)
        config.models_module = True
        create_permissions(config, apps=apps, using=database, verbosity=0)
    permissions = apps.get_model("auth", "Permission").objects.using(database)
    for name, codenames in ROLES.items():
        role, _ = apps.get_model("auth", "Group").objects.using(database).get_or_create(name=name)
        role.permissions.add(
            *permissions.filter(content_type__app_label__in=APPS, codename__in=codenames)
        )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_admin_desk"),
        ("accounts", "0003_admin_desk"),
        ("notifications", "0003_admin_desk"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [migrations.RunPython(make_roles, migrations.RunPython.noop)]
