from django.utils.translation import gettext_noop as noop

from webapi.limits.rates import DAY, MINUTE, Limit, Quota

WRONG_FRIEND_CODES = Limit("friend_codes", 20, noop("wrong friend codes"), 15 * MINUTE)
WRONG_FRIEND_CODES_IN_ALL = Limit(
    "friend_codes_by_address", 300, noop("wrong friend codes from this network"), 15 * MINUTE
)
FRIEND_REQUESTS = Limit("friend_requests", 50, noop("requests to this player"), DAY)
FRIENDS = Quota("friends", 1000, noop("friends"))
BLOCKS = Quota("blocks", 1000, noop("people blocked"))
