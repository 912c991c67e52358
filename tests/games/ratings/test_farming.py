"""Who gets on the leaderboard, and who does not."""

import pytest

from games.models import Match, Rating
from games.ratings import counting
from games.rules import all_games
from tests.support.api import DAY, MANIACS, start
from tests.support.ratings import (
    assert_a_rebuild_changes_nothing,
    balance,
    rating,
    under_way,
    waited_on,
    win,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def one_match_settles(monkeypatch):
    for game in all_games().values():
        monkeypatch.setattr(type(game), "provisional_matches", 1)


def short_match(*players):
    """It is made rated afterwards, since a standard one takes many more moves."""
    options = {"turns_each": 5, "triplets_to_win": 3}  # So that no deal ends it early.
    match = start(*players, options=options, clock={"max_timeouts": 10})
    Match.objects.filter(id=match["id"]).update(rated=True)
    return match


def move_in_peace(player, match):
    """Make a move that takes a whole turn and asks nobody else a question."""
    return player.move(match, "capture")


def board(player):
    return {row["player"]["username"] for row in player.list(f"/leaderboards/{MANIACS}")}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["guests", "accounts", "one accomplice", "a ring"])
def test_twenty_who_move_a_few_times_and_resign_put_nobody_on_it(
    kind, wait, anyone, ada, ben, cleo
):
    for number in range(30 if kind == "a ring" else 20):
        players = {
            "guests": lambda n: (ada, anyone.guest()),
            "accounts": lambda n: (ada, anyone.register(f"helper{n}")),
            "one accomplice": lambda n: (ada, ben),
            "a ring": lambda n: [(ada, ben), (ben, cleo), (cleo, ada)][n % 3],
        }[kind](number)
        win(*players, moves=3)
        wait(DAY / 2)
    assert (rating(ada)["matches"], rating(ada)["provisional"]) == (20, True)
    assert rating(ada)["value"] < 1800
    assert board(ada) == set()
    assert_a_rebuild_changes_nothing()


def test_an_accomplice_who_forfeits_on_time_is_no_help(one_match_settles, wait, ada, ben):
    under_way(ada, ben, clock={"on_timeout": "forfeit"})
    wait(DAY + 1), wait(1)
    assert sorted(rating(each)["value"] for each in (ada, ben)) == [1395, 1605]
    assert board(ada) == set()


@pytest.mark.parametrize(("moves", "status"), [(0, "not_counted"), (2, "counted")])
def test_nor_is_one_who_is_skipped_to_the_end(moves, status, one_match_settles, wait, ada, ben):
    match = short_match(ada, ben)
    while match["status"] == "active":
        player = waited_on(match, [ada, ben])
        if player is ada or (moves := moves - 1) >= 0:
            match = move_in_peace(player, match)
        else:
            wait(DAY + 1)
            match = ada.see(match)
    wait(1)
    assert (match["status"], ada.see(match)["rating_status"]) == ("finished", status)
    assert board(ada) == set()
    assert_a_rebuild_changes_nothing()


def test_one_that_ended_before_everybody_moved_leaves_no_trace(wait, ada, ben):
    match = start(ada, ben)
    ada.move(match), ben.do("resign", match).ok()
    Match.objects.update(rated=True)  # As one that is pending at an upgrade.
    wait(1)
    assert ada.see(match)["rating_status"] == "not_counted"
    assert balance(ada) == balance(ben) == balance(None)


def test_those_who_play_to_the_end_get_on_it_though_a_third_leaves(
    one_match_settles, wait, moderator, ada, ben, cleo
):
    match = short_match(cleo, ada, ben)
    for player in (cleo, ada, ben):
        match = move_in_peace(player, match)
    match = cleo.do("resign", match).ok()
    while match["status"] == "active":
        match = move_in_peace(waited_on(match, [ada, ben]), match)
    wait(1)
    assert board(ada) == {"ada", "ben"}
    assert rating(cleo) == {"value": 1395, "provisional": True, "matches": 1}
    win(ada, ben), wait(1)
    assert "Done" in moderator.act("void_rating", match)
    assert (board(ada), rating(ada)["provisional"]) == (set(), True)
    assert_a_rebuild_changes_nothing()


def test_resigning_after_a_long_fight_is_real_play(monkeypatch, one_match_settles, wait, ada, ben):
    monkeypatch.setattr(counting, "ENOUGH_MOVES", 3)
    match = short_match(ada, ben)
    for player in (ada, ben) * 3:
        match = move_in_peace(player, match)
    ben.do("resign", match).ok(), wait(1)
    assert board(ada) == {"ada", "ben"}


@pytest.mark.parametrize(("played_out", "gains"), [(9, False), (10, True)])
def test_a_high_rating_gains_nothing_from_a_newcomer_who_leaves(played_out, gains, wait, ada, ben):
    Rating.objects.create(user_id=ada.id, game=MANIACS, mu=31.25, value=1750, matches=20)
    Rating.objects.create(user_id=ben.id, game=MANIACS, matches=30, cut_short=30 - played_out)
    win(ada, ben), wait(1)
    assert (rating(ada)["value"] > 1750) == gains
    assert rating(ben)["value"] < 1500
    win(ben, ada), wait(1)
    assert rating(ada)["value"] < 1750
