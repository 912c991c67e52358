import pytest

from tests.support.clubs import new_club


@pytest.fixture
def club(now, ada, ben, cleo):
    """Ada leads it, and Ben and Cleo are members."""
    return new_club(ada, ben, cleo)
