from django.utils.translation import gettext_noop as noop

from webapi.limits.rates import DAY, MINUTE, Limit, Quota

WRONG_CODES = Limit("club_codes", 20, noop("wrong club codes"), 15 * MINUTE)
WRONG_CODES_IN_ALL = Limit(
    "club_codes_by_address", 300, noop("wrong club codes from this network"), 15 * MINUTE
)
NEW_CLUBS = Limit("new_clubs", 50, noop("new clubs"), DAY)
NEW_REQUESTS = Limit("club_joins", 50, noop("requests to join clubs"), DAY)
NEW_LEADERS = Limit("club_leaders", 20, noop("new leaders of this club"), DAY)
CLUBS = Quota("clubs", 20, noop("clubs"))
MEMBERS = Quota("club_members", 500, noop("members in a club"))
REQUESTS = Quota("club_requests", 500, "requests waiting for a club")
