from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control, patch_vary_headers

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
        patch_cache_control(response, private=True, no_cache=True)
        patch_vary_headers(response, ["Authorization"])
        return response

    return middleware


def _unreadable_body(request: HttpRequest) -> Problem | None:
    length = str(request.META.get("CONTENT_LENGTH") or 0)
    # Behind a plain WSGI server, Django would read a chunked body as an empty one.
    if "HTTP_TRANSFER_ENCODING" in request.META or not length.isdecimal():
        return LengthRequired("Send the body whole, with a Content-Length, rather than in chunks.")
    if int(length) > MAX_BODY_BYTES:
        return TooLarge(f"The body has {length} bytes, and the limit is {MAX_BODY_BYTES}.")
    return None
