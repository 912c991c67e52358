import os
from typing import Any

from celery import Celery
from celery.events.dispatcher import EventDispatcher
from celery.signals import worker_init
from django.conf import settings
from django.db import connection

from config.database import schema
from config.env.broker import log_retry

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


class LoggingDispatcher(EventDispatcher):
    """A worker's heartbeat holds up the worker until Redis takes it, by default without a word."""

    def send(self, *arguments: Any, **options: Any) -> Any:
        options.setdefault("retry_policy", {"errback": log_retry})
        return super().send(*arguments, **options)


app = Celery("turnpost")
app.events.dispatcher_cls = "config.celery:LoggingDispatcher"
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@app.on_configure.connect
def require_redis(**arguments: object) -> None:
    """Refuse to start with no broker, since Celery would wait for ever for a local RabbitMQ."""
    if not settings.REDIS_URL:
        raise SystemExit("Bad REDIS_URL: Celery needs it. Without it, `turnpost serve` keeps time.")


@worker_init.connect
def prepare_database(**arguments: object) -> None:
    from config import starting  # It needs Django to be set up.

    schema.wait_until_current(connection)
    starting.prepare_database()
