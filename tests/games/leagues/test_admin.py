import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.leagues import running
from games.models import Webhook, WebhookDelivery
from tests.support.clubs import match_between, new_club, open_league, start_league

pytestmark = pytest.mark.django_db


def page(league, which="change"):
    return f"games/league/{league['id']}/{which}/"


def cancel(staff, league, **form):
    return staff.confirm(f"games/league/act/cancel/?on={league['id']}.", **form)


def test_it_shows_its_standings_and_matches_in_a_fixed_number_of_statements(boss, ada, ben, cleo):
    def statements(league):
        with CaptureQueriesContext(connection) as captured:
            boss.html("games/league/?q=class")
            boss.html(page(league))
        return len(captured)

    club = new_club(ada, ben, cleo)
    small = open_league(ada, club, ada)
    assert "Entrants ada" in boss.read(page(small))
    few = statements(small)
    league = start_league(ada, club, ada, ben, cleo)
    ben.do("resign", match := match_between(league, ben, cleo)).ok()
    assert statements(league) == few
    assert "1 1 cleo 2 1 1 0 0" in boss.read(page(league))
    assert match["id"] in boss.html(page(league))
    assert page(league) in boss.html(f"games/match/{match['id']}/change/")
    assert match["id"] in boss.html(f"games/match/?league={league['id']}")
    assert match["id"] not in boss.html(f"games/match/?league={small['id']}")


def test_it_is_cancelled_but_not_by_somebody_who_played_in_it(boss, appoint, ada, ben, cleo):
    club = new_club(ada, ben, cleo)
    league = start_league(ada, club, ada, ben, cleo)
    cleo.delete(f"{club['route']}/members/{cleo.id}").ok(204)
    assert "Ask a colleague" in cancel(staff := appoint(cleo), league)

    assert "Done" in cancel(boss, league, reason="Ben wrote in.")
    running.sweep(running.process)
    assert ada.get(league["route"]).ok()["status"] == "cancelled"
    assert match_between(league, ada, ben)["status"] == "aborted"
    assert "The league is over" in cancel(boss, league)
    assert "Ben wrote in" not in staff.read(page(league, "history"))


def test_a_webhook_can_ask_for_its_events(boss):
    form = boss.html("games/webhook/add/")
    assert 'value="league.started"' in form
    assert 'value="league.finished"' in form


def test_an_entrant_does_not_see_to_its_webhook_events(boss, appoint, club, ada, ben):
    Webhook.objects.create(url="http://127.0.0.1:9/hook", events=["league.started"])
    start_league(ada, club, ada, ben)
    path = f"games/webhookdelivery/{WebhookDelivery.objects.get().id}/change/"
    assert "Ask a colleague" in appoint(ben).read(path)
    assert "Ask a colleague" not in boss.read(path)
