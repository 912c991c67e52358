"""Every route of clubs and leagues, as each kind of caller. `club_routes.py` has the table."""

import pytest

from accounts.models import Device, User
from tests.games.api.calling import Race, call_and_undo
from tests.games.api.club_routes import CHILDS_CLUB, CLUB_ROUTES, ROLES, Scene
from tests.support.api import Caller

pytestmark = pytest.mark.django_db

WRITES = [route for route in CLUB_ROUTES if not route.startswith("GET")]


@pytest.fixture
def scene(now):
    return Scene()


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.slow
def test_each_route_gives_each_caller_their_due(scene, role):
    statuses, with_code, with_child = {}, set(), set()
    for route in CLUB_ROUTES:
        answer = call_and_undo(scene.callers[role], *scene.request(route))
        statuses[route], shown = answer.status, str(answer.json)
        if scene.ids["code"] in shown or "/club/" in shown:
            with_code.add(route)
        if scene.ids["child"] in shown or scene.ids["clubmate"] in shown:
            with_child.add(route)
    assert statuses == {route: row[0][ROLES.index(role)] for route, row in CLUB_ROUTES.items()}
    assert bool(with_code - {"POST /clubs"}) == (role == "leader"), with_code
    assert bool(with_child) == (role in ("leader", "child", "guardian")), with_child


def test_nothing_is_given_to_somebody_signed_out_or_deactivated(scene):
    deactivated = [scene.callers["leader"], scene.callers["guardian"]]
    User.objects.filter(id__in=[each.id for each in deactivated]).update(is_active=False)
    for caller in (Caller(), *deactivated):
        for route in CLUB_ROUTES:
            answer = call_and_undo(caller, *scene.request(route))
            assert (answer.status, scene.ids["code"] in str(answer.json)) == (401, False), route


@pytest.mark.slow
@pytest.mark.parametrize("role", ["outsider", "adult", "leader", "child", "guardian"])
def test_no_write_that_races_the_callers_deletion_leaves_anything(scene, monkeypatch, role):
    race, caller = Race(monkeypatch, Device, "note_use"), scene.callers[role]
    allowed = [route for route in WRITES if CLUB_ROUTES[route][0][ROLES.index(role)] < 300]
    for route in allowed:
        race.run(route, caller, scene.request(route), going=caller.id)
    assert (race.raced, race.written) == (allowed, set())


@pytest.mark.slow
def test_no_write_that_races_the_other_players_deletion_leaves_anything(scene, monkeypatch):
    race = Race(monkeypatch, Device, "note_use")
    leader, guardian = scene.callers["leader"], scene.callers["guardian"]
    for route in WRITES:
        request = scene.request(route)
        caller = guardian if CLUB_ROUTES[route][0][ROLES.index("guardian")] < 300 else leader
        for id in (scene.ids[who] for who in ("member", "asker", "child", "clubmate")):
            if id in str(request):
                race.run(route, caller, request, going=id)
    # Approving names passes over a clubmate who has gone, and hints to the caller's own family.
    harmless = {(f"PATCH {CHILDS_CLUB}/clubmates child", "Hint")}
    assert (len(race.raced) >= 15, race.written) == (True, harmless)
