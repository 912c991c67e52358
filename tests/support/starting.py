"""Starting the product as an operator does."""

import os
import runpy
import subprocess
from contextlib import chdir
from types import SimpleNamespace
from unittest.mock import patch

from harness.programs import ROOT, environment

SAFE = {"EMAIL_URL": "none", "TURNPOST_PROXIES": 1}
"""What a server with a public address must be told."""


def run(folder, *command, **variables):
    options = {"cwd": folder, "env": environment(**variables), "timeout": 60}
    return subprocess.run(command, capture_output=True, text=True, **options)


def load_settings(folder, **variables):
    """As a new process would, without the seconds that its imports take."""
    with chdir(folder), patch.dict(os.environ, environment(**variables), clear=True):
        return SimpleNamespace(**runpy.run_path(ROOT / "config/settings.py"))
