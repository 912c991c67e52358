"""A client, a script or a game that was written against a release keeps working."""

import json
import os
import re
import subprocess
import sys
from fnmatch import fnmatchcase
from hashlib import sha256
from pathlib import Path

import pytest

from harness.programs import ROOT
from tests.releases import names
from tests.releases.allowed_breaks import ALLOWED
from tests.releases.breaks import breaks


@pytest.fixture(params=sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda path: path.name)
def release(request):
    return request.param


def read(path):
    return json.loads(path.read_text())


def test_its_files_are_unedited(release):
    for name, digest in read(release / "sha256.json").items():
        assert sha256((release / name).read_bytes()).hexdigest() == digest, name


def test_the_api_has_only_grown(release):
    found = breaks(read(release / "openapi.json"), read(ROOT / "docs/openapi.json"))
    assert sorted(set(found) - {finding for each in ALLOWED for finding in each.in_openapi}) == []


def test_each_allowed_break_has_its_upgrade_step_and_its_test():
    changelog = (ROOT / "CHANGELOG.md").read_text()
    assert re.findall(r"^#### (.+)\n\n\w", changelog, re.MULTILINE) == [b.heading for b in ALLOWED]
    files = [*ROOT.glob("tests/**/test_*.py"), *ROOT.glob("tests/sdk/check_*.py")]
    tests = "".join(path.read_text() for path in files)
    assert [each.shown_by for each in ALLOWED if f"def {each.shown_by}(" not in tests] == []


def test_the_changelog_has_this_version(settings):
    assert f"\n## {settings.TURNPOST_VERSION}\n" in (ROOT / "CHANGELOG.md").read_text()


def test_its_etags_do_not_outlive_it(release, settings):
    """They are made from the version, and a later release may show more in the same body."""
    released = read(release / "openapi.json")
    if released != read(ROOT / "docs/openapi.json"):
        assert released["info"]["version"] != settings.TURNPOST_VERSION, "Raise the version."


@pytest.mark.parametrize("kind", [names.commands, names.settings])
def test_the_operators_names_remain(release, kind):
    assert set(read(release / "names.json")[kind.__name__]) - set(kind()) == set()


def test_the_engines_names_remain_public(release):
    gone = set(read(release / "names.json")["engine"]) - set(names.engine())
    allowed = [f"games.engine.{pattern}" for each in ALLOWED for pattern in each.in_engine]
    assert {name for name in gone if not any(fnmatchcase(name, p) for p in allowed)} == set()


@pytest.mark.slow
def test_its_example_game_conforms_and_plays(release):
    # A process of its own, since the games are found once and today's has the same name.
    command = [sys.executable, "-m", "pytest", "--ds=tests.releases.settings", "-v"]
    command += ["tests/games/engine/test_conformance.py", "tests/releases/check_example_game.py"]
    command += ["-k", "rock and paper", "-p", "no:cacheprovider"]
    variables = os.environ | {"TEST_RELEASE": str(release), "TEST_DATABASE": "sqlite"}
    result = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    for test in ("[rock-paper-scissors]", "is_the_released_one", "plays_through_the_api"):
        assert f"{test} PASSED" in result.stdout
