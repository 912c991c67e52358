from contextlib import contextmanager
from unittest import mock

from games.rules import all_games


@contextmanager
def uninstalled(slug):
    """Take a game away for a while. It comes back in its place, which `delitem` would not do."""
    with mock.patch.dict(all_games()) as games:
        del games[slug]
        yield
