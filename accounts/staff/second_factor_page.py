"""The page that sets a second factor up or asks for it, and the middleware that leads there."""

from base64 import b32encode

import segno
from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.staff import second_factor
from accounts.staff.logins import staff_of
from webapi.http.middleware import Handler
from webapi.problems import Problem

PASSED = "second_factor"
"""The session's key for the id of the app that the second factor was passed with."""


class CodeForm(forms.Form):
    code = forms.CharField(
        max_length=40, widget=forms.TextInput({"autocomplete": "one-time-code", "autofocus": True})
    )


def require_second_factor(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/admin/") and _is_owed(request):
            page = reverse("second_factor")
            if request.path not in (page, reverse("admin:logout")):
                return redirect_to_login(request.get_full_path(), page)
        return get_response(request)

    return middleware


def second_factor_page(request: HttpRequest) -> HttpResponse:
    staff, is_owed = staff_of(request), _is_owed(request)
    app = second_factor.app_of(staff) or second_factor.begin(staff)
    is_passed = app.confirmed and not is_owed
    form = CodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            if not is_passed:
                request.session[PASSED] = second_factor.check(staff, form.cleaned_data["code"]).id
            wanted = request.GET.get("next", "")
            return redirect(wanted if wanted.startswith("/admin/") else request.path)
        except Problem as problem:
            form.add_error("code", problem.detail)

    context = admin.site.each_context(request) | {"title": "Second factor", "form": form}
    context |= {"is_passed": is_passed, "is_nav_sidebar_enabled": not is_owed}
    if is_passed or not app.confirmed:
        context["recovery_codes"] = second_factor.recovery_codes(staff)
    if not app.confirmed:
        context["picture"] = segno.make(app.config_url).svg_data_uri(scale=4, light="white")
        context["key"] = b32encode(app.bin_key).decode()
    return render(request, "admin/second_factor.html", context)


def _is_owed(request: HttpRequest) -> bool:
    if not admin.site.has_permission(request):
        return False
    app = second_factor.app_of(staff_of(request))
    return request.session.get(PASSED) != app.id if app else settings.TURNPOST_REQUIRE_2FA
