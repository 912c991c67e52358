"""A league from its opening to its result."""

import pytest

from games.models import Match
from tests.support.api import DAY, MANIACS
from tests.support.clubs import match_between, new_club, start_league, table
from tests.support.families import texts

pytestmark = pytest.mark.django_db


def test_a_season(now, wait, ada, ben, cleo):
    mia, leo, tom = ben.add_child("Mia"), ben.add_child("Leo"), cleo.add_child("Tom")
    club = new_club(ada, mia, leo, tom)
    league = start_league(ada, club, mia, leo, tom, game=MANIACS, days=2)
    print(league)
    leo.do("resign", match_between(league, mia, leo)).ok()
    wait(2 * DAY)
    print(table(ada, league, "place", "points", "played"), ada.get(league["route"]).ok())
    for p in (ada, ben, cleo, mia, tom):
        print(texts(p))
    print(
        mia.get(f"/matches/{match_between(league, mia, tom)['id']}/updates?after=1").ok()["moves"][
            -1
        ]["replay"][0]["text"]
    )
    assert not Match.objects.filter(ended_at=None)
