"""Finds the outside programs that tests and benchmarks need."""

import os
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]

VARIABLES = (
    "ALLOWED_HOSTS",
    "DATABASE_URL",
    "EMAIL_FROM",
    "EMAIL_URL",
    "REDIS_URL",
    "SECRET_KEY",
    "TURNPOST_DATA_DIR",
    "TURNPOST_APNS_KEY",
    "TURNPOST_APNS_KEY_ID",
    "TURNPOST_APNS_SANDBOX_URL",
    "TURNPOST_APNS_TEAM_ID",
    "TURNPOST_APNS_TOPIC",
    "TURNPOST_APNS_URL",
    "TURNPOST_EMAIL_DELAY_SECONDS",
    "TURNPOST_FCM_CREDENTIALS",
    "TURNPOST_FCM_URL",
    "TURNPOST_OUTAGE_SECONDS",
    "TURNPOST_CLIENT",
    "TURNPOST_HTTPS_ONLY",
    "TURNPOST_JOIN_LINK",
    "TURNPOST_MATCH_LINK",
    "TURNPOST_LIMITS",
    "TURNPOST_LOG_LEVEL",
    "TURNPOST_METRICS_TOKEN",
    "TURNPOST_PREPARED_STATEMENTS",
    "TURNPOST_MIN_CLIENT_VERSION",
    "TURNPOST_MIN_TURN_SECONDS",
    "TURNPOST_PROXIES",
    "TURNPOST_PUBLIC_URL",
    "TURNPOST_SWEEP_SECONDS",
    "TURNPOST_THROTTLE",
)


def find(program: str) -> str | None:
    # Debian keeps PostgreSQL's server programs off the PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return shutil.which(program, path=os.pathsep.join([os.environ["PATH"], *map(str, debian)]))


def environment(**variables: object) -> dict[str, str]:
    """For a child process: the product's own settings, and this virtualenv's commands."""
    ours = (*VARIABLES, "DJANGO_SETTINGS_MODULE")
    inherited = {name: value for name, value in os.environ.items() if name not in ours}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return inherited | {"PATH": path} | {name: str(value) for name, value in variables.items()}
