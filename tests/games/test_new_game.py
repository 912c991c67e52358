"""`turnpost new_game`: the names that it takes, and the package that it writes."""

import io
import subprocess
import sys
import tomllib

import pytest
from django.core.management import CommandError, call_command

from games.management.commands.new_game import LONGEST_NAME
from harness.programs import environment
from tests.support.packages import register


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)  # As it is for `python manage.py`.


def new_game(*name):
    call_command("new_game", *name, stdout=io.StringIO())


@pytest.mark.parametrize(
    ("typed", "slug", "title"),
    [
        (["Sealed Bids"], "sealed-bids", "Sealed Bids"),
        (["bids"], "bids", "Bids"),
        (["Sealed", "Bids"], "sealed-bids", "Sealed Bids"),
        (["sealed-bids"], "sealed-bids", "Sealed Bids"),
        (["_sealed__bids-"], "sealed-bids", "Sealed Bids"),
        (["  SEALED \t bids "], "sealed-bids", "SEALED bids"),
        (["Ｂｉｄｓ 2"], "bids-2", "Bids 2"),
        (["Gro\u0308ßer & Co."], "grosser-co", "Größer & Co."),
        (["Liar's Dice!"], "liars-dice", "Liar's Dice!"),
    ],
)
def test_a_name_gives_a_slug_a_package_and_a_title(tmp_path, typed, slug, title):
    new_game(*typed)
    [folder], package = tmp_path.iterdir(), slug.replace("-", "_")
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    assert folder.name == project["name"] == slug
    assert project["entry-points"] == {"turnpost.games": {slug: f"{package}:game"}}
    assert f'name = noop("{title}")' in (folder / package / "rules.py").read_text()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "must begin with a letter"),
        ("..", "must begin with a letter"),
        ("7 Wonders", "must begin with a letter"),
        ("../up", "cannot have '/'"),
        ('Say "hi"', "cannot have '\"'"),
        ("Løve", "cannot be named with 'ø'"),
        ("囲碁", "cannot be named with '囲'"),
        ("x" * 41, "at most 40"),
        ("ß" * 21, "at most 40"),
        ("Pass", "pass is a keyword"),
        ("Animal_Maniacs", "the slug animal-maniacs is installed"),
        ("Random", "random is the name of a Python module"),
        ("games", "games is the name of a Python module"),
        ("winreg", "winreg is the name of a Python module"),
        ("Python Dotenv", "pip would replace it"),
    ],
)
def test_a_name_that_cannot_work_is_explained_and_writes_nothing(tmp_path, typed, cause):
    with pytest.raises(CommandError, match=cause):
        new_game(typed)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "make", [lambda p: p.mkdir(), lambda p: p.touch(), lambda p: p.symlink_to("gone")]
)
def test_nothing_is_overwritten(tmp_path, make):
    make(taken := tmp_path / "bids")
    with pytest.raises(CommandError, match=r"\./bids exists already"):
        new_game("Bids")
    assert list(tmp_path.rglob("*")) == [taken]


def run(folder, *command):
    done = subprocess.run(
        [sys.executable, "-m", *command],
        cwd=folder,
        env=environment(),
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Game", "a" * LONGEST_NAME], ids=["short", "long"])
def test_the_package_passes_its_tests_ruff_and_mypy(tmp_path, name):
    new_game(name)
    folder = tmp_path / name.lower()
    assert " passed" in run(folder, "pytest", "-p", "no:schemathesis")
    run(folder, "ruff", "check", "--extend-select", "I")
    run(folder, "ruff", "format", "--check")
    run(folder, "mypy")


@pytest.mark.slow
def test_in_the_terminal_a_person_is_told_their_own_bid_and_not_the_bots(tmp_path):
    new_game("Sealed Bids")
    path = register(tmp_path / "sealed-bids")
    command = ["turnpost", "try_game", "sealed-bids", "--people", "1", "--seats", "3"]
    options = {"env": environment(PYTHONPATH=path), "text": True, "timeout": 300}
    played = subprocess.check_output(command, input="2\n" + "1\n" * 4, **options)
    assert 'You bid 2.\nMove 3, seat 1: {"type":"bid","card":null}\nSeat 1 made a bid.' in played
    assert "Ranks: [" in played
