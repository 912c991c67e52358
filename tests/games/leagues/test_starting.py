"""Opening a league, entering it, and starting it."""

from itertools import islice
from uuid import UUID

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.sign_in.signup import GUEST_LIFE
from games.leagues import drawing, running, starting
from games.models import League, Match, Pairing, Rating
from tests.support.api import DAY, HOUR, MANIACS, MONKEYS
from tests.support.clubs import admit, league_form, new_club, open_league, start_league, table
from tests.support.families import texts

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


@pytest.fixture
def in_background(monkeypatch):
    """Treat a small league as a large one: a request does none of it, and a step deals one."""
    monkeypatch.setattr(running, "LARGEST_GROUP", 0)
    monkeypatch.setattr(starting, "MATCHES_A_STEP", 1)


def pairs():
    return sorted(sorted(each.username for each in match.people) for match in Match.objects.all())


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"days": 0}, "ends_at"),
        ({"days": 367}, "ends_at"),
        ({"game": "chess"}, "game"),
        ({"options": {"row_size": 99}}, "options.row_size"),
        ({"clock": {"turn_seconds": 0}}, "clock.turn_seconds"),
    ],
)
def test_bad_terms_name_their_field(club, ada, change, field):
    ada.post("/leagues", league_form(club, **change)).refused(400, "invalid", field=field)


def test_a_double_tap_opens_one_league(club, ada, ben):
    form, key = league_form(club), {"Idempotency-Key": "once"}
    made = ada.post("/leagues", form, headers=key).ok(201)
    assert ada.post("/leagues", form, headers=key).ok(200) == made
    other = form | {"game": MANIACS}
    ada.post("/leagues", other, headers=key).refused(422, "idempotency_key_reused")
    assert texts(ben, "league_opened") == [
        "Your club's members can now enter a league of Too Many Monkeys."
    ]


@pytest.mark.parametrize(
    ("terms", "length"),
    [
        ({"game": MANIACS}, "38 days"),
        ({"game": MANIACS, "clock": {"turn_seconds": HOUR}}, None),
        ({"game": MANIACS, "options": {"triplets_to_win": 1, "turns_each": 5}}, None),
        ({"game": MONKEYS, "clock": {"turn_seconds": 14 * DAY}}, "42 days"),
    ],
)
def test_the_start_says_if_the_clock_is_unlikely_to_fit(club, ada, ben, terms, length):
    league = start_league(ada, club, ada, ben, days=30, **terms)
    words = f"With this clock a match usually takes {length}, so many may not finish in time."
    assert league["warning"] == (length and words)
    assert (words in texts(ben)[-1]) == bool(length)


def test_all_matches_start_at_once_with_one_notice_each(club, ada, ben, cleo):
    league = open_league(ada, club, ada, ben, cleo)
    ben.post(f"{league['route']}/entry").ok(200)
    for _ in range(2):
        assert ada.post(f"{league['route']}/start").ok(202)["status"] == "active"
    matches = ben.list(f"{league['route']}/matches")
    assert {(m["league"], m["status"], m["clock"]["vacation"]) for m in matches} == {
        (league["id"], "active", False)
    }
    assert len({m["seats"][m["waiting_on"][0]["seat"]]["player"]["id"] for m in matches}) == 3
    assert [each["kind"] for each in ben.inbox()] == ["club", "league_started"]


def test_entries_close_at_the_start(club, ada, ben, cleo):
    league = open_league(ada, club)
    ada.post(f"{league['route']}/start").refused(409, "too_few_players")
    for entrant in (ada, ben, cleo):
        entrant.post(f"{league['route']}/entry").ok(201)
    cleo.delete(f"{league['route']}/entry").ok(204)
    ada.post(f"{league['route']}/start").ok(202)
    cleo.post(f"{league['route']}/entry").refused(409, "league_not_open")
    assert pairs() == [["ada", "ben"]]


def test_a_child_cannot_undo_a_guardians_withdrawal(club, ada, ben):
    mia, leo = ben.add_child("Mia"), ben.add_child("Leo")
    admit(ada, club, mia), admit(ada, club, leo)
    league = open_league(ada, club, mia, leo)
    for child in (mia, leo):
        ben.delete(entry := f"{league['route']}/entry", {"child": child.id}).ok(204)
    mia.post(entry).refused(403, "forbidden")
    ben.post(entry, {"child": mia.id}).ok(201)
    started = ada.post(f"{league['route']}/start").ok(202)
    assert ([each["id"] for each in started["entrants"]], pairs()) == ([mia.id], [])


def test_a_league_whose_game_is_taken_away(in_background, settings, wait, club, ada, ben):
    started, waiting = start_league(ada, club, ada, ben, days=1), open_league(ada, club, ada)
    settings.TURNPOST_GAMES = [MANIACS]
    ada.post(f"{waiting['route']}/start").refused(409, "game_unavailable")
    wait(5), wait(DAY)
    assert ada.get(started["route"]).ok()["status"] == "cancelled"


def test_a_walkover_outlasts_the_guest_who_gave_it(in_background, wait, anyone, club, ada):
    admit(ada, club, guest := anyone.guest())
    league = start_league(ada, club, ada, guest)
    next(running.steps(UUID(league["id"])))
    guest.delete(f"{league['route']}/entry").ok(204)
    wait(5), wait(GUEST_LIFE)
    assert User.objects.get(id=guest.id).erased_at
    assert Pairing.objects.get().walkover is not None


def test_groups_go_by_rating(monkeypatch, anyone, club, ada, ben, cleo):
    monkeypatch.setattr(drawing, "LARGEST_GROUP", 2)
    admit(ada, club, dev := anyone.register("dev"))
    for player, mu in ((ada, 30), (ben, 20), (dev, 40)):
        Rating.objects.create(user_id=player.id, game=MONKEYS, mu=mu)
    league = start_league(ada, club, ada, ben, cleo, dev)
    assert table(ada, league, "group") == {dev.id: (1,), ada.id: (1,), cleo.id: (2,), ben.id: (2,)}


def test_children_play_only_children_and_a_lone_one_is_told(club, ada, ben, cleo):
    admit(ada, club, mia := ben.add_child("Mia"))
    league = open_league(ada, club, ben, cleo)
    ben.post(f"{league['route']}/entry", {"child": mia.id}).ok(201)
    cleo.delete(f"{league['route']}/entry", {"child": mia.id}).refused(404, "not_found")
    ada.post(f"{league['route']}/start").ok(202)
    assert pairs() == [["ben", "cleo"]]
    assert texts(mia)[-1].endswith("but it has nobody for you to play.")
    assert sum("nobody for them to play" in text for text in texts(ben)) == 1
    assert mia.id not in str(cleo.get(league["route"]).ok())


@pytest.mark.parametrize("when", ["before the draw", "after it"])
def test_two_who_have_blocked_each_other_are_not_paired(in_background, club, ada, ben, cleo, when):
    league = start_league(ada, club, ada, ben, cleo)
    steps = running.steps(UUID(league["id"]))
    if when == "after it":
        next(steps)
    ben.put(f"/me/blocks/{cleo.id}").ok(204)
    list(steps)
    assert pairs() == [["ada", "ben"], ["ada", "cleo"]]
    assert texts(cleo, "league_started") == texts(ada, "league_started")


def test_the_limit_of_live_matches_is_checked_on_entry_alone(settings, club, ada, ben, cleo):
    settings.TURNPOST_LIMITS = {"live_matches": 8}
    league = open_league(ada, club, ada, ben)
    ada.post(f"{open_league(ada, club)['route']}/entry").refused(409, "quota_exceeded")
    cleo.create(), cleo.create(), ben.create()
    cleo.post(f"{league['route']}/entry").refused(409, "quota_exceeded")
    settings.TURNPOST_LIMITS = {"live_matches": 1}
    ada.post(f"{league['route']}/start").ok(202)
    assert len(ben.list(f"{league['route']}/matches")) == 1


@pytest.mark.parametrize("done", range(1, 6))
def test_a_start_that_is_cut_short_goes_on(in_background, wait, club, ada, ben, cleo, done):
    league = start_league(ada, club, ada, ben, cleo)
    assert league["starting"]
    list(islice(running.steps(UUID(league["id"])), done))
    wait(5)
    assert pairs() == [["ada", "ben"], ["ada", "cleo"], ["ben", "cleo"]]
    assert [len(texts(each, "league_started")) for each in (ada, ben, cleo)] == [1, 1, 1]
    assert not ada.get(league["route"]).ok()["starting"]
    assert not League.objects.get().is_due


@pytest.mark.parametrize("how", ["withdraws", "has left, and their entry has yet to end"])
def test_somebody_who_goes_before_their_deal_forfeits(in_background, club, ada, ben, cleo, how):
    league = start_league(ada, club, ada, ben, cleo)
    next(steps := running.steps(UUID(league["id"])))
    if how == "withdraws":
        cleo.delete(f"{league['route']}/entry").ok(204)
    else:
        League.objects.get().club.memberships.filter(user=cleo.id).delete()
    list(steps)
    assert pairs() == [["ada", "ben"]]
    assert table(ada, league, "points", "played") == {
        ada.id: (2, 1),
        ben.id: (2, 1),
        cleo.id: (0, 2),
    }


def test_a_league_that_fails_holds_up_no_other(in_background, settings, wait, club, ada, ben):
    start_league(ada, club, ada, ben, game=MANIACS, days=1), start_league(ada, club, ada, ben)
    offered, settings.TURNPOST_GAMES = settings.TURNPOST_GAMES, [MONKEYS]
    wait(5)
    assert [match.game for match in Match.objects.all()] == [MONKEYS]
    settings.TURNPOST_GAMES = offered
    wait(60)
    assert Match.objects.count() == 2


def test_a_sweep_comes_back_at_once_to_a_league_whose_time_ran_out(
    in_background, monkeypatch, club, ada, ben, cleo
):
    monkeypatch.setattr(running, "SECONDS_AT_A_TIME", -1)
    start_league(ada, club, ada, ben, cleo)
    running.sweep(running.process)
    assert Match.objects.count() == 3


def test_standings_take_a_fixed_number_of_statements(now, ada, ben):
    children = [ben.add_child(f"Kim {letter}") for letter in "abcde"]
    club, counts = new_club(ada, *children), []
    for entrants in (children[:2], children):
        league = start_league(ada, club, *entrants)
        with CaptureQueriesContext(connection) as statements:
            assert len(table(ada, league)) == len(entrants)
        counts.append(len(statements))
    assert counts[0] == counts[1]
