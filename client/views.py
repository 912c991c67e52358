from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)


@require_safe
def play(request: HttpRequest) -> HttpResponse:
    response = render(request, "client/play.html", {"tables": settings.TURNPOST_CLIENT_TABLES})
    response["Content-Security-Policy"] = POLICY
    return response
