"""Each way of installing gives a working server. `make test-install` runs this file.

It needs the package registry, so it is not part of `make test`. The git URL installs HEAD.
"""

import shutil
import subprocess
import sys

import httpx2
import pytest

from harness.programs import ROOT, environment
from harness.servers import Turnpost
from tests.support import achievements, scenes
from tests.support.api import DICE, PASSWORD, Caller, column, start, waiting


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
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
        assert server.run(turnpost, "make_sdks", "sdks").returncode == 0
        assert len(list(tmp_path.glob("sdks/*/CHANGELOG.md"))) == 3


def test_the_example_game_installs_beside_the_wheel(venv, tmp_path):
    pip, turnpost = venv / "bin/pip", venv / "bin/turnpost"
    example = shutil.copytree(ROOT / "examples/higher_lower", tmp_path / "example")
    run(pip, "install", "--constraint", ROOT / "requirements.txt", ROOT, example, "pytest")
    shutil.rmtree(example / "higher_lower")
    run(venv / "bin/pytest", "--rootdir", example, example, cwd=example, env=environment())

    with Turnpost(tmp_path, (turnpost, "serve"), DJANGO_SUPERUSER_PASSWORD=PASSWORD) as server:
        assert "Ranks: [" in server.run(turnpost, "try_game", DICE).stdout
        ada, ben = players = [Caller(url=server.url).register(name) for name in ("ada", "ben")]
        match = start(ada, ben, game=DICE)
        while match["status"] == "active":
            match = players[waiting(match)[0]].move(match)
        assert sorted(column(match, "status")) == ["eliminated", "playing"]
        game = ada.get(f"/games/{DICE}", headers={"Accept-Language": "de"}).ok()
        assert game["name"] == "Höher oder tiefer"

        server.run(turnpost, "createsuperuser", "--no-input", "--username=sam", "--email=s@x.org")
        with httpx2.Client(base_url=server.url, follow_redirects=True) as browser:
            assert "🎲" in browser.get(f"/static/play/games/{DICE}/table.js").text
            browser.get("/admin/login/")
            form = {"username": "sam", "password": PASSWORD}
            form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
            page = browser.post(f"/admin/login/?next=/admin/games/match/{match['id']}/", data=form)
            assert "was knocked out" in page.text


def test_the_example_app_installs_beside_the_wheel(venv, tmp_path):
    pip, turnpost = venv / "bin/pip", venv / "bin/turnpost"
    run(
        pip,
        "install",
        "--constraint",
        ROOT / "requirements.txt",
        ROOT,
        ROOT / "examples/achievements",
    )
    with Turnpost(tmp_path, (turnpost, "serve")) as server:
        achievements.play(server, turnpost)
