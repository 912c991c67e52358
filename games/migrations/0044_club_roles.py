"""Support can look at clubs and leagues, and a Moderator can act on them."""

from typing import Any

from django.db import migrations

MODELS = {"club": "accounts", "league": "games"}
ROLES = {"view": ["Support", "Moderator"], "change": ["Moderator"]}


def grant(apps: Any, editor: Any) -> None:
    kinds, permissions, groups = (
        apps.get_model(label).objects.using(editor.connection.alias)
        for label in ("contenttypes.ContentType", "auth.Permission", "auth.Group")
    )
    for model, app in MODELS.items():
        # Django makes these only after the last migration, which is too late for this one.
        kind, _ = kinds.get_or_create(app_label=app, model=model)
        for verb, names in ROLES.items():
            permission, _ = permissions.get_or_create(
                content_type=kind,
                codename=f"{verb}_{model}",
                defaults={"name": f"Can {verb} {model}"},
            )
            for role in groups.filter(name__in=names):  # An operator may have deleted one.
                role.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [("games", "0043_leagues")]
    operations = [migrations.RunPython(grant, migrations.RunPython.noop)]
