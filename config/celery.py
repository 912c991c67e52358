import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("turnpost")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@app.on_configure.connect
def require_redis(**arguments: object) -> None:
    """With no broker, Celery would wait for ever for a RabbitMQ on this machine."""
    if not settings.REDIS_URL:
        raise SystemExit("Bad REDIS_URL: Celery needs it. Without it, `turnpost serve` keeps time.")
