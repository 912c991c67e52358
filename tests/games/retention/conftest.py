from datetime import timedelta

import pytest

from games.retention import pacing


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """A slow machine must do as much in one sweep as a fast one."""
    monkeypatch.setattr(pacing, "SECONDS_A_SWEEP", 600)


@pytest.fixture
def days(wait):
    return lambda count: wait(timedelta(days=count))
