"""Why a call to another server failed, in words for staff."""

import smtplib
import socket
import ssl

import httpx2


def in_words(error: BaseException) -> str:
    match error:
        case httpx2.TimeoutException() | TimeoutError():
            return "The server did not answer in time."
        case httpx2.TransportError() if isinstance(cause := _first_cause(error), OSError):
            return in_words(cause)
        case smtplib.SMTPServerDisconnected() if isinstance(error.__context__, TimeoutError):
            return in_words(error.__context__)
        case ConnectionRefusedError():
            return "The server refused the connection. It may be down."
        case socket.gaierror():
            return "The server's name was not found."
        case ssl.SSLError():
            return f"The secure connection failed: {error.reason}."
        case smtplib.SMTPAuthenticationError():
            return f"The server refused our user name or password, with {error.smtp_code}."
        case smtplib.SMTPResponseException():
            return f"The server answered with {error.smtp_code}."
        case smtplib.SMTPServerDisconnected() | ConnectionError():
            return "The server closed the connection."
    # It may quote the other server, and PostgreSQL stores no NUL.
    return str(error).replace("\0", "") or type(error).__name__


def _first_cause(error: BaseException) -> BaseException:
    cause = error.__cause__ or error.__context__
    return _first_cause(cause) if cause else error
