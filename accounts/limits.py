"""The rate limits on accounts. The API, the plain pages and the admin share them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_noop as noop

from accounts.names.matching import match_key
from webapi.limits.rates import DAY, HOUR, MINUTE, Limit, Quota

REQUESTS = Limit("requests", noop("requests with this token"), MINUTE, is_frequent=True)
SIGN_UPS = Limit("sign_ups", noop("new accounts from this network"), HOUR)
FAILED_LOGINS = Limit("logins", noop("failed logins for this account"), 15 * MINUTE)
FAILED_LOGINS_ANYWHERE = Limit(
    "logins_by_account", noop("failed logins for this account"), 15 * MINUTE
)
FAILED_LOGINS_IN_ALL = Limit(
    "logins_by_address", noop("failed logins from this network"), 15 * MINUTE
)
WRONG_PASSWORDS = Limit("password_checks", noop("wrong passwords"), 15 * MINUTE)
MAILS = Limit("mails", noop("e-mails for this account"), HOUR)
MAILS_IN_ALL = Limit("mails_by_address", noop("e-mails asked for from this network"), HOUR)
MAILS_TO_RECIPIENT = Limit("mails_to_recipient", noop("e-mails to this address"), HOUR)
RESETS = Limit("resets", noop("password resets for this address"), HOUR)
REPORTS = Limit("reports", noop("reports"), DAY)
EXPORTS = Limit("exports", noop("exports"), HOUR)
NAME_DRAWS = Limit("name_draws", noop("generated names"), DAY)
NICKNAMES = Limit("nicknames", noop("changes of this nickname"), 30 * DAY)
WRONG_FRIEND_CODES = Limit("friend_codes", noop("wrong friend codes"), 15 * MINUTE)
WRONG_FRIEND_CODES_IN_ALL = Limit(
    "friend_codes_by_address", noop("wrong friend codes from this network"), 15 * MINUTE
)
WRONG_TRANSFER_CODES = Limit("transfer_codes", noop("wrong transfer codes"), 15 * MINUTE)
WRONG_FAMILY_CODES = Limit("family_codes", noop("wrong family codes"), 15 * MINUTE)
FRIEND_REQUESTS = Limit("friend_requests", noop("requests to this player"), DAY)
CHILDREN = Quota("children", noop("children"))
GUARDIANS = Quota("guardians", noop("guardians in a family"))
FRIENDS = Quota("friends", noop("friends"))
DEVICES = Quota("devices", "devices")
BLOCKS = Quota("blocks", noop("people blocked"))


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
