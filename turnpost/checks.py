"""Refuses an operator's app that would break a promise, or be overruled without a word."""

import re
from collections import Counter
from collections.abc import Iterator

from django.apps import apps
from django.conf import settings
from django.contrib import admin
from django.core.checks import Error
from django.urls import get_resolver

from accounts.models import User
from accounts.notifications import kinds
from accounts.staff.impartial import ImpartialAdmin
from games.players import export
from turnpost import subjects


def check_apps(**options: object) -> list[Error]:
    faults = [fault for app in settings.TURNPOST_APPS for fault in _faults_of(app)]
    return [Error(fault, id="turnpost.E001") for fault in [*faults, *_names_used_twice()]]


def _faults_of(app: str) -> Iterator[str]:
    subject = subjects.load(app)
    for model in apps.get_app_config(app.rpartition(".")[2]).get_models():
        name = model._meta.label
        if any(field.related_model is User for field in model._meta.get_fields()):
            if not (subject.export or model in subject.not_exported):
                yield f"{name} refers to a user, so its subject needs an `export`."
            if not (subject.erase or model in subject.not_erased):
                yield f"{name} refers to a user, so its subject needs an `erase`."
        if admin.site.is_registered(model) and not isinstance(
            admin.site.get_model_admin(model), ImpartialAdmin
        ):
            yield f"The admin of {name} must be based on `ImpartialAdmin`."
    every_route = get_resolver().url_patterns
    for route in subject.routes:
        path = re.sub(r"<.+?>", "0", str(route.pattern))
        if any(earlier.pattern.match(path) for earlier in every_route[: every_route.index(route)]):
            yield f"The route {route.pattern} of {app} is taken by an earlier one."


def _names_used_twice() -> Iterator[str]:
    names = [
        *(f"The export's field {name}" for name, _ in export.fields()),
        *(f"The limit {limit.name}" for each in subjects.installed() for limit in each.limits),
        *(f"The notice {kind.name}/{text}" for kind in kinds.all_kinds() for text in kind.texts),
    ]
    return (f"{name} is declared twice." for name, count in Counter(names).items() if count > 1)
