from celery import shared_task

from accounts.notifications import couriers, delivery


@shared_task
def sweep_outbox() -> None:
    delivery.sweep(wake_courier.delay)


@shared_task
def wake_courier(channel: str) -> None:
    couriers.wake(channel)
