"""Admin actions that need a permission, a confirmation and a reason, and are recorded."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from django import forms
from django.contrib import messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from webapi import database
from webapi.admin import sent_forms
from webapi.admin.lists import BigTableAdmin
from webapi.models import SentForm
from webapi.problems import Forbidden, Problem

logger = logging.getLogger(__name__)

Afterwards = Callable[[], None]
"""What an action may return, to have it called once its transaction is committed."""
F = TypeVar("F", bound=Callable[..., str | Afterwards | None])


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=1000,
        widget=forms.Textarea({"rows": 3}),
        help_text="It is kept with your name. Players do not see it.",
    )


class Alarm(str):
    """An action's remark, when it was carried out but found something bad."""


class Confirmed(NamedTuple):
    request: HttpRequest
    form: dict[str, Any]
    stamp: str
    """The object's `stamp` when the page was drawn."""


@dataclass(frozen=True)
class StaffAction:
    """Marks a method of an `ActionAdmin`, which takes an object and a `Confirmed`.

    Its docstring is shown on the confirmation page. It may return a remark, or raise a `Problem`.
    """

    label: str
    needs: str
    offered: Callable[[Any], object] = lambda subject: True
    fields: Callable[[Any], dict[str, forms.Field]] = lambda subject: {}
    in_bulk: bool = True
    dangerous: bool = False
    leaves_nothing: bool = False
    """Whether the object is gone afterwards, so that there is only the list to go back to."""

    do_not_call_in_templates = True

    def __call__(self, method: F) -> F:
        vars(method)["staff_action"] = self
        return method


class ActionAdmin(BigTableAdmin):
    change_form_template = "admin/action_form.html"

    def refusal(self, request: HttpRequest, subject: Any) -> str:
        """Say why this member of staff may not act on the object, if they may not.

        Every button and action asks it. `accounts.staff.impartial` has the one answer.
        """
        raise NotImplementedError

    def stamp(self, subject: Any) -> str:
        """Return what changes with the object, for an action that must not meet a changed one."""
        return ""

    def describe(self, subject: Any) -> str:
        return str(subject)

    def allowed_actions(self, request: HttpRequest) -> dict[str, StaffAction]:
        found = {
            name: getattr(member, "staff_action", None) for name, member in vars(type(self)).items()
        }
        return {
            name: action
            for name, action in found.items()
            if action and request.user.has_perm(action.needs)
        }

    def buttons(self, request: HttpRequest, subject: Any) -> list[tuple[StaffAction, str]]:
        if self.refusal(request, subject):
            return []
        return [
            (action, self._url(name, [self._token(subject)]))
            for name, action in self.allowed_actions(request).items()
            if action.offered(subject)
        ]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        if subject := context["original"]:
            context["buttons"] = self.buttons(request, subject)
            context["refusal"] = self.allowed_actions(request) and self.refusal(request, subject)
        return super().render_change_form(request, context, *args, **options)

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions = self.allowed_actions(request).items()
        return {
            name: (ActionAdmin._confirm_ticked, name, action.label)
            for name, action in actions
            if action.in_bulk
        }

    def action_checkbox(self, obj: Any) -> Any:
        box = super().action_checkbox(obj)
        return format_html('{}<input type="hidden" name="on" value="{}">', box, self._token(obj))

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._confirm)
        add = self.admin_site.admin_view(sent_forms.only_once(self.add_view))
        own = [path("act/<name>/", view, name=self._route("action")), path("add/", add)]
        return [*own, *super().get_urls()]

    def response_action(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        try:
            return super().response_action(request, *args, **options)
        except (ValidationError, ValueError):
            raise Http404 from None  # What was ticked is not an id.

    def _confirm_ticked(self, request: HttpRequest, rows: object) -> HttpResponse:
        ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
        tokens = [each for each in request.POST.getlist("on") if each.partition(".")[0] in ticked]
        url = self._url(request.POST["action"], tokens, list=request.GET.urlencode())
        return HttpResponseRedirect(url)

    def _confirm(self, request: HttpRequest, name: str) -> HttpResponse:
        action = self.allowed_actions(request).get(name)
        if action is None or not self.has_view_permission(request):
            raise PermissionDenied
        stamps = dict(token.partition(".")[::2] for token in request.GET.getlist("on"))
        if not 1 <= len(stamps) <= (self.list_per_page if action.in_bulk else 1):
            raise Http404
        subjects = [self.get_object(request, pk) for pk in stamps]
        if None in subjects:
            raise Http404
        back = reverse(f"admin:{self._route('changelist')}")
        if filters := request.GET.get("list"):
            back += f"?{QueryDict(filters).urlencode()}"
        elif len(stamps) == 1 and not action.leaves_nothing:
            back = reverse(f"admin:{self._route('change')}", args=list(stamps))

        form = ReasonForm(request.POST if request.method == "POST" else None)
        form.fields = action.fields(subjects[0]) | form.fields
        if form.is_valid():
            sent_forms.forget_old()
            for subject, stamp in zip(subjects, stamps.values(), strict=True):
                self._perform(name, action, subject, Confirmed(request, form.cleaned_data, stamp))
            return HttpResponseRedirect(back)
        if not (allowed := [each for each in subjects if self._admit(request, action, each)]):
            return HttpResponseRedirect(back)
        return self.ask(
            request,
            form,
            title=action.label,
            about=getattr(self, name).__doc__,
            subjects=map(self.describe, allowed),
            dangerous=action.dangerous,
            back=back,
        )

    def _admit(self, request: HttpRequest, action: StaffAction, subject: Any) -> bool:
        """Say at once what would be refused, rather than ask for a reason first."""
        if refusal := self.refusal(request, subject):
            words = f"{action.label} ({self.describe(subject)}): Refused. {refusal}"
            self.tell(request, words, messages.ERROR)
        return not refusal

    def ask(self, request: HttpRequest, form: forms.Form, **context: Any) -> HttpResponse:
        context |= {**self.admin_site.each_context(request), "opts": self.opts, "form": form}
        return TemplateResponse(request, "admin/confirm_action.html", context)

    def _perform(self, name: str, action: StaffAction, subject: Any, confirmed: Confirmed) -> None:
        request, level = confirmed.request, messages.ERROR
        try:
            sent = self._carry_out(name, action, subject, confirmed)
            outcome = sent.outcome
            if not sent.is_alarm:
                outcome, level = f"Done. {outcome}", messages.SUCCESS
        except Problem as problem:
            outcome = f"Refused. {problem.in_words}"
        except Exception as error:
            logger.exception("%s failed on %s.", name, subject.pk)
            outcome = "It failed, and nothing was changed. The cause is in the server's log."
            if database.is_lock_timeout(error):
                outcome = "Another change is still under way, perhaps this same one. Look again."
        self.tell(request, f"{action.label} ({self.describe(subject)}): {outcome}", level)

    def _carry_out(
        self, name: str, action: StaffAction, subject: Any, confirmed: Confirmed
    ) -> SentForm:
        with transaction.atomic():
            sent, is_first = sent_forms.claim(confirmed.request, about=str(subject.pk))
            if not is_first:
                return sent
            if refusal := self.refusal(confirmed.request, subject):
                raise Forbidden(refusal)
            # Recorded first, so that erasing a user takes their name out of this too.
            reason = confirmed.form["reason"]
            self.log_change(confirmed.request, subject, f"{action.label}: {reason}")
            outcome = getattr(self, name)(subject, confirmed)
            if isinstance(outcome, str):
                sent.outcome, sent.is_alarm = outcome, isinstance(outcome, Alarm)
                sent.save()
        if callable(outcome):
            outcome()
        return sent

    def tell(self, request: HttpRequest, text: str, level: int) -> None:
        """Show a message, unless the first click of two has shown it already."""
        waiting: Any = messages.get_messages(request)
        is_told, waiting.used = text in map(str, waiting), False
        if not is_told:
            self.message_user(request, text, level)

    def _token(self, subject: Any) -> str:
        return f"{subject.pk}.{self.stamp(subject)}"

    def _route(self, page: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{page}"

    def _url(self, name: str, tokens: list[str], **more: str) -> str:
        query = {"on": tokens} | more
        return reverse(f"admin:{self._route('action')}", args=[name], query=query)
