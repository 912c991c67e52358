"""The names that operators and games depend on, beside those in the OpenAPI document."""

import inspect
import pkgutil
from importlib import import_module

from django.core.management import get_commands, load_command_class

from harness.programs import ROOT, VARIABLES


def commands():
    """Each of our commands, and each of its flags and arguments."""
    for name, app in get_commands().items():
        if (ROOT / app.replace(".", "/")).is_dir():
            yield name
            for action in load_command_class(app, name).create_parser("turnpost", name)._actions:
                yield from (f"{name} {flag}" for flag in action.option_strings or [action.dest])


def settings():
    return VARIABLES


def engine():
    """What games and apps may import, with the engine's methods, for `pkgutil.resolve_name`."""
    for found in pkgutil.iter_modules([str(ROOT / "games/engine")], "games.engine."):
        module = import_module(found.name)
        for name in getattr(module, "__all__", ()):
            yield f"{found.name}:{name}"
            yield from (f"{found.name}:{name}.{each}" for each in _methods(getattr(module, name)))
    yield from (f"turnpost.apps:{name}" for name in import_module("turnpost.apps").__all__)


def _methods(exported):
    members = vars(exported) if inspect.isclass(exported) else {}
    for name, member in members.items():
        if not name.startswith("_") and (inspect.isroutine(member) or isinstance(member, property)):
            yield name
