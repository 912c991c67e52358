from uuid import UUID

from celery import shared_task

from accounts.notifications import delivery


@shared_task
def sweep_outbox() -> None:
    delivery.sweep(deliver_notices.delay)


@shared_task
def deliver_notices(notice_ids: list[UUID]) -> None:
    delivery.deliver(notice_ids)
