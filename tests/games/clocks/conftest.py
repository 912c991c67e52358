import pytest

from games.clocks import outages
from games.scheduler import sweeps


@pytest.fixture
def run(now, settings):
    """Let time pass, with the web server and the scheduler running, unless told otherwise."""
    settings.TURNPOST_SHORTEST_OUTAGE_SECONDS = 15

    def run(seconds, *, web=True, scheduler=True, probe=None):
        for _ in range(seconds // 5):
            now.shift(5)
            if web:
                outages.note_web_server()
            if probe:
                probe.look()
            if scheduler:
                sweeps.sweep_matches(sweeps.process_matches)

    now.shift(-5)
    run(5)
    return run
