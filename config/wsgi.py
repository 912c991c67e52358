"""The application for a WSGI server other than `turnpost serve`."""

import os

import django
from django.conf import settings
from django.db import connection

from config import exposure
from config.database.schema import Schema

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from config.server.wsgi_application import Application  # noqa: E402

# Where that server listens is not known here.
exposure.refuse_printed_mail(settings.EMAIL_BACKEND, server="a server behind WSGI")
Schema(connection).refuse_unless_current()
connection.close()  # The server may fork its workers from this process.

application = Application()
