import pytest

from tests.support.servers import Turnpost


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """What `make run` starts: SQLite, and the built-in scheduler."""
    with Turnpost(tmp_path_factory.mktemp("server")) as server:
        yield server
