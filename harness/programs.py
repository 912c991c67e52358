"""Finds the outside programs that tests and benchmarks need."""

import os
import re
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]

# The product's settings, from the code that reads them.
VARIABLES = sorted(
    {
        name
        for module in (ROOT / "config").rglob("*.py")
        for name in re.findall(r'\benv\.get\(\s*"(\w+)"', module.read_text())
    }
)


def find(program: str) -> str | None:
    # Debian keeps PostgreSQL's server programs off the PATH, and PgBouncer on root's alone.
    debian = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    return shutil.which(program, path=os.pathsep.join([os.environ["PATH"], *map(str, debian)]))


def environment(**variables: object) -> dict[str, str]:
    """Return a child's environment, with only these settings, and this virtualenv's commands."""
    ours = (*VARIABLES, "DJANGO_SETTINGS_MODULE")
    inherited = {name: value for name, value in os.environ.items() if name not in ours}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    # A server may be given any public URL, so only a test that names its own proxy turns this on.
    variables.setdefault("TURNPOST_PROBE", "off")
    return inherited | {"PATH": path} | {name: str(value) for name, value in variables.items()}
