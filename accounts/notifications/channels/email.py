import smtplib
from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string

from accounts.notifications import deep_links, letters, unsubscribe
from accounts.notifications.channels.base import Needless, Undeliverable
from accounts.notifications.models import Delivery, Notice


class Email:
    def send(self, delivery: Delivery) -> None:
        notice = delivery.notice
        message = _letter(notice) if notice.address else _about_a_match(notice)
        domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
        message.extra_headers |= {
            # The same id on every try lets a mailbox drop a duplicate.
            "Message-ID": f"<{notice.public_id}@{domain}>",
            "Auto-Submitted": "auto-generated",
        }
        try:
            message.send()
        except smtplib.SMTPRecipientsRefused as error:
            if all(code >= 500 for code, _ in error.recipients.values()):
                raise Undeliverable(error) from error
            raise


def _letter(notice: Notice) -> EmailMultiAlternatives:
    if letter := letters.compose(notice):
        return _message("letter", {"letter": letter}, letter.subject, to=notice.address)
    raise Needless


def _about_a_match(notice: Notice) -> EmailMultiAlternatives:
    link = unsubscribe.link(notice.user)
    context: dict[str, object] = {
        "notice": notice,
        "url": deep_links.to_match(notice.match),
        "unsubscribe_url": link,
    }
    message = _message("mail", context, notice.subject, to=notice.user.verified_email)
    message.extra_headers |= {
        "List-Unsubscribe": f"<{link}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return message


def _message(
    template: str, context: dict[str, object], subject: str, *, to: str
) -> EmailMultiAlternatives:
    text, html = (
        render_to_string(f"notifications/{template}.{kind}", context) for kind in ("txt", "html")
    )
    message = EmailMultiAlternatives(" ".join(subject.split()), text, to=[to])
    message.attach_alternative(html, "text/html")
    return message
