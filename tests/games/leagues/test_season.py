"""A league from its start to its result."""

from unittest import mock

import pytest
from django.core.management import call_command

from games import rules
from games.leagues import running
from games.models import Match, Seat, Webhook, WebhookDelivery
from games.players import deletion
from tests.support.api import DAY, MANIACS, THROWS, column
from tests.support.clubs import admit, match_between, new_club, open_league, start_league, table
from tests.support.families import PROOF, texts
from tests.support.ratings import waited_on

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

SLOW_CLOCK = {"turn_seconds": 30 * DAY}


@pytest.fixture
def games():
    """The installed games, to take one from. They come back in their order."""
    with mock.patch.dict(rules.all_games()) as installed:
        yield installed


def status(viewer, league):
    return viewer.get(league["route"]).ok()["status"]


def last_words(player, match):
    moves = player.get(f"/matches/{match['id']}/updates?after=0").ok()["moves"]
    return " ".join(frame["text"] for frame in moves[-1]["replay"])


def test_a_league_finishes_with_its_last_match(wait, club, ada, ben, cleo):
    league = start_league(ada, club, ada, ben, cleo)
    for winner, loser in ((ada, ben), (ada, cleo), (cleo, ben)):
        assert status(ada, league) == "active"
        loser.do("resign", match_between(league, winner, loser)).ok()
        wait(5)
    assert status(ada, league) == "finished"
    assert list(table(ben, league, "place", "points", "won", "lost").items()) == [
        (ada.id, (1, 4, 2, 0)),
        (cleo.id, (2, 2, 1, 1)),
        (ben.id, (3, 0, 0, 2)),
    ]
    assert texts(cleo, "league_finished") == [
        "Your league of Too Many Monkeys is over. Your place in your group: 2."
    ]


def test_a_child_who_stops_playing_holds_nobody_up(wait, ada, ben, cleo):
    mia, tom = ben.add_child("Mia"), cleo.add_child("Tom")
    league = start_league(ada, new_club(ada, mia, tom), mia, tom, game=MANIACS)
    match = match_between(league, mia, tom)
    ada.get(f"/matches/{match['id']}").refused(404, "not_found")
    for _ in range(10):
        while mia.see(match)["legal_actions"]:
            mia.move(match)
        wait(DAY)
        if status(ada, league) == "finished":
            break
    assert table(ada, league, "place", "points") == {mia.id: (1, 2), tom.id: (2, 0)}
    assert texts(cleo)[-1].endswith("Their place in their group: 2.")


def test_the_end_date_decides_by_the_score(wait, club, ada, ben, cleo):
    terms = {"game": MANIACS, "options": {"triplets_to_win": 3}, "clock": SLOW_CLOCK, "days": 2}
    league = start_league(ada, club, ada, ben, cleo, **terms)
    match = ada.see(match_between(league, ada, ben))
    while column(match, "score")[0] == column(match, "score")[1]:
        match = waited_on(match, [ada, ben]).move(match)
    scores = [[part["value"] for part in score] for score in column(match, "score")]
    wait(2 * DAY)

    assert column(ada.see(match), "rank") == [1 + (score < max(scores)) for score in scores]
    last = ada.log(match)[-1]
    assert (last["by"], last["action"]) == ("system", {"type": "decide_by_score"})
    assert last_words(ada, match).startswith("The league reached its end date, so the score")
    assert {played for (played,) in table(ada, league, "played").values()} == {2}
    assert (status(ada, league), ada.inbox("match_finished")) == ("finished", [])
    assert len(ada.inbox("league_finished")) == 1
    call_command("verify_log")


@pytest.mark.parametrize("fault", ["has no score", "is gone", "fails"])
def test_a_match_that_cannot_be_scored_is_not_counted(
    monkeypatch, games, wait, club, ada, ben, fault
):
    game = THROWS if fault == "has no score" else MANIACS
    league = start_league(ada, club, ada, ben, game=game, clock=SLOW_CLOCK, days=1)
    if fault == "is gone":
        del games[game]
    elif fault == "fails":
        monkeypatch.setattr(games[game], "seat_score", lambda *_: 1 / 0)
    wait(DAY)
    assert (status(ada, league), Match.objects.get().status) == ("finished", "aborted")
    assert set(table(ada, league, "place", "points", "played").values()) == {(1, 0, 0)}


def test_a_league_that_is_never_started_is_cancelled_at_its_end_date(wait, club, ada, ben):
    league = open_league(ada, club, ben, days=1)
    wait(DAY)
    assert status(ada, league) == "cancelled"
    assert [each["message"] for each in ben.inbox()] == ["admitted", "league_cancelled"]


def test_no_pause_no_vacation_and_no_call_off_by_one_side(club, ada, ben):
    league = start_league(ada, club, ada, ben, clock={"vacation": True})
    match = match_between(league, ada, ben)
    for player in (ada, ben):
        player.put("/me/vacation", {"until": "2027-01-09T00:00:00Z"}).ok()
    assert ada.see(match)["waiting_on"][0]["deadline"]
    ada.do("pause", match).refused(403, "forbidden")
    assert ada.do("call_off", match).ok()["status"] == "active"
    assert ben.do("call_off", match).ok()["status"] == "aborted"
    assert last_words(ada, match).startswith("Everybody agreed to stop.")
    assert set(table(ada, league, "played").values()) == {(0,)}


GOINGS = {
    "is withdrawn": lambda kid, league, club, _: kid.guardian.delete(
        f"{league['route']}/entry", {"child": kid.id}
    ).ok(204),
    "is removed": lambda kid, _, club, leader: leader.delete(f"{club['route']}/members/{kid.id}"),
    "grows up": lambda kid, *_: kid.guardian.post(f"{kid.route}/grow_up", PROOF).ok(),
    "is deleted": lambda kid, *_: kid.guardian.delete("/me", PROOF).ok(204),
    "is banned": lambda kid, *_: deletion.finish(
        *deletion.begin_deactivation(kid.id, staff=None, reason="")
    ),
}


@pytest.mark.parametrize("going", GOINGS)
def test_who_goes_forfeits_what_is_left_and_results_stand(now, ada, ben, cleo, going):
    mia, leo, tom = ben.add_child("Mia"), ben.add_child("Leo"), cleo.add_child("Tom")
    league = start_league(ada, club := new_club(ada, mia, leo, tom), mia, leo, tom)
    leo.do("resign", match_between(league, leo, tom)).ok()
    GOINGS[going](tom, league, club, ada)
    assert table(ada, league, "points", "played", "left") == {
        mia.id: (2, 1, False),
        tom.id: (2, 2, True),
        leo.id: (0, 1, False),
    }


def test_leaving_forfeits_even_while_the_game_is_gone(games, club, ada, ben):
    league = start_league(ada, club, ada, ben, game=MANIACS)
    del games[MANIACS]
    ben.delete(f"{league['route']}/entry").ok(204)
    assert table(ada, league, "points") == {ada.id: (2,), ben.id: (0,)}
    assert Match.objects.get().is_over


def test_a_child_who_grows_up_keeps_their_finished_table(wait, ada, ben):
    mia, leo = ben.add_child("Mia"), ben.add_child("Leo")
    league = start_league(ada, new_club(ada, mia, leo), mia, leo)
    leo.do("resign", match_between(league, mia, leo)).ok()
    wait(5)
    ben.post(f"{mia.route}/grow_up", PROOF).ok()
    assert table(mia, league, "place") == {mia.id: (1,), leo.id: (2,)}


def test_a_staff_abort_and_a_repair_are_reflected(wait, boss, club, ada, ben, cleo):
    league = start_league(ada, club, ada, ben, cleo)
    assert "Done." in boss.act("abort", match_between(league, ada, cleo))
    ben.do("resign", match := match_between(league, ada, ben)).ok()
    right = table(ada, league, "points", "played")
    assert right == {ada.id: (2, 1), ben.id: (0, 1), cleo.id: (0, 0)}
    Seat.objects.filter(match=match["id"]).update(rank=1)
    assert table(ada, league, "points", "played") != right
    assert "rebuilt" in boss.act("verify", match)
    assert table(ada, league, "points", "played") == right


@pytest.mark.parametrize("how", ["by its leader", "as its club closes"])
def test_cancelling_calls_off_what_is_left(wait, club, ada, ben, cleo, how):
    league = start_league(ada, club, ada, ben, cleo)
    cleo.do("resign", match_between(league, ben, cleo)).ok()
    if how == "by its leader":
        for _ in range(2):
            ada.post(f"{league['route']}/cancel").ok()
    else:
        ada.delete(f"{club['route']}/members/{ada.id}").ok(204)
        wait(5)
    assert status(ben, league) == "cancelled"
    assert sorted(match["status"] for match in ben.list("/matches")) == ["aborted", "finished"]
    assert [len(ben.inbox(kind)) for kind in ("match_finished", "league_finished")] == [1, 1]


def test_an_adult_member_sees_no_childs_match(anyone, club, ada, ben, cleo):
    mia, leo = ben.add_child("Mia"), ben.add_child("Leo")
    admit(ada, club, mia), admit(ada, club, leo)
    league = start_league(ada, club, mia, leo, ada, cleo)
    counts = [len(each.list(f"{league['route']}/matches")) for each in (ada, ben, cleo)]
    assert (counts, table(cleo, league).keys()) == ([2, 2, 1], {ada.id, cleo.id})


def test_webhooks_and_the_export(wait, club, ada, ben):
    Webhook.objects.create(url="http://127.0.0.1:9/hook", events=Webhook.Event.values)
    league = start_league(ada, club, ada, ben)
    ben.do("resign", match_between(league, ada, ben)).ok()
    running.sweep(running.process)
    events = list(WebhookDelivery.objects.order_by("id"))
    assert [each.event for each in events] == [
        "league.started",
        "match.started",
        "turn.started",
        "match.finished",
        "league.finished",
    ]
    assert {each.data["league"] for each in events} == {league["id"]}
    assert events[-1].data["standings"][0] == {
        "player": ada.id,
        "group": 1,
        "place": 1,
        "points": 2,
        "played": 1,
    }
    [entry] = ben.get("/me/export").ok()["league_entries"]
    assert (entry["league"], entry["group"]) == (league["id"], 1)
