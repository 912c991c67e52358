"""The outbox, against a real SMTP server."""

import pytest
from django.utils import timezone

from accounts.models import User
from accounts.notifications import delivery, outbox, routing
from accounts.notifications.channels.email import Email
from accounts.notifications.models import Delivery, Notice
from tests.support.threads import together

pytestmark = pytest.mark.django_db


@pytest.fixture
def mail(now, smtp, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    user = User.objects.create_user("zoë", verified_email="zoe@example.com")
    fields = {"kind": "reminder", "subject": "Hello\r\nBcc: x", "text": "<b>Zoë</b> & co"}
    outbox.post([Notice(user=user, key="k", created_at=timezone.now(), **fields)])
    routing.route_batch()
    return Delivery.objects.get()


def sweep(mail):
    delivery.sweep(delivery.drain)
    mail.refresh_from_db()
    return mail.status


def test_a_notice_goes_out_once(now, mail, smtp):
    assert sweep(mail) == "sent"
    now.shift(delivery.LEASE * 2)
    sweep(mail)
    [message] = smtp.messages
    assert (message["To"], message["Subject"]) == ("zoe@example.com", "Hello Bcc: x")
    assert "<b>Zoë</b> & co" in message.get_body("plain").get_content()
    assert "&lt;b&gt;Zoë&lt;/b&gt; &amp; co" in message.get_body("html").get_content()
    assert str(Notice.objects.get().public_id) in message["Message-ID"]


@pytest.mark.django_db(transaction=True)
def test_parallel_workers_send_it_once(mail, smtp):
    together(*[lambda: delivery.drain("email")] * 5)
    assert len(smtp.messages) == 1


def test_a_notice_withdrawn_after_routing_stays_in(mail, smtp):
    outbox.withdraw(["k"])
    assert (sweep(mail), smtp.messages) == ("dropped", [])


def test_a_user_with_no_address_gets_nothing(mail, smtp):
    User.objects.update(verified_email="")
    assert (sweep(mail), smtp.messages) == ("dropped", [])


def test_a_passing_failure_is_tried_again_later(now, mail, smtp):
    smtp.refusal = "451 Try later"
    assert (sweep(mail), mail.attempts) == ("pending", 1)
    smtp.refusal = None
    assert sweep(mail) == "pending"
    now.shift(delivery.FIRST_RETRY)
    assert (sweep(mail), mail.reason) == ("sent", "")


def test_trying_ends(now, mail, smtp):
    smtp.refusal = "451 Try later"
    while sweep(mail) == "pending":
        now.move_to(mail.due_at)
    assert (mail.status, mail.attempts) == ("failed", delivery.MAX_ATTEMPTS)


def test_a_refused_address_fails_at_once(mail, smtp):
    smtp.refusal = "550 No such mailbox"
    assert sweep(mail) == "failed"
    assert "No such mailbox" in mail.reason


def test_a_dead_workers_lease_runs_out(now, mail, smtp, monkeypatch):
    def die(self, mail):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(Email, "send", die)
        sweep(mail)
    assert sweep(mail) == "pending"
    now.shift(delivery.LEASE)
    assert (sweep(mail), len(smtp.messages)) == ("sent", 1)


def test_old_notices_are_dropped(now, mail):
    sweep(mail)
    now.shift(delivery.KEPT_FOR + delivery.LEASE)
    delivery.sweep(delivery.drain)
    assert (Notice.objects.count(), Delivery.objects.count()) == (0, 0)


def test_one_click_unsubscribes(mail, smtp, client):
    sweep(mail)
    [message] = smtp.messages
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = message["List-Unsubscribe"].strip("<> ")
    assert link in message.get_body("plain").get_content()
    client.handler.enforce_csrf_checks = True
    assert "Unsubscribe" in client.get(link).text
    assert client.post(link + "x").status_code == 404
    assert User.objects.get().preferences == {}
    assert client.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    Delivery.objects.update(status="pending", due_at=timezone.now())
    assert (sweep(mail), len(smtp.messages)) == ("dropped", 1)
