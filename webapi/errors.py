"""Turns whatever goes wrong under `/api/` into a problem document, and elsewhere into a page."""

import sys
from typing import Any

from django.contrib import admin
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views import defaults
from rest_framework import exceptions

from webapi import database, problems
from webapi.http.middleware import is_api
from webapi.routing.validation import field_errors


def exception_handler(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    """Answer a view's error for DRF. With `None`, Django logs it and calls `server_error`."""
    request = context["request"]
    match error:
        case problems.Problem():
            problem = error
        case exceptions.ValidationError():
            problem = problems.Invalid(field_errors(error))
        case exceptions.NotAuthenticated():
            problem = problems.Unauthenticated("Send a token, as `Authorization: Bearer <token>`.")
        case exceptions.MethodNotAllowed():
            allowed = ", ".join(context["view"].allowed_methods)
            problem = problems.MethodNotAllowed(
                f"This route takes {allowed}, not {request.method}."
            )
        case exceptions.UnsupportedMediaType():
            problem = problems.UnsupportedMediaType(
                "Send the body as JSON, with `Content-Type: application/json`."
            )
        case _ if isinstance(error, database.OUTAGES):
            problem = database.unavailable(error)
        case _:
            return None
    return problem.response()


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not is_api(request):
        return defaults.bad_request(request, exception)
    if isinstance(exception, DisallowedHost):
        return problems.Malformed("The Host header is not one of this server's names.").response()
    return problems.Malformed(f"The request cannot be read. {exception}").response()


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": "You may not do that"}
    return render(request, "admin/forbidden.html", context, status=403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not is_api(request):
        return defaults.page_not_found(request, exception)
    return problems.NotFound("There is no such route. /api/docs lists them.").response()


def server_error(request: HttpRequest) -> HttpResponse:
    if is_api(request):
        return problems.ServerError(_("The server failed, and has logged the cause.")).response()
    if isinstance(error := sys.exception(), database.OUTAGES):
        error = database.unavailable(error)
    if isinstance(error, problems.Unavailable):
        return HttpResponse(error.detail, "text/plain", error.status, headers=error.headers)
    return defaults.server_error(request)
