from django.utils.translation import gettext_noop as noop

from webapi.limits.rates import DAY, MINUTE, Limit, Quota

NICKNAMES = Limit("nicknames", 3, noop("changes of this nickname"), 30 * DAY)
WRONG_FAMILY_CODES = Limit("family_codes", 20, noop("wrong family codes"), 15 * MINUTE)
CHILDREN = Quota("children", 8, noop("children"))
GUARDIANS = Quota("guardians", 4, noop("guardians in a family"))
