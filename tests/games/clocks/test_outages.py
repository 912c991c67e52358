"""With the default settings: a sweep every 5 seconds, and a web heartbeat twice as often."""

import pytest
from django.test import RequestFactory

from config.server.heartbeat import OtherServersHandler
from games.clocks import outages
from games.models import JournalEntry, Outage
from games.scheduler import sweeps
from tests.support.api import DAY, HOUR, deadline, start

pytestmark = pytest.mark.django_db

STRICT = {"turn_seconds": 60, "on_timeout": "forfeit"}


@pytest.mark.parametrize("scheduler", [True, False], ids=["the web alone", "a restart"])
def test_a_deadline_in_a_short_outage_gets_that_time_back(run, ada, ben, scheduler):
    match = start(ada, ben, clock=STRICT)
    run(20)
    run(95, web=False, scheduler=scheduler)
    run(40)
    assert deadline(ada, match) == "2027-01-01T09:32:40Z"
    run(5)
    assert ada.see(match)["status"] == "finished"
    assert JournalEntry.objects.filter(kind="outage").count() == 1


def test_a_short_outage_touches_only_the_deadlines_near_it(run, ada, ben):
    near, far = (start(ada, ben, clock={"turn_seconds": s}) for s in (150, DAY))
    run(25, web=False, scheduler=False)
    run(10)
    assert deadline(ada, near) == "2027-01-01T09:33:00Z"
    assert (ada.see(far), Outage.objects.get().settled) == (far, True)


def test_a_deadline_just_after_the_web_stopped_waits_for_its_return(run, ada, ben):
    match = start(ada, ben, clock=STRICT)
    run(55)
    run(10, web=False)  # Too short, so far, to count as an outage.
    assert ada.see(match) == match
    run(50, web=False)
    run(5)
    assert deadline(ada, match) == "2027-01-01T09:32:05Z"


@pytest.mark.parametrize("first", ["web", "scheduler"])
@pytest.mark.parametrize("last", ["web", "scheduler"])
def test_overlapping_gaps_are_one_outage(run, ada, ben, first, last):
    match = start(ada, ben, clock={"turn_seconds": HOUR})
    run(100, **{first: False})
    run(100, web=False, scheduler=False)
    run(95, **{last: False})
    run(10)
    assert (deadline(ada, match), Outage.objects.count()) == ("2027-01-01T10:35:00Z", 1)


def test_a_deadline_that_passed_before_an_outage_stands(run, now, ada, ben):
    match = start(ada, ben, clock=STRICT)
    run(55)
    now.shift(10)
    outages.note_web_server()
    sweeps.sweep_matches(lambda batch: None)
    run(200, web=False, scheduler=False)
    run(5)
    assert ada.see(match)["status"] == "finished"


def test_working_through_a_backlog_is_no_outage(run, now):
    for attend in (sweeps.process_matches, sweeps.process_people) * 2:
        run(10, scheduler=False)
        attend([])
    assert not Outage.objects.exists()


def test_another_wsgi_server_takes_over_and_the_clocks_run(run, ada, ben):
    match = start(ada, ben, clock=STRICT)
    run(100, web=False)
    assert (
        OtherServersHandler().get_response(RequestFactory().get("/api/v1/meta")).status_code == 200
    )
    run(55, web=False)
    assert deadline(ada, match) == "2027-01-01T09:32:40Z"
    run(5, web=False)
    assert ada.see(match)["status"] == "finished"


def test_a_slower_scheduler_is_judged_by_its_own_setting(run, settings, ada, ben):
    match = start(ada, ben, clock=STRICT)
    for _ in range(4):
        settings.TURNPOST_SHORTEST_OUTAGE_SECONDS = 75
        sweeps.sweep_matches(sweeps.process_matches)
        settings.TURNPOST_SHORTEST_OUTAGE_SECONDS = 15
        run(25, scheduler=False)
    assert (ada.see(match)["status"], Outage.objects.count()) == ("finished", 0)
