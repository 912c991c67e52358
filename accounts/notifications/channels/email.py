"""Notices by mail."""

from email.utils import parseaddr
from functools import partial
from queue import Empty, LifoQueue
from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import RFC5322_EMAIL_LINE_LENGTH_LIMIT
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.notifications import deep_links, kinds, unsubscribe
from accounts.notifications.channels import EMAIL
from accounts.notifications.channels.base import NO_ADDRESS, UNTRUE, Channel
from accounts.notifications.kinds import Wording
from accounts.notifications.letters import Letter
from accounts.notifications.mail_addresses import with_ascii_domain
from accounts.notifications.models import Delivery, Notice
from accounts.sending import loop
from accounts.sending.outcomes import Needless, Undeliverable
from accounts.sending.sender import Send


class Email(Channel):
    name = medium = EMAIL
    in_flight = 4  # Mail servers allow a client few connections.

    def __init__(self) -> None:
        self._idle = LifoQueue[BaseEmailBackend]()

    def write(self, delivery: Delivery, words: Wording) -> Send:
        if not settings.TURNPOST_SENDS_MAIL:
            raise Needless("This server sends no mail.")
        notice, content = delivery.notice, kinds.content(delivery.notice)
        if not isinstance(content, Letter):
            message = _to_a_player(notice, words)
        elif email := content.compose(notice, words):
            message = _message("account_email", {"email": email}, email.subject, to=notice.address)
        else:
            raise Needless(UNTRUE)
        domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
        message.extra_headers |= {
            # The same id on every try lets a mailbox drop a duplicate.
            "Message-ID": f"<{notice.public_id}@{domain}>",
            "Auto-Submitted": "auto-generated",
        }
        return partial(loop.on_a_thread, partial(self._send, message))

    def hang_up(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()

    def _send(self, message: EmailMultiAlternatives) -> None:
        try:
            server = self._idle.get_nowait()
        except Empty:
            server = get_connection()
        try:
            server.open()
            server.send_messages([message])
        finally:
            self._idle.put(server)


class Message(EmailMultiAlternatives):
    def message(self) -> Any:  # type: ignore[override]  # The stubs are of Django 6.
        # Django would encode these as words, which an address may not be. They go as UTF-8.
        addresses = {"From": self.from_email, "To": self.to[0]}
        raw = {name: text for name, text in addresses.items() if not parseaddr(text)[1].isascii()}
        self.extra_headers |= dict.fromkeys(raw, "")
        message = super().message()
        for name, text in raw.items():
            message.replace_header(name, text.encode().decode("ascii", "surrogateescape"))
        # At 78 columns, a long URL is folded onto a line of its own, which breaks DKIM signers.
        message.policy = message.policy.clone(max_line_length=RFC5322_EMAIL_LINE_LENGTH_LIMIT)
        return message


def _to_a_player(notice: Notice, words: Wording) -> Message:
    if not notice.user.verified_email:
        raise Needless(NO_ADDRESS)
    link = unsubscribe.link(notice.user)
    context: dict[str, object] = {
        "notice": notice,
        "greeting": _("Hello {name},").format(name=notice.user.username),
        "body": words.body,
        "url": deep_links.to_match(notice.match)
        or deep_links.to_page(kinds.content(notice).leads_to()),
        "unsubscribe_url": link,
    }
    message = _message("mail", context, words.subject, to=notice.user.verified_email)
    message.extra_headers |= {
        "List-Unsubscribe": f"<{link}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return message


def _message(template: str, context: dict[str, object], subject: str, *, to: str) -> Message:
    try:
        to = with_ascii_domain(to)
    except ValueError as error:
        raise Undeliverable(f"In the recipient's address, {error}.") from None
    text, html = (
        render_to_string(f"notifications/{template}.{kind}", context) for kind in ("txt", "html")
    )
    message = Message(" ".join(subject.split()), text, to=[to])
    if support := settings.TURNPOST_OPERATOR.support_email:
        message.reply_to = [support]
    message.attach_alternative(html, "text/html")
    return message
