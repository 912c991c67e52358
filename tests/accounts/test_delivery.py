"""The outbox, against a real SMTP server."""

import pytest
from django.utils import timezone

from accounts.models import User
from accounts.notifications import delivery, mail, outbox
from accounts.notifications.models import Notice
from tests.support.threads import together

pytestmark = pytest.mark.django_db


@pytest.fixture
def notice(now, smtp, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    user = User.objects.create_user("zoë", email="zoe@example.com")
    times = {"created_at": timezone.now(), "due_at": timezone.now()}
    outbox.post([Notice(user=user, key="k", subject="Hello", text="Hello Zoë", **times)])
    return Notice.objects.get()


def sweep(notice):
    delivery.sweep(delivery.deliver)
    notice.refresh_from_db()
    return notice.status


def test_a_notice_goes_out_once(now, notice, smtp):
    assert sweep(notice) == "sent"
    now.shift(delivery.LEASE * 2)
    sweep(notice)
    [message] = smtp.messages
    assert (message["To"], message.get_content().strip()) == ("zoe@example.com", "Hello Zoë")
    assert str(notice.id) in message["Message-ID"]


@pytest.mark.django_db(transaction=True)
def test_parallel_workers_send_it_once(notice, smtp):
    together(*[lambda: delivery.deliver([notice.id])] * 5)
    assert len(smtp.messages) == 1


def test_a_notice_cancelled_after_the_sweep_found_it_stays_in(notice, smtp):
    batches = []
    delivery.sweep(batches.append)
    outbox.cancel(["k"])
    delivery.deliver(batches[0])
    assert (sweep(notice), smtp.messages) == ("cancelled", [])


def test_a_user_with_no_address_gets_nothing(notice, smtp):
    User.objects.update(email="")
    assert (sweep(notice), smtp.messages) == ("unaddressed", [])


def test_a_passing_failure_is_tried_again_later(now, notice, smtp):
    smtp.refusal = "451 Try later"
    assert (sweep(notice), notice.attempts) == ("pending", 1)
    smtp.refusal = None
    assert sweep(notice) == "pending"
    now.shift(delivery.FIRST_RETRY)
    assert (sweep(notice), notice.error) == ("sent", "")


def test_trying_ends(now, notice, smtp):
    smtp.refusal = "451 Try later"
    while sweep(notice) == "pending":
        now.move_to(notice.due_at)
    assert (notice.status, notice.attempts) == ("failed", delivery.MAX_ATTEMPTS)


def test_a_refused_address_fails_at_once(notice, smtp):
    smtp.refusal = "550 No such mailbox"
    assert sweep(notice) == "failed"
    assert "No such mailbox" in notice.error


def test_a_dead_workers_lease_runs_out(now, notice, smtp, monkeypatch):
    def die(notice):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(mail, "send", die)
        sweep(notice)
    assert sweep(notice) == "pending"
    now.shift(delivery.LEASE)
    assert (sweep(notice), len(smtp.messages)) == ("sent", 1)


def test_old_notices_are_dropped(now, notice):
    sweep(notice)
    now.shift(delivery.KEPT_FOR + delivery.LEASE)
    delivery.sweep(delivery.deliver)
    assert not Notice.objects.exists()
