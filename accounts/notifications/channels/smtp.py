"""Hands a mail to an SMTP server, and judges a refusal."""

import re
import smtplib
from collections.abc import Sequence
from contextlib import suppress
from email.utils import parseaddr

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

from accounts.sending.outcomes import Refused, Undeliverable

ACCEPT_SECONDS = 600
"""The wait for a server that has the whole mail (RFC 5321). Giving up sooner sends it twice."""
GREETING_SECONDS = 30
"""The wait for the server to be ready. Nothing is sent by then, so giving up is safe."""
BRIEF_SECONDS = 5

# Enhanced status codes, from RFC 3463.
_BAD_MAILBOX_OR_CONTENT = re.compile(r"5\.(1\.(1|2|3|6|10)|2\.1|6\.\d+)\b")
_BAD_SENDER_OR_ROUTE = re.compile(r"5\.(1\.[78]|4\.5)\b")
_POLICY = re.compile(r"5\.7\.\d")
# Many servers send no such code.
_ABOUT_OUR_SET_UP = re.compile(r"relay|rcpthosts|auth|sender|spf|dkim|dmarc", re.IGNORECASE)


class EmailBackend(smtp.EmailBackend):
    """Sends by SMTP. Unlike Django's, it keeps non-ASCII addresses, and times each step apart."""

    def open(self) -> bool | None:
        """Connect, unless the connection that was kept from the last mail still works."""
        if self.connection and not _is_ready(self.connection):
            self._drop()
        if self.connection:
            return False
        usual, self.timeout = self.timeout, GREETING_SECONDS
        try:
            return super().open()
        except OSError:
            self._drop()  # Or a refused login would leave it open, and not signed in.
            raise
        finally:
            self.timeout = usual

    def close(self) -> None:
        # Nothing that happens at QUIT changes whether a mail was taken.
        with suppress(OSError):
            if self.connection and self.connection.sock:
                self.connection.sock.settimeout(BRIEF_SECONDS)
            super().close()

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        is_own = not self.connection and self.open()
        if not self.connection:
            return 0
        try:
            for message in email_messages:
                _transfer(self.connection, message, timeout=self.timeout)
        except (OSError, Refused, Undeliverable) as error:
            if isinstance(error, OSError):
                self._drop()  # A late answer would be taken for the next mail's.
            if not self.fail_silently:
                raise
            return 0
        finally:
            if is_own:
                self.close()
        return len(email_messages)

    def _drop(self) -> None:
        if self.connection:
            self.connection.close()
            self.connection = None


def _is_ready(server: smtplib.SMTP) -> bool:
    with suppress(OSError):
        if server.sock:
            server.sock.settimeout(BRIEF_SECONDS)
            return server.rset()[0] == 250
    return False


def _transfer(server: smtplib.SMTP, message: EmailMessage, *, timeout: float | None) -> None:
    assert server.sock
    server.sock.settimeout(timeout)
    sender, recipients = parseaddr(message.from_email)[1], message.recipients()
    content = message.message().as_bytes(linesep="\r\n")  # type: ignore[call-arg]
    server.ehlo_or_helo_if_needed()
    options = ["BODY=8BITMIME"] if server.has_extn("8bitmime") and not content.isascii() else []
    if not "".join([sender, *recipients]).isascii():
        if not server.has_extn("smtputf8"):
            lack = "is not ASCII, and the mail server does not offer SMTPUTF8."
            if "".join(recipients).isascii():
                raise Refused(f"The address in EMAIL_FROM {lack}")
            raise Undeliverable(f"The recipient's address {lack}")
        options.append("SMTPUTF8")
    _check("MAIL", *server.mail(sender, options))
    for recipient in recipients:
        _check("RCPT", *server.rcpt(recipient))
    server.sock.settimeout(ACCEPT_SECONDS)
    try:
        _check("DATA", *server.data(content))
    except smtplib.SMTPDataError as error:
        _check("DATA", error.smtp_code, error.smtp_error)
        raise


def _check(command: str, code: int, answer: bytes | str) -> None:
    if code // 100 == 2:
        return
    text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
    failure = Undeliverable if _is_final(command, code, text) else Refused
    raise failure(f"The mail server answered {command} with {code} {text}")


def _is_final(command: str, code: int, text: str) -> bool:
    """Say whether the fault is in this recipient or this mail. In doubt, it is tried again."""
    if code < 500 or command == "MAIL":
        return False
    if _BAD_MAILBOX_OR_CONTENT.match(text):
        return True
    words = " ".join(word for word in text.split() if "@" not in word)
    if _BAD_SENDER_OR_ROUTE.match(text) or _ABOUT_OUR_SET_UP.search(words):
        return False
    if command == "RCPT" and _POLICY.match(text):
        return False
    return code in (501, 550, 551, 552, 553, 556)
