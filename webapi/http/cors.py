from typing import Any

from corsheaders.middleware import CorsMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse


def add_headers(environ: dict[str, Any], response: HttpResponse) -> None:
    """Add CORS headers to an answer that passes through no middleware."""
    if settings.CORS_ALLOWED_ORIGINS:
        CorsMiddleware(lambda request: response).add_response_headers(
            WSGIRequest(environ), response
        )
