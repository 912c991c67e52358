from django.utils.translation import gettext_noop as noop

from webapi.limits.rates import MINUTE, Limit, Quota

REQUESTS = Limit("requests", 3000, noop("requests with this token"), MINUTE, is_frequent=True)
DEVICES = Quota("devices", 50, "devices")
