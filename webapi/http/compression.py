from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware

from webapi.http import accepting

_gzip = GZipMiddleware(lambda request: HttpResponse()).process_response


def if_accepted(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Compress an answer for a client that accepts gzip. Django alone takes `gzip;q=0` as a yes."""
    if "gzip" in accepting.ranked(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        return _gzip(request, response)  # type: ignore[return-value]
    return response
