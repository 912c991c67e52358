"""The rate limits and quotas on matches."""

from django.utils.translation import gettext_noop as noop

from webapi.limits.rates import HOUR, MINUTE, Limit, Quota

WRONG_CODES = Limit("join_codes", 20, noop("wrong join codes"), 15 * MINUTE)
WRONG_CODES_IN_ALL = Limit(
    "join_codes_by_address", 300, noop("wrong join codes from this network"), 15 * MINUTE
)
INVITATIONS = Limit("invitations", 200, noop("invitations"), HOUR)
LIVE_MATCHES = Quota("live_matches", 500, noop("matches open or under way"))
PENDING_INVITATIONS = Quota("pending_invitations", 100, noop("invitations waiting for an answer"))
PUBLIC_LOBBIES = Quota("public_lobbies", 10, noop("public lobbies"))
