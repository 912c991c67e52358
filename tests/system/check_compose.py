"""The Compose stack starts from what the Dockerfile installs. `make test-compose` runs this file.

It needs the package registry, but no Docker engine: a new virtualenv stands for the image, and
loopback for the network.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import docker.utils
import pytest

from harness.processes import Process, free_port, wait_until
from harness.programs import ROOT, environment, find
from harness.servers import Postgres, Redis, Smtp
from tests.support import compose, scenes
from tests.support.tls_proxies import Authority, Caddy

pytestmark = pytest.mark.needs("caddy", "docker-compose", "pg_dump", "postgres", "redis-server")


class Image(NamedTuple):
    root: Path
    variables: dict
    workdir: Path


def run(command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def unpack_build_context(folder):
    lines = map(str.strip, (ROOT / ".dockerignore").read_text().splitlines())
    patterns = [line for line in lines if line and not line.startswith("#")]
    with docker.utils.tar(ROOT, exclude=patterns) as file, tarfile.open(fileobj=file) as archive:
        archive.extractall(folder, filter="data")


def instructions():
    """Each instruction of the Dockerfile, and each command of a RUN, as a list of words."""
    for line in (ROOT / "Dockerfile").read_text().replace("\\\n", " ").splitlines():
        if line and not line.startswith("#"):
            name, _, rest = line.partition(" ")
            yield from ([name, *shlex.split(part)] for part in rest.split("&&"))


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    context, root = tmp_path_factory.mktemp("context"), tmp_path_factory.mktemp("image")
    unpack_build_context(context)
    run([sys.executable, "-m", "venv", root / "venv"])
    # Without the checkout's own virtualenv, which would supply whatever the image lacks.
    variables, workdir = {"PATH": f"{root}/venv/bin{os.pathsep}{os.defpath}"}, root

    for words in instructions():
        match [re.sub(r"(^|=)/", rf"\1{root}/", word) for word in words]:
            case ["ENV", *pairs]:
                variables |= dict(pair.split("=", 1) for pair in pairs)
            case ["COPY", source, target] if (context / source).is_dir():
                shutil.copytree(context / source, target, dirs_exist_ok=True)
            case ["COPY", source, target] if target.endswith("/"):
                Path(target).mkdir(parents=True, exist_ok=True)
                shutil.copy(context / source, target)
            case ["RUN", "pip", *arguments]:
                # This machine's variables may say how to reach the registry.
                building = environment() | variables | {"PYTHONPATH": ""}
                run(["pip", *arguments], cwd=workdir, env=building)
            case ["WORKDIR", folder]:
                workdir = Path(folder)
                workdir.mkdir(parents=True)
            case ["RUN", "useradd", *_] | ["RUN", "install", "--directory", *_] | ["USER", _]:
                pass  # These need a container.
            case ["RUN", "apt-get", "install", *_, "postgresql-client-15"]:
                (root / "venv/bin/pg_dump").symlink_to(find("pg_dump"))
            case ["RUN", "apt-get", "update"] | ["RUN", "rm", *_]:
                pass
            case ["FROM" | "VOLUME" | "EXPOSE" | "CMD", *_]:
                pass
            case _:
                pytest.fail(f"This check cannot follow: {shlex.join(words)}")
    return Image(root, variables, workdir)


def test_the_stack_starts_from_the_image_and_is_healthy(image, tmp_path):
    with ExitStack() as running:
        postgres, redis, smtp = (running.enter_context(kind()) for kind in (Postgres, Redis, Smtp))
        postgres.new_database("turnpost")
        port, https_port, authority = free_port(), free_port(), Authority(tmp_path)
        given = {"EMAIL_URL": smtp.url, "TURNPOST_DOMAIN": f"localhost:{https_port}"}
        services = compose.services(env_file=scenes.QUICK_CLOCK | given)

        def on_loopback(text):
            text = text.replace("postgres:5432", f"127.0.0.1:{postgres.port}")
            text = text.replace("web:8000", f"127.0.0.1:{port}")
            return text.replace("redis:6379", f"127.0.0.1:{redis.port}")

        def container(name):
            given = services[name]["environment"].items()
            variables = {key: on_loopback(value) for key, value in given if value is not None}
            variables["TURNPOST_DATA_DIR"] = f"{image.root}{variables['TURNPOST_DATA_DIR']}"
            variables["SSL_CERT_FILE"] = str(authority.file)
            return {"cwd": image.workdir, "env": image.variables | variables}

        def start(name, **options):
            swaps = {"0.0.0.0": "127.0.0.1", "8000": port}
            command = [swaps.get(part, part) for part in services[name]["command"]]
            return running.enter_context(Process(command, **container(name), **options))

        def is_healthy(name):
            command = compose.health_command(services[name], port)
            return subprocess.run(command, timeout=60, **container(name)).returncode == 0

        run(services["migrate"]["command"], **container("migrate"))
        web = start("web", port=port)
        web.url = f"http://127.0.0.1:{port}"
        start("worker")
        start("beat")
        mounted = services["caddy"]["volumes"][0]
        assert mounted["target"] == "/etc/caddy/Caddyfile"
        caddyfile = ROOT.joinpath(*Path(mounted["source"]).parts[-2:])
        told = {key: on_loopback(value) for key, value in services["caddy"]["environment"].items()}
        caddy = running.enter_context(
            Caddy(tmp_path, authority, caddyfile, port=https_port, **told)
        )
        for name in ("web", "beat", "worker"):
            wait_until(lambda name=name: is_healthy(name))

        scenes.pages_come_with_their_static_files(web)
        scenes.a_silent_player_is_reminded_and_skipped(web, smtp)
        assert "Rank 1: " in run(["turnpost", "demo", "--url", caddy.url], **container("web"))
        assert (image.root / "data/secret_key").exists(), "the key belongs in the volume"
        run(["turnpost", "backup", image.root / "data"], **container("web"))
        assert list(image.root.glob("data/turnpost-*.dump"))
