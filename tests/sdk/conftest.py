from functools import cache

import pytest

from tests.sdk.builds import BUILDERS


@pytest.fixture(scope="session")
def builds(tmp_path_factory):
    """Builds a language's SDK, once."""
    return cache(lambda language: BUILDERS[language](tmp_path_factory.mktemp(language)))


@pytest.fixture(scope="session", params=BUILDERS)
def language(request):
    return request.param


@pytest.fixture(scope="session")
def build(builds, language):
    return builds(language)
