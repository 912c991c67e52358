"""Points this process's Django at a benchmark's database. Import no model before `use_database`."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.core.management import call_command

from harness.programs import ROOT, VARIABLES, find

# The subjects cannot be loaded before the settings are chosen. A test keeps this table whole.
_LIMITS = re.findall(r"^\| `(\w+)` \| \d", (ROOT / "docs/limits.md").read_text(), re.M)
HIGH_LIMITS = ",".join(f"{name}=999999999" for name in _LIMITS if name != "devices")
"""The limit on devices stays, since one case measures what it prevents."""


def require(*programs: str) -> None:
    if missing := [program for program in programs if not find(program)]:
        sys.exit(f"This benchmark needs {', '.join(missing)}.")


@contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = tempfile.mkdtemp(prefix="turnpost-bench-")
    try:
        yield Path(folder)
    finally:
        shutil.rmtree(folder)


def use_database(url: str, folder: Path) -> None:
    # An empty variable counts as unset, and hides a developer's own .env.
    os.environ.update(dict.fromkeys(VARIABLES, ""))
    os.environ.update(
        DJANGO_SETTINGS_MODULE="config.settings",
        DATABASE_URL=url,
        TURNPOST_DATA_DIR=str(folder / "data"),
        TURNPOST_LIMITS=HIGH_LIMITS,
        TURNPOST_LOG_LEVEL="warning",
        TURNPOST_MIN_TURN_SECONDS="1",
    )
    django.setup()
    call_command("migrate", verbosity=0)
