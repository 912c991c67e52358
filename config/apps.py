from django.apps import AppConfig
from django.conf import settings
from django.core import checks


class Config(AppConfig):
    name = "config"

    def ready(self) -> None:
        checks.register(warn_of_ignored_variables)


def warn_of_ignored_variables(**options: object) -> list[checks.CheckMessage]:
    return [
        checks.Warning(
            f"{name} is not a setting, and is ignored.",
            hint=f"Did you mean {nearest}?",
            id="turnpost.W001",
        )
        for name, nearest in settings.MISSPELT_VARIABLES.items()
    ]
