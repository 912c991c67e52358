"""The outbox, against a real SMTP server."""

import re
import smtplib
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor

import pytest
import trustme
from aiosmtpd.smtp import AuthResult
from django.core.management import call_command
from django.db import connections
from django.utils import timezone

from accounts.models import User
from accounts.notifications import channels, delivery, outbox, routing, unsubscribe
from accounts.notifications.channels.email import Email
from accounts.notifications.models import Delivery, Notice
from accounts.sending import lane, leases
from config.env import mail as mail_settings
from config.env.environment import Environment
from harness.processes import wait_until
from harness.servers import Smtp
from tests.support.notices import reminder
from tests.support.sending import drain, send_all
from tests.support.threads import together

pytestmark = pytest.mark.django_db


@pytest.fixture
def configure(settings, monkeypatch, tmp_path):
    def configure(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        for name, value in mail_settings.settings(
            Environment(tmp_path / "none"), name="Turnpost"
        ).items():
            setattr(settings, name, value)

    return configure


@pytest.fixture
def mail(now, smtp, configure):
    configure(EMAIL_URL=smtp.url)
    user = User.objects.create_user("zoë", verified_email="zoe@example.com")
    outbox.post([reminder(user, game="<b>Zoë</b> & co\r\nBcc: x", key="k")])
    routing.route_batch()
    return Delivery.objects.get()


def sweep(mail):
    send_all()
    mail.refresh_from_db()
    return mail.status


def test_a_notice_goes_out_once(now, mail, smtp):
    assert sweep(mail) == "sent"
    now.shift(leases.LEASE * 2)
    sweep(mail)
    [message] = smtp.messages
    assert (message["To"], message["Subject"][-11:]) == ("zoe@example.com", "& co Bcc: x")
    assert "<b>Zoë</b> & co" in message.get_body("plain").get_content()
    assert "&lt;b&gt;Zoë&lt;/b&gt; &amp; co" in message.get_body("html").get_content()
    assert str(Notice.objects.get().public_id) in message["Message-ID"]


@pytest.mark.django_db(transaction=True)
def test_parallel_workers_send_it_once(mail, smtp):
    together(*[lambda: drain(Email())] * 5)
    assert len(smtp.messages) == 1


def test_a_notice_withdrawn_after_routing_stays_in(mail, smtp):
    outbox.withdraw(mail.notice.user, "k")
    assert (sweep(mail), smtp.messages) == ("dropped", [])


def test_a_user_with_no_address_gets_nothing(mail, smtp):
    User.objects.update(verified_email="")
    assert (sweep(mail), smtp.messages) == ("dropped", [])


def test_a_passing_failure_is_tried_again_later(now, mail, smtp):
    smtp.refusal = "451 Try later"
    assert (sweep(mail), mail.attempts) == ("pending", 1)
    smtp.refusal = None
    assert sweep(mail) == "pending"
    now.shift(30)
    assert (sweep(mail), mail.reason) == ("sent", "")


def test_trying_ends(now, mail, smtp):
    smtp.refusal = "451 Try later"
    while sweep(mail) == "pending":
        now.move_to(mail.due_at)
    assert (mail.status, mail.attempts) == ("failed", 10)


@pytest.mark.parametrize(
    ("command", "answer", "status"),
    [
        ("RCPT", "550 No such mailbox", "failed"),
        ("RCPT", "550 <author@relay.example> is unknown", "failed"),
        ("RCPT", "550 5.1.1 User unknown in relay recipient table", "failed"),
        ("RCPT", "554 5.1.2 No such domain", "failed"),
        ("RCPT", "501 Bad address", "failed"),
        ("DATA", "550 Rejected", "failed"),
        ("DATA", "550 5.7.1 This looks like spam", "failed"),
        ("DATA", "552 Too large", "failed"),
        ("DATA", "554 5.6.0 Malformed", "failed"),
        ("DATA", "451 Try later", "pending"),
        ("DATA", "554 Relay denied", "pending"),
        ("DATA", "550 The From address is not a verified sender", "pending"),
        ("MAIL", "550 Not from you", "pending"),
        ("RCPT", "554 Relay denied", "pending"),
        ("RCPT", "550 relay not permitted", "pending"),
        ("RCPT", "550 5.7.1 Client host rejected", "pending"),
        ("RCPT", "553 5.1.8 Domain does not exist", "pending"),
        ("RCPT", "550 5.1.0 Sender address rejected", "pending"),
        ("RCPT", "530 Must issue STARTTLS first", "pending"),
        ("RCPT", "550 Authentication required", "pending"),
    ],
)
def test_a_refusal_is_final_unless_the_operator_can_mend_it(mail, smtp, command, answer, status):
    smtp.refusals[command] = answer
    assert sweep(mail) == status
    assert answer[4:] in mail.error


def test_an_answer_with_a_nul_is_recorded(mail, smtp):
    smtp.refusal = "550 No such\0 user"
    assert (sweep(mail), mail.error[-12:]) == ("failed", "No such user")


def test_a_slow_server_has_as_long_as_rfc_5321_gives_it(mail, smtp, monkeypatch):
    """The socket's time-outs run 200 times as fast, so this server takes 320 seconds."""
    settimeout = socket.socket.settimeout
    monkeypatch.setattr(socket.socket, "settimeout", lambda s, t: settimeout(s, t and t / 200))
    smtp.delays["DATA"] = 1.6
    assert (sweep(mail), len(smtp.messages)) == ("sent", 1)


@pytest.mark.django_db(transaction=True)
def test_a_send_that_outlasts_its_lease_is_not_repeated(now, mail, smtp, monkeypatch):
    def send():
        drain(Email())
        connections.close_all()

    def is_leased():
        return Delivery.objects.get().due_at > timezone.now()

    monkeypatch.setattr(lane, "RENEW_SECONDS", 0.02)
    smtp.delays["DATA"] = 1
    with ThreadPoolExecutor() as pool:
        pool.submit(send)
        wait_until(lambda: smtp.messages)
        now.shift(leases.LEASE * 2)
        wait_until(is_leased)
        send_all()
    assert (sweep(mail), mail.attempts, len(smtp.messages)) == ("sent", 1, 1)


@pytest.mark.parametrize("answer", ["421 Going down", "221 " + "x" * 9000], ids=["error", "long"])
def test_trouble_at_quit_does_not_undo_a_send(mail, smtp, answer):
    smtp.refusals["QUIT"] = answer
    assert (sweep(mail), len(smtp.messages)) == ("sent", 1)


@pytest.mark.parametrize(
    ("address", "sent_as"),
    [
        ("alı@example.com", "alı@example.com"),
        (f"{'ı' * 30}@bücher.example", f"{'ı' * 30}@xn--bcher-kva.example"),
        ("a@straße.example", "a@xn--strae-oqa.example"),
        ("a@Σοφός.example", "a@xn--0xagbn4a.example"),
    ],
)
def test_an_address_goes_out_as_it_is(mail, smtp, configure, address, sent_as):
    User.objects.update(verified_email=address)
    configure(EMAIL_FROM=f"Zoë <{address}>")
    assert sweep(mail) == "sent"
    [envelope] = smtp.envelopes
    assert (envelope.mail_from, envelope.rcpt_tos) == (sent_as, [sent_as])
    assert ("SMTPUTF8" in envelope.mail_options) == (not sent_as.isascii())
    text = envelope.content.decode()
    assert f"\r\nTo: {sent_as}\r\n" in text
    assert re.search(f"\r\nFrom: [^\r]+ <{sent_as}>\r\n", text)
    assert smtp.messages[0]["Message-ID"].endswith(f"@{sent_as.rpartition('@')[2]}>")


def test_djangos_own_mail_still_works(mail, smtp):
    call_command("sendtestemail", "a@example.com", "b@example.com")
    assert [message["To"] for message in smtp.messages] == ["a@example.com, b@example.com"]


def test_a_quoted_name_stays_quoted(mail, smtp):
    User.objects.update(verified_email='"a@b"@example.com')
    assert (sweep(mail), smtp.envelopes[0].rcpt_tos) == ("sent", ['"a@b"@example.com'])


@pytest.mark.parametrize(
    ("sender", "recipient", "status", "words"),
    [
        ("a@example.com", "alı@example.com", "failed", "SMTPUTF8"),
        ("alı@example.com", "a@example.com", "pending", "EMAIL_FROM"),
        ("a@example.com", "a@a\u2028b.example", "failed", "not a valid domain"),
        ("a@straße.example", "a@straße.example", "sent", ""),
    ],
)
def test_a_server_without_smtputf8(mail, configure, sender, recipient, status, words):
    User.objects.update(verified_email=recipient)
    with Smtp(enable_SMTPUTF8=False) as smtp:
        configure(EMAIL_URL=smtp.url, EMAIL_FROM=sender)
        assert (sweep(mail), len(smtp.messages)) == (status, status == "sent")
    assert words in mail.error


def test_long_headers_stay_on_their_first_line(mail, smtp, settings, configure):
    domain = f"{'long-' * 12}a.{'name-' * 12}b.example"
    settings.TURNPOST_LINK_URL = f"https://{domain}"
    configure(EMAIL_FROM=f"games@{domain}")
    sweep(mail)
    lines = smtp.envelopes[0].content.decode().split("\r\n")
    assert f"List-Unsubscribe: <{unsubscribe.link(mail.notice.user)}>" in lines
    assert f"Message-ID: <{mail.notice.public_id}@{domain}>" in lines
    assert f"From: games@{domain}" in lines


@pytest.fixture(scope="module")
def secure():
    """A server of each kind. They take a password in clear too, and note how each one came."""
    authority, context, logins = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    authority.issue_cert("127.0.0.1").configure_cert(context)

    def log_in(server, session, envelope, mechanism, login):
        logins.append((login.password, bool(server.transport.get_extra_info("ssl_object"))))
        return AuthResult(success=login.password == b"p/w", handled=False)

    options = {"authenticator": log_in, "auth_require_tls": False}
    with (
        Smtp(tls_context=context, **options) as starttls,
        Smtp(ssl_context=context, **options) as implicit,
        Smtp(**options) as plain,
        authority.cert_pem.tempfile() as certificate,
    ):
        ports = {"starttls": starttls.port, "implicit": implicit.port, "plain": plain.port}
        yield ports, logins, certificate


@pytest.fixture
def send_by(mail, secure, configure, monkeypatch):
    ports, logins, certificate = secure
    monkeypatch.setenv("SSL_CERT_FILE", certificate)
    logins.clear()

    def send_by(url):
        configure(EMAIL_URL=url.format(at="ada:p%2Fw@127.0.0.1", **ports))
        return sweep(mail), logins

    return send_by


@pytest.mark.parametrize(
    "url",
    [
        "smtp://{at}:{starttls}",
        "smtp://{at}:{starttls}?tls=True",
        "smtp://{at}:{implicit}/?SSL=yes&tls=False",
        "smtps://{at}:{starttls}",
        "smtp+tls://{at}:{starttls}?tls=false",
        "smtp+ssl://{at}:{implicit}",
    ],
)
def test_the_password_goes_over_tls(send_by, url):
    assert send_by(url) == ("sent", [(b"p/w", True)])


@pytest.mark.parametrize("options", ["", "?tls=True"])
def test_the_password_is_kept_from_a_server_without_tls(send_by, options):
    assert send_by("smtp://{at}:{plain}" + options) == ("pending", [])


@pytest.mark.parametrize("url", ["smtp://{at}:{starttls}?tls=1", "smtp://{at}:{implicit}?ssl=1"])
def test_the_password_is_kept_from_an_unknown_certificate(send_by, mail, monkeypatch, url):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert send_by(url) == ("pending", [])
    assert "CERTIFICATE_VERIFY_FAILED" in mail.error


def test_a_wrong_password_is_tried_again(send_by, mail):
    assert send_by("smtp+tls://ada:wrong@127.0.0.1:{starttls}")[0] == "pending"
    assert "535" in mail.error


def test_a_connection_is_used_again_unless_the_server_has_let_it_go(mail, smtp, monkeypatch):
    sender, user, connect, links = Email(), mail.notice.user, smtplib.SMTP.connect, []
    monkeypatch.setattr(smtplib.SMTP, "connect", lambda *a: links.append(a[0]) or connect(*a))

    def send(count):
        outbox.post([reminder(user) for _ in range(count)])
        routing.route_batch()
        (each := lane.Lane(sender)).wake()
        each.drain()
        return len(smtp.messages), len(links)

    assert send(2) == (3, 1)
    links[0].sock.shutdown(socket.SHUT_RDWR)
    assert send(2) == (5, 2)
    sender.hang_up()
    assert not Delivery.objects.exclude(error="").exists()


def test_a_server_that_never_speaks_is_given_up_soon(mail, configure, monkeypatch):
    monkeypatch.setattr("accounts.notifications.channels.smtp.GREETING_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        configure(EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        assert (sweep(mail), mail.error) == ("pending", "The server did not answer in time.")


def test_a_dead_workers_lease_runs_out(now, mail, smtp):
    assert list(leases.take(channels.get("email"), busy_for=[]).owners) == [mail.id]
    assert sweep(mail) == "pending"
    now.shift(leases.LEASE)
    assert (sweep(mail), len(smtp.messages)) == ("sent", 1)


def test_old_notices_are_dropped(now, mail):
    sweep(mail)
    now.shift(delivery.KEPT_FOR + leases.LEASE)
    send_all()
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


FORM = "List-Unsubscribe=One-Click"
PARTS = '--B\r\nContent-Disposition: form-data; name="List-Unsubscribe"\r\n\r\nOne-Click\r\n--B--'


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        ("multipart/form-data;boundary=B", PARTS),
        ('Multipart/Form-Data; charset=utf-8; boundary="B"', PARTS),
        ("multipart/form-data", PARTS),
        ("application/x-www-form-urlencoded; charset=us-ascii", FORM),
        ("application/x-www-form-urlencoded;charset=ISO-8859-1", FORM),
        ("application/x-www-form-urlencoded; charset=utf8", FORM),
        ("text/plain; charset=unheard-of", FORM),
    ],
    ids=lambda value: value[:60],
)
def test_one_click_takes_any_body(client, content_type, body):
    link = unsubscribe.link(User.objects.create_user("ada"))
    assert client.generic("POST", link, body, content_type).status_code == 200
    assert User.objects.get().preferences["email"] is False
