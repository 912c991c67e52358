from contextlib import ExitStack, closing

import pytest
from django.db import connections
from django.db.utils import load_backend

from config.env.database import parse_url
from harness.pgbouncer import PgBouncer
from harness.servers import Postgres


@pytest.fixture(scope="package")
def postgres():
    """Not the other tests' server, since this one gets frozen. Its time zone is not Django's."""
    with Postgres("timezone=Asia/Tokyo") as server:
        yield server


@pytest.fixture(scope="package")
def pgbouncer(postgres):
    with PgBouncer(postgres) as server:
        yield server


@pytest.fixture
def database(django_db_blocker):
    """Makes Django's connection for a URL. Any thread may use it."""

    def database(url, **options):
        config = {"default": parse_url(url, default_file=None, **options)}
        config = connections.configure_settings(config)["default"]
        made = load_backend(config["ENGINE"]).DatabaseWrapper(config, alias="other")
        made.inc_thread_sharing()
        return stack.enter_context(closing(made))

    with django_db_blocker.unblock(), ExitStack() as stack:
        yield database
