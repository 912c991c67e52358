from webapi.limits.rates import Quota

STREAMS = Quota("streams", 20, "streams")
STREAMS_IN_ALL = Quota("streams_by_address", 2000, "streams")
