"""Acts: admin actions that need a permission, a confirmation and a reason, and are recorded."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from django import forms
from django.contrib import messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from webapi.admin.lists import BigTableAdmin
from webapi.problems import Problem

logger = logging.getLogger(__name__)

F = TypeVar("F", bound=Callable[..., str | None])


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=1000,
        widget=forms.Textarea({"rows": 3}),
        help_text="It is kept with your name. Players do not see it.",
    )


class Alarm(str):
    """An act's remark, when it was carried out but found something bad."""


class Confirmed(NamedTuple):
    request: HttpRequest
    form: dict[str, Any]
    stamp: str
    """The object's `stamp` when the page was drawn."""


@dataclass(frozen=True)
class Act:
    """Marks a method of an `ActingAdmin`, which takes an object and a `Confirmed`.

    Its docstring is shown on the confirmation page. It may return a remark, or raise a `Problem`.
    """

    label: str
    needs: str
    offered: Callable[[Any], object] = lambda subject: True
    fields: Callable[[Any], dict[str, forms.Field]] = lambda subject: {}
    in_bulk: bool = True
    grave: bool = False

    do_not_call_in_templates = True

    def __call__(self, method: F) -> F:
        vars(method)["act"] = self
        return method


class ActingAdmin(BigTableAdmin):
    change_form_template = "admin/acting_form.html"

    def stamp(self, subject: Any) -> str:
        """What changes when the object does, for an act that must not meet a changed one."""
        return ""

    def describe(self, subject: Any) -> str:
        return str(subject)

    def acts(self, request: HttpRequest) -> dict[str, Act]:
        found = {name: getattr(member, "act", None) for name, member in vars(type(self)).items()}
        return {
            name: act for name, act in found.items() if act and request.user.has_perm(act.needs)
        }

    def buttons(self, request: HttpRequest, subject: Any) -> list[tuple[Act, str]]:
        return [
            (act, self._url(name, [self._token(subject)]))
            for name, act in self.acts(request).items()
            if act.offered(subject)
        ]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        if subject := context["original"]:
            context["buttons"] = self.buttons(request, subject)
        return super().render_change_form(request, context, *args, **options)

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        acts = self.acts(request).items()
        return {name: (ActingAdmin._chosen, name, act.label) for name, act in acts if act.in_bulk}

    def action_checkbox(self, obj: Any) -> Any:
        box = super().action_checkbox(obj)
        return format_html('{}<input type="hidden" name="on" value="{}">', box, self._token(obj))

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._confirm)
        return [path("act/<name>/", view, name=self._route("act")), *super().get_urls()]

    def response_action(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        try:
            return super().response_action(request, *args, **options)
        except (ValidationError, ValueError):
            raise Http404 from None  # What was ticked is not an id.

    def _chosen(self, request: HttpRequest, rows: object) -> HttpResponse:
        ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
        tokens = [each for each in request.POST.getlist("on") if each.partition(".")[0] in ticked]
        return HttpResponseRedirect(self._url(request.POST["action"], tokens))

    def _confirm(self, request: HttpRequest, name: str) -> HttpResponse:
        if (act := self.acts(request).get(name)) is None or not self.has_view_permission(request):
            raise PermissionDenied
        stamps = dict(token.partition(".")[::2] for token in request.GET.getlist("on"))
        if not 1 <= len(stamps) <= (self.list_per_page if act.in_bulk else 1):
            raise Http404
        subjects = [self.get_object(request, pk) for pk in stamps]
        if None in subjects:
            raise Http404
        back = reverse(f"admin:{self._route('changelist')}")
        if len(stamps) == 1:
            back = reverse(f"admin:{self._route('change')}", args=list(stamps))

        form = ReasonForm(request.POST if request.method == "POST" else None)
        form.fields = act.fields(subjects[0]) | form.fields
        if form.is_valid():
            for subject, stamp in zip(subjects, stamps.values(), strict=True):
                self._perform(name, act, subject, Confirmed(request, form.cleaned_data, stamp))
            return HttpResponseRedirect(back)
        return self.ask(
            request,
            form,
            title=act.label,
            about=getattr(self, name).__doc__,
            subjects=map(self.describe, subjects),
            grave=act.grave,
            back=back,
        )

    def ask(self, request: HttpRequest, form: forms.Form, **context: Any) -> HttpResponse:
        context |= {**self.admin_site.each_context(request), "opts": self.opts, "form": form}
        return TemplateResponse(request, "admin/confirm_act.html", context)

    def _perform(self, name: str, act: Act, subject: Any, confirmed: Confirmed) -> None:
        request, level = confirmed.request, messages.ERROR
        try:
            with transaction.atomic():
                # Recorded first, so that erasing a user takes their name out of this too.
                self.log_change(request, subject, f"{act.label}: {confirmed.form['reason']}")
                outcome = getattr(self, name)(subject, confirmed) or ""
            if not isinstance(outcome, Alarm):
                outcome, level = f"Done. {outcome}", messages.SUCCESS
        except Problem as problem:
            outcome = f"Refused. {problem.in_words}"
        except Exception:
            logger.exception("%s failed on %s.", name, subject.pk)
            outcome = "It failed, and nothing was changed. The cause is in the server's log."
        self.message_user(request, f"{act.label} ({self.describe(subject)}): {outcome}", level)

    def _token(self, subject: Any) -> str:
        return f"{subject.pk}.{self.stamp(subject)}"

    def _route(self, page: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{page}"

    def _url(self, name: str, tokens: list[str]) -> str:
        return reverse(f"admin:{self._route('act')}", args=[name], query={"on": tokens})
