"""The tests that every game must pass, for its own package to import. They need pytest."""

import os

import django
from django.conf import settings

# Actions go through the server's own validation, which needs Django but no database.
if not (settings.configured or os.environ.get("DJANGO_SETTINGS_MODULE")):
    settings.configure()
    django.setup()

from games.conformance.suite import Conformance

__all__ = ["Conformance"]
