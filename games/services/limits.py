"""The rate limits and quotas on matches."""

from webapi.limits import HOUR, MINUTE, Limit, Quota

WRONG_CODES = Limit("join_codes", "wrong join codes", 15 * MINUTE)
WRONG_CODES_IN_ALL = Limit(
    "join_codes_by_address", "wrong join codes from this network", 15 * MINUTE
)
INVITATIONS = Limit("invitations", "invitations", HOUR)
LIVE_MATCHES = Quota("live_matches", "matches open or under way")
PENDING_INVITATIONS = Quota("pending_invitations", "invitations waiting for an answer")
