import pytest

from tests.support.staff import appoint, boss, moderator, with_role  # noqa: F401
from tests.support.studio import Studio


@pytest.fixture
def studio(now, db):
    return Studio()
