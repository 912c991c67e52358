import pytest

from tests.support.staff import appoint, boss, match, moderator, with_role  # noqa: F401


@pytest.fixture
def mia(db, ada):
    return ada.add_child("Mia")


@pytest.fixture
def tom(db, ada):
    """Mia's brother."""
    return ada.add_child("Tom")


@pytest.fixture
def lily(db, cleo):
    """The child of another family."""
    return cleo.add_child("Lily")


@pytest.fixture
def dad(db, anyone, ada):
    """Ada's fellow guardian."""
    ada.share_family_with(dad := anyone.register("dad"))
    return dad
