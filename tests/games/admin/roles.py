from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection


def grant_club_permissions():
    """A test that commits empties the tables, and `with_role` brings back only the first roles."""
    migration = import_module("games.migrations.0044_club_roles")
    migration.grant(apps, SimpleNamespace(connection=connection))
