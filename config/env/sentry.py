"""Reads the address that errors are sent to."""


def checked_dsn(text: str) -> str:
    if not text:
        return ""
    try:
        from sentry_sdk.utils import Dsn
    except ImportError:
        raise ValueError("it needs the extra: pip install 'turnpost[sentry]'") from None
    try:
        Dsn(text)
    except ValueError:
        raise ValueError("expected https://key@host/project, as Sentry gives it") from None
    return text
