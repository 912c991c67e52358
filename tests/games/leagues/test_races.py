"""Real threads, each on its own connection."""

from functools import partial
from uuid import UUID

import pytest

from accounts.models import Club
from games.leagues import running, starting
from games.models import Match
from tests.support.clubs import admit, open_league
from tests.support.families import PROOF, texts
from tests.support.threads import together

pytestmark = pytest.mark.django_db(transaction=True)


def test_double_taps_and_two_schedulers_make_each_pairing_once(monkeypatch, club, ada, ben, cleo):
    monkeypatch.setattr(starting, "MATCHES_A_STEP", 1)
    league = open_league(ada, club, ada, ben, cleo)
    tap = partial(ada.post, f"{league['route']}/start")
    schedule = partial(running.process, [UUID(league["id"])])
    together(tap, tap, tap, schedule, schedule)
    assert Match.objects.count() == len({frozenset(m.people) for m in Match.objects.all()}) == 3
    assert [len(texts(each, "league_started")) for each in (ada, ben, cleo)] == [1, 1, 1]


def test_going_during_the_start_leaves_no_match_waiting(anyone, caplog, club, ada, ben, cleo):
    admit(ada, club, dev := anyone.register("dev"))
    league = open_league(ada, club, ada, ben, cleo, dev)
    answers = together(
        partial(ada.post, f"{league['route']}/start"),
        partial(ben.delete, f"{club['route']}/members/{ben.id}"),
        partial(cleo.delete, "/me", PROOF),
    )
    assert [answer.status for answer in answers] == [202, 204, 204]
    live = [{user.username for user in m.people} for m in Match.objects.filter(ended_at=None)]
    assert (live, "Traceback" in caplog.text) == ([{"ada", "dev"}], False)


def test_two_leaders_who_leave_at_once_close_their_club(club, ada, ben, cleo):
    ada.put(f"{club['route']}/leaders/{ben.id}").ok()
    together(*(partial(p.delete, f"{club['route']}/members/{p.id}") for p in (ada, ben)))
    assert Club.objects.get().closed_at
    assert texts(cleo).count("Class 3B has closed.") == 1
