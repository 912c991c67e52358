"""The rate limits on accounts. The API, the plain pages and the admin share them."""

from collections.abc import Iterator
from contextlib import contextmanager

from accounts.names import match_key
from webapi.limits import DAY, HOUR, MINUTE, Limit, Quota

REQUESTS = Limit("requests", "requests with this token", MINUTE, is_frequent=True)
SIGN_UPS = Limit("sign_ups", "new accounts from this network", HOUR)
FAILED_LOGINS = Limit("logins", "failed logins for this account", 15 * MINUTE)
FAILED_LOGINS_ANYWHERE = Limit("logins_by_account", "failed logins for this account", 15 * MINUTE)
FAILED_LOGINS_IN_ALL = Limit("logins_by_address", "failed logins from this network", 15 * MINUTE)
WRONG_PASSWORDS = Limit("password_checks", "wrong passwords", 15 * MINUTE)
MAILS = Limit("mails", "e-mails for this account", HOUR)
MAILS_IN_ALL = Limit("mails_by_address", "e-mails asked for from this network", HOUR)
MAILS_TO_RECIPIENT = Limit("mails_to_recipient", "e-mails to this address", HOUR)
RESETS = Limit("resets", "password resets for this address", HOUR)
REPORTS = Limit("reports", "reports", DAY)
EXPORTS = Limit("exports", "exports", HOUR)
BLOCKS = Quota("blocks", "people blocked")


@contextmanager
def logging_in(name: str, *, network: str, failure: type[Exception]) -> Iterator[None]:
    """One network runs out long before the account does, so one stranger cannot stop sign-ins.

    An account counts under the name as typed, or the count would link an address to a username.
    """
    with (
        FAILED_LOGINS_IN_ALL.counting(failure, by=network),
        FAILED_LOGINS.counting(failure, by=(network, match_key(name))),
        FAILED_LOGINS_ANYWHERE.counting(failure, by=match_key(name)),
    ):
        yield


@contextmanager
def mailing(recipient: str, *, network: str) -> Iterator[None]:
    """Both count by network, so a stranger cannot use up the mail of an address's real owner."""
    with (
        MAILS_IN_ALL.spending(by=network),
        MAILS_TO_RECIPIENT.spending(by=(network, match_key(recipient))),
    ):
        yield
