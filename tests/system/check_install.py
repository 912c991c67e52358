"""Each way of installing gives a working server. `make test-install` runs this file.

It needs the package registry, so it is not part of `make test`. The git URL installs HEAD.
"""

import subprocess
import sys

import pytest

from harness.programs import ROOT
from harness.servers import Turnpost
from tests.support import scenes


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    return folder


@pytest.mark.parametrize("way", ["folder", "wheel", "git"])
def test_the_installed_server_works(venv, tmp_path, way):
    pip, turnpost = venv / "bin/pip", venv / "bin/turnpost"
    source = f"git+{ROOT.as_uri()}" if way == "git" else ROOT
    if way == "wheel":
        run(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        [source] = tmp_path.glob("*.whl")
    run(pip, "uninstall", "--yes", "turnpost")
    run(pip, "install", "--constraint", ROOT / "requirements.txt", source)

    assert list(venv.glob("lib/*/site-packages/games/templates/admin/games/match.html"))
    with Turnpost(tmp_path, (turnpost, "serve")) as server:
        scenes.pages_come_with_their_static_files(server)
        assert "Rank 1: " in server.run(turnpost, "demo", "--url", server.url).stdout
