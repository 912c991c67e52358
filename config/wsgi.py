"""The application for a WSGI server other than `turnpost serve`."""

import os

import django
from django.conf import settings

from config.env import exposure

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from config import starting  # noqa: E402
from config.server.heartbeat import OtherServersHandler  # noqa: E402

# Where that server listens is not known here.
exposure.refuse_printed_mail(settings.EMAIL_BACKEND, server="a server behind WSGI")
starting.prepare_database()

application = OtherServersHandler()
