from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from webapi.http.middleware import compress_if_accepted
from webapi.i18n import languages

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)


@require_safe
def play(request: HttpRequest) -> HttpResponse:
    with languages.override(languages.ENGLISH):  # The client translates it into its own choice.
        response = render(request, "client/play.html", {"tables": settings.TURNPOST_CLIENT_TABLES})
    response["Content-Security-Policy"] = POLICY
    return response


@require_safe
@vary_on_headers("Accept-Encoding")
@cache_control(no_cache=True)
def texts(request: HttpRequest) -> HttpResponse:
    """Serve the server's catalogues to the client, so an operator's own language reaches it too."""
    catalog = {"language": languages.current(), "texts": languages.translations()}
    return compress_if_accepted(request, JsonResponse(catalog))
