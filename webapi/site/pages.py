"""A plain page that asks one question, for people who are not in the app."""

from collections.abc import Callable
from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.decorators import method_decorator
from django.views import View
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django_stubs_ext import StrOrPromise

from webapi.problems import Problem

POLICY = "default-src 'none'; style-src 'self'; form-action 'self'; frame-ancestors 'none'"


# No page trusts a cookie: its link or its form holds the proof.
@method_decorator([csrf_exempt, never_cache], name="dispatch")
class Page(View):
    title: ClassVar[StrOrPromise]
    button: ClassVar[StrOrPromise]
    fields: ClassVar[dict[str, forms.Field]] = {}
    advice: ClassVar[StrOrPromise] = ""
    """What to tell somebody whose link does not work."""
    way_out: ClassVar[tuple[str, StrOrPromise] | None] = None
    """Where to send them: the name of another page, and the words that lead to it."""

    question: Callable[..., str]
    """Words the question from the URL's parts, or raises a `Problem` if the link does not work."""
    act: Callable[..., str]
    """Acts on the request, the URL's parts and the form's fields, and says what was done."""

    def get(self, request: HttpRequest, **parts: str) -> HttpResponse:
        return self._respond(request, None, parts)

    def post(self, request: HttpRequest, **parts: str) -> HttpResponse:
        # With no fields the body is not read, so a mail provider's one click may send any.
        return self._respond(request, request.POST if self.fields else {}, parts)

    def _respond(self, request: HttpRequest, data: Any, parts: dict[str, str]) -> HttpResponse:
        try:
            question = self.question(**parts)
        except Problem as problem:
            return self._render(request, 404, text=problem.in_words, is_dead=True)
        form = type("Form", (forms.Form,), dict(self.fields))(data, label_suffix="")
        status = 400 if form.is_bound else 200
        if form.is_valid():
            try:
                done = self.act(request, **parts, **form.cleaned_data)
                return self._render(request, 200, text=done)
            except Problem as problem:
                form.add_error(None, problem.in_words)
                status = 429 if problem.status == 429 else 400
        return self._render(request, status, text=question, form=form)

    def _render(self, request: HttpRequest, status: int, **context: object) -> HttpResponse:
        context |= {"page": self, "title": self.title}
        return render_page(request, "webapi/question.html", context, status=status)


def render_page(
    request: HttpRequest, template: str, context: dict[str, object], *, status: int = 200
) -> HttpResponse:
    """Render a template that extends `webapi/page.html`, which shows a `title`."""
    response = render(request, template, context, status=status)
    response["Content-Security-Policy"] = POLICY
    return response


def password_field(label: StrOrPromise, *, autocomplete: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, max_length=1000, strip=False, widget=widget)
