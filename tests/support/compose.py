"""Reads docker-compose.yml through Compose itself, which needs no Docker engine."""

import subprocess
import tempfile
from pathlib import Path

import yaml

from harness.programs import ROOT, environment


def config(*, shell=(), env_file=()):
    """Run `docker-compose config`, with these variables in its shell and in its `.env`."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "docker-compose.yml").write_text((ROOT / "docker-compose.yml").read_text())
        lines = (f"{name}={value}\n" for name, value in dict(env_file).items())
        Path(folder, ".env").write_text("".join(lines))
        return subprocess.run(
            ["docker-compose", "config"],
            cwd=folder,
            env={"PATH": environment()["PATH"], **dict(shell)},
            capture_output=True,
            text=True,
        )


def services(*, shell=(), env_file=()):
    """As Compose would start them. The database has a password, unless these give another."""
    result = config(shell=shell, env_file={"POSTGRES_PASSWORD": "for-a-test", **dict(env_file)})
    assert result.returncode == 0, result.stderr
    # It prints each dollar sign doubled.
    return yaml.safe_load(result.stdout.replace("$$", "$"))["services"]


def health_command(service, port):
    kind, *command = service["healthcheck"]["test"]
    command = [part.replace("8000", str(port)).replace("$$", "$") for part in command]
    return ["sh", "-c", *command] if kind == "CMD-SHELL" else command
