from django.apps import AppConfig
from django.conf import settings
from django.contrib import admin
from django.core import checks

from turnpost import subjects


class Config(AppConfig):
    name = "config"

    def ready(self) -> None:
        from turnpost.checks import check_apps  # It needs the models to be loaded.

        for subject in subjects.installed():
            for model, model_admin in subject.admin.items():
                admin.site.register(model, model_admin)
        _refuse_unknown_limits()
        checks.register(check_apps)
        checks.register(warn_of_ignored_variables)


def _refuse_unknown_limits() -> None:
    known = [limit.name for subject in subjects.installed() for limit in subject.limits]
    if settings.TURNPOST_LIMITS.keys() - known:
        raise SystemExit(f"Bad TURNPOST_LIMITS: expected names among {', '.join(sorted(known))}")


def warn_of_ignored_variables(**options: object) -> list[checks.CheckMessage]:
    return [
        checks.Warning(
            f"{name} is not a setting, and is ignored.",
            hint=f"Did you mean {nearest}?",
            id="turnpost.W001",
        )
        for name, nearest in settings.MISSPELT_VARIABLES.items()
    ]
