import smtplib
from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string

from accounts.notifications import unsubscribe
from accounts.notifications.channels.base import Undeliverable
from accounts.notifications.models import Delivery


class Email:
    def send(self, delivery: Delivery) -> None:
        notice = delivery.notice
        link = unsubscribe.link(notice.user)
        context = {"notice": notice, "unsubscribe_url": link}
        domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
        message = EmailMultiAlternatives(
            subject=" ".join(notice.subject.split()),
            body=render_to_string("notifications/mail.txt", context),
            to=[notice.user.email],
            headers={
                # The same id on every try lets a mailbox drop a duplicate.
                "Message-ID": f"<{notice.public_id}@{domain}>",
                "Auto-Submitted": "auto-generated",
                "List-Unsubscribe": f"<{link}>",
                "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            },
        )
        message.attach_alternative(
            render_to_string("notifications/mail.html", context), "text/html"
        )
        try:
            message.send()
        except smtplib.SMTPRecipientsRefused as error:
            if all(code >= 500 for code, _ in error.recipients.values()):
                raise Undeliverable(error) from error
            raise
