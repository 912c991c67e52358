"""Refuses an operator's app that would break a promise, or be overruled without a word."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import get_args, get_type_hints
from uuid import UUID

from django.apps import apps
from django.conf import settings
from django.contrib import admin
from django.core.checks import Error
from django.urls import get_resolver
from msgspec import Struct

from accounts.models import User
from accounts.notifications import kinds
from accounts.staff.impartial import ImpartialAdmin
from games.players import export
from turnpost import subjects

LONGEST_NOTICE_NAME = 32


def check_apps(**options: object) -> list[Error]:
    checks = (_tables, _notices, _structs_shown, _routes)
    faults = [fault for app in settings.TURNPOST_APPS for check in checks for fault in check(app)]
    return [Error(fault, id="turnpost.E001") for fault in [*faults, *_names_used_twice()]]


def _tables(app: str) -> Iterator[str]:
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


def _notices(app: str) -> Iterator[str]:
    for kind in subjects.load(app).notices:
        if any(each.name == kind.name for each in kinds.all_kinds() if each is not kind):
            yield f"The notice {kind.name} of {app} has the name of another."
        if len(kind.name) > LONGEST_NOTICE_NAME:
            yield f"The notice {kind.name} has a name of over {LONGEST_NOTICE_NAME} characters."
        if kind.name not in kind.texts:
            yield f"The notice {kind.name} needs a text under that name in its `texts`."
        for name, hint in get_type_hints(kind).items():
            # The rule of contact is asked about `by` alone.
            if name != "by" and UUID in (hint, *get_args(hint)):
                yield f"The notice {kind.name} may hold a user's id only in a field called `by`."


def _structs_shown(app: str) -> Iterator[str]:
    if not _declares_its_export(subjects.load(app)):
        yield f"The `export` of {app} must be annotated with the Struct that it returns."
    # OpenAPI knows a struct by its name alone. A game's get a prefix, and notices are left out.
    shown = [s for s in _structs() if not issubclass(s, kinds.Kind)]
    ours = re.compile(r"(accounts|webapi|games(?!\.rules))\.")
    taken = {each.__name__ for each in shown if ours.match(each.__module__)}
    for each in shown:
        if f"{each.__module__}.".startswith(f"{app}.") and each.__name__ in taken:
            yield f"The struct {each.__name__} of {app} has the name of one of the server's."


def _routes(app: str) -> Iterator[str]:
    every_route = get_resolver().url_patterns
    for route in subjects.load(app).routes:
        path = re.sub(r"<.+?>", "0", str(route.pattern))
        if any(earlier.pattern.match(path) for earlier in every_route[: every_route.index(route)]):
            yield f"The route {route.pattern} of {app} is taken by an earlier one."


def _declares_its_export(subject: subjects.Subject) -> bool:
    return not subject.export or get_type_hints(subject.export).get("return") in _structs()


def _structs(base: type[Struct] = Struct) -> list[type[Struct]]:
    return [each for child in base.__subclasses__() for each in [child, *_structs(child)]]


def _names_used_twice() -> Iterator[str]:
    fields = export.fields() if all(map(_declares_its_export, subjects.installed())) else []
    names = [
        *(f"The export's field {name}" for name, _ in fields),
        *(f"The limit {limit.name}" for each in subjects.installed() for limit in each.limits),
        *(f"The notice {kind.name}/{text}" for kind in kinds.all_kinds() for text in kind.texts),
    ]
    return (f"{name} is declared twice." for name, count in Counter(names).items() if count > 1)
