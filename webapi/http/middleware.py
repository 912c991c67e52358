"""Middleware for the reader's language, the API's conventions, gzip, CORS and pages' cookies."""

from collections.abc import Callable
from typing import Any

from corsheaders.middleware import CorsMiddleware
from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

from webapi.http import accepting, serving
from webapi.i18n import languages
from webapi.problems import LengthRequired, Problem, TooLarge

MAX_BODY_BYTES = 64 * 1024
PRIVATE = {
    "Cache-Control": "private, no-cache",
    "Vary": "Authorization, Accept-Encoding, Accept-Language",
}

Handler = Callable[[HttpRequest], HttpResponse]

_gzip = GZipMiddleware(lambda request: HttpResponse()).process_response


def is_api(request: HttpRequest) -> bool:
    return f"{request.path_info}/".startswith("/api/")


def in_readers_language(get_response: Handler) -> Handler:
    """Set the reader's language. Django's way trusts a cookie, and translates half of the admin."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_admin = request.path_info.startswith("/admin/")
        asked = "" if is_admin else request.META.get("HTTP_ACCEPT_LANGUAGE", "")
        with languages.override(languages.from_header(asked)):
            response = get_response(request)
            response["Content-Language"] = languages.current()
        if not is_api(request):
            patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware


def api_conventions(get_response: Handler) -> Handler:
    """Under `/api/`, make a trailing slash optional, bound bodies, and mark answers private.

    An answer is compressed if its operation allows that, and the client asks.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_api(request):
            return get_response(request)
        request.path_info = request.path_info.removesuffix("/")
        if request.method in ("GET", "HEAD"):
            # No read takes these, and Django would answer them with an empty 412.
            for header in ("HTTP_IF_MATCH", "HTTP_IF_UNMODIFIED_SINCE"):
                request.META.pop(header, None)
        problem = _unreadable_body(request)
        response = problem.response() if problem else get_response(request)
        for name, value in PRIVATE.items():
            response[name] = value
        found = request.resolver_match
        if found and serving.of(found.func, request.method).compress:
            return compress_if_accepted(request, response)
        return response

    return middleware


def compress_if_accepted(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Compress an answer for a client that accepts gzip. Django alone takes `gzip;q=0` as a yes."""
    if "gzip" in accepting.ranked(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        return _gzip(request, response)  # type: ignore[return-value]
    return response


def add_cors_headers(environ: dict[str, Any], response: HttpResponse) -> None:
    """Add CORS headers to an answer that passes through no middleware."""
    if settings.CORS_ALLOWED_ORIGINS:
        cors = CorsMiddleware(lambda request: response)
        cors.add_response_headers(WSGIRequest(environ), response)


class _PagesOnly:
    """Skips a middleware for the API, which uses no cookies and need not pay for them."""

    get_response: Any

    def __call__(self, request: HttpRequest) -> Any:
        if is_api(request):
            return self.get_response(request)
        return super().__call__(request)  # type: ignore[misc]


class Sessions(_PagesOnly, SessionMiddleware):
    pass


class Authentication(_PagesOnly, AuthenticationMiddleware):
    pass


class Messages(_PagesOnly, MessageMiddleware):
    pass


def _unreadable_body(request: HttpRequest) -> Problem | None:
    length = str(request.META.get("CONTENT_LENGTH") or 0)
    # Behind a plain WSGI server, Django would read a chunked body as an empty one.
    if "HTTP_TRANSFER_ENCODING" in request.META or not length.isdecimal():
        return LengthRequired("Send the body whole, with a Content-Length, rather than in chunks.")
    return too_large(int(length)) if int(length) > MAX_BODY_BYTES else None


def too_large(length: int) -> TooLarge:
    return TooLarge(f"The body has {length} bytes, and the limit is {MAX_BODY_BYTES}.")
