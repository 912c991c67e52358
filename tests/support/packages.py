import tomllib
from contextlib import contextmanager
from unittest import mock

from games.rules import all_games


@contextmanager
def uninstalled(slug):
    """Take a game away for a while. It comes back in its place, which `delitem` would not do."""
    with mock.patch.dict(all_games()) as games:
        del games[slug]
        yield


def register(folder):
    """Record a project's games as pip would, but offline. Gives the folder, for PYTHONPATH."""
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    name, version = project["name"].replace("-", "_"), project["version"]
    (record := folder / f"{name}-{version}.dist-info").mkdir()
    (record / "METADATA").write_text(f"Name: {name}\nVersion: {version}\n")
    games = [" = ".join(each) for each in project["entry-points"]["turnpost.games"].items()]
    (record / "entry_points.txt").write_text("\n".join(["[turnpost.games]", *games]))
    return folder
