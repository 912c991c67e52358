"""Sends one notice by e-mail."""

import smtplib
from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMessage

from accounts.notifications.models import Notice


class Undeliverable(Exception):
    """Trying again would not help."""


def send(notice: Notice) -> None:
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    message = EmailMessage(
        subject=notice.subject,
        body=notice.text,
        to=[notice.user.email],
        # The same id on every try lets a mailbox drop a duplicate.
        headers={"Message-ID": f"<{notice.id}@{domain}>", "Auto-Submitted": "auto-generated"},
    )
    try:
        message.send()
    except smtplib.SMTPRecipientsRefused as error:
        if all(code >= 500 for code, _ in error.recipients.values()):
            raise Undeliverable(error) from error
        raise
