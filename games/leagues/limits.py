from django.utils.translation import gettext_noop as noop

from webapi.limits.rates import DAY, Limit, Quota

NEW_LEAGUES = Limit("new_leagues", 20, noop("new leagues in this club"), DAY)
LEAGUES = Quota("leagues", 10, noop("leagues open or under way in a club"))
