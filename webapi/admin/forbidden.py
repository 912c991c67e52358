"""The admin's 403 page."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": "You may not do that"}
    return render(request, "admin/forbidden.html", context, status=403)
