from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from webapi.problems import LengthRequired, Problem, TooLarge

MAX_BODY_BYTES = 64 * 1024

Handler = Callable[[HttpRequest], HttpResponse]


def is_api(request: HttpRequest) -> bool:
    return f"{request.path_info}/".startswith("/api/")


def api_conventions(get_response: Handler) -> Handler:
    """Under `/api/`: a trailing slash is optional, bodies are bounded and answers are private."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_api(request):
            return get_response(request)
        request.path_info = request.path_info.removesuffix("/")
        # No route takes these, and Django would answer them with an empty 412.
        for header in ("HTTP_IF_MATCH", "HTTP_IF_UNMODIFIED_SINCE"):
            request.META.pop(header, None)
        problem = _unreadable_body(request)
        response = problem.response() if problem else get_response(request)
        response["Cache-Control"], response["Vary"] = "private, no-cache", "Authorization"
        return response

    return middleware


class _PagesOnly:
    """The API uses no cookies, so it need not pay for them."""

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
    if int(length) > MAX_BODY_BYTES:
        return TooLarge(f"The body has {length} bytes, and the limit is {MAX_BODY_BYTES}.")
    return None
