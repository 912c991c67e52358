"""The limits on signing in. The API, the plain pages and the admin share them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_noop as noop

from accounts.names.matching import match_key
from webapi.limits.rates import DAY, HOUR, MINUTE, Limit, Quota

SIGN_UPS = Limit("sign_ups", 300, noop("new accounts from this network"), HOUR)
FAILED_LOGINS = Limit("logins", 20, noop("failed logins for this account"), 15 * MINUTE)
FAILED_LOGINS_ANYWHERE = Limit(
    "logins_by_account", 100, noop("failed logins for this account"), 15 * MINUTE
)
FAILED_LOGINS_IN_ALL = Limit(
    "logins_by_address", 300, noop("failed logins from this network"), 15 * MINUTE
)
WRONG_PASSWORDS = Limit("password_checks", 20, noop("wrong passwords"), 15 * MINUTE)
MAILS = Limit("mails", 10, noop("e-mails for this account"), HOUR)
MAILS_IN_ALL = Limit("mails_by_address", 300, noop("e-mails asked for from this network"), HOUR)
MAILS_TO_RECIPIENT = Limit("mails_to_recipient", 40, noop("e-mails to this address"), HOUR)
RESETS = Limit("resets", 5, noop("password resets for this address"), HOUR)
NAME_DRAWS = Limit("name_draws", 50, noop("generated names"), DAY)
WRONG_TRANSFER_CODES = Limit("transfer_codes", 20, noop("wrong transfer codes"), 15 * MINUTE)
RENAMES = Quota("renames", 2, "changes of name")


@contextmanager
def logging_in(name: str, *, network: str, failure: type[Exception]) -> Iterator[None]:
    """Count a failed login by network, by account, and by the two together.

    One network runs out long before the account does, so one stranger cannot stop sign-ins.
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
    """Count a mail. Both limits are by network, so no stranger can use up an address's mail."""
    with (
        MAILS_IN_ALL.spending(by=network),
        MAILS_TO_RECIPIENT.spending(by=(network, match_key(recipient))),
    ):
        yield
