"""Schemathesis, signed in and with live matches: no 5xx, and no answer outside the document."""

import itertools

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from harness.servers import Postgres, Turnpost
from tests.support.api import MANIACS, MONKEYS, Caller, start
from tests.support.clubs import new_club, open_league

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
NUMBERS = itertools.count()


def in_matches(url):
    """A caller, and some sets of real values for the parts of a path."""
    ada, ben = (Caller(url=url).guest() for _ in range(2))
    matches = [start(ada, ben), start(ada, ben, game=MONKEYS), ada.create(seat_count=3)]
    return ada, [{"id": match["id"], "player": ben.id, "game": MANIACS} for match in matches]


def in_a_club(url):
    """The same for a leader, who has a child in the club and a league open."""
    ada, ben = (Caller(url=url).register(f"player{next(NUMBERS)}") for _ in range(2))
    mia, tom = ada.add_child("Mia"), ben.add_child("Tom")
    club = new_club(ada, ben, mia, tom)
    league = open_league(ada, club, ben, mia, tom)
    real = {"club": club["id"], "code": club["code"], "league": league["id"], "clubmate": tom.id}
    return ada, [real | {"player": each.id} for each in (mia, ben)]


def fuzz(operation, mode, url):
    # New players for each, since it may sign them out or delete them.
    is_of_clubs = "club" in operation.path or "league" in operation.path
    ada, values = (in_a_club if is_of_clubs else in_matches)(url)
    turns, statuses = itertools.cycle([*values, None]), set()

    @settings(max_examples=8, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(generation_mode=mode))
    def run(case):
        if real := next(turns):
            case.path_parameters = {n: real.get(n, v) for n, v in case.path_parameters.items()}
        headers = {"Authorization": f"Bearer {ada.token}"}
        statuses.add(case.call_and_validate(headers=headers, checks=CHECKS).status_code)

    run()
    return statuses


@pytest.mark.needs("postgres")
@pytest.mark.slow
def test_no_request_gets_a_5xx_or_an_undocumented_answer(tmp_path):
    with (
        Postgres() as postgres,
        Turnpost(tmp_path, DATABASE_URL=postgres.url, TURNPOST_THROTTLE="off") as server,
    ):
        schema = schemathesis.openapi.from_url(f"{server.url}/api/v1/schema")
        statuses = set()
        for operation in (each.ok() for each in schema.get_all_operations()):
            statuses |= fuzz(operation, GenerationMode.POSITIVE, server.url)
            if operation.body or operation.query:
                statuses |= fuzz(operation, GenerationMode.NEGATIVE, server.url)
    assert {200, 201, 204, 400, 404, 409} <= statuses
