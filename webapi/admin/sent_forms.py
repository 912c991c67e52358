"""Carries out once a form that is sent twice, and has both answers say how it went."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from webapi.models import SentForm

KEPT_FOR = timedelta(days=1)


def claim(request: HttpRequest, *, about: object = "") -> tuple[SentForm, bool]:
    """Record a form, in the transaction that carries it out, and say whether it is new."""
    # Django masks the CSRF token anew each time that it draws a page.
    page = request.POST.get("csrfmiddlewaretoken") or uuid4()
    sent = repr([page, request.path, about, sorted(request.POST.lists())])
    key = salted_hmac(__name__, sent, algorithm="sha256").hexdigest()
    return SentForm.objects.get_or_create(key=key)


def forget_old() -> None:
    SentForm.objects.filter(sent_at__lt=timezone.now() - KEPT_FOR).delete()


def only_once(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Make a view act once on a form sent twice. It must redirect when it has done its work."""

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        if request.method != "POST":
            return view(request, *args, **options)
        with transaction.atomic():
            sent, is_first = claim(request)
            if not is_first:
                messages.success(request, "Done. The form was sent twice, and carried out once.")
                return HttpResponseRedirect(sent.outcome)
            response = view(request, *args, **options)
            if isinstance(response, HttpResponseRedirect):
                sent.outcome = response.url
                sent.save()
            else:
                sent.delete()
            return response

    return wrapper
