"""Voiding a match takes back all that it did."""

import pytest

from games.models import Rating, RatingSpread
from tests.support.api import DAY, HOUR, MANIACS
from tests.support.ratings import assert_a_rebuild_changes_nothing, balance, rating, win

pytestmark = pytest.mark.django_db


@pytest.fixture
def counted(wait):
    def counted(*players):
        match = win(*players)
        wait(HOUR)
        return match

    return counted


@pytest.fixture
def void(moderator):
    def void(match):
        assert "Done" in moderator.act("void_rating", match)
        assert_a_rebuild_changes_nothing()

    return void


def test_somebodys_only_match_leaves_them_as_if_they_had_never_played(counted, void, ada, ben):
    def shown():
        profile = ben.get(f"/users/{ada.id}").ok()
        friends = ada.get(f"/leaderboards/{MANIACS}?scope=friends").ok()
        return (
            profile["games"],
            profile["against_you"],
            friends,
            ada.get("/me/export").ok()["ratings"],
        )

    before = shown()
    match = counted(ada, ben)
    assert all(now != then for now, then in zip(shown(), before, strict=True))
    void(match)
    assert shown() == before
    assert balance(ada) == balance(ben) == balance(None)


def test_the_latest_match_leaves_each_rating_as_it_was(counted, void, ada, ben, cleo):
    counted(ada, ben), counted(cleo, ada)
    before = [balance(each) for each in (ada, ben, cleo)]
    void(counted(ben, cleo, ada))
    assert [balance(each) for each in (ada, ben, cleo)] == [
        each | {"sigma": pytest.approx(each["sigma"])} for each in before
    ]


def test_matches_can_be_voided_in_any_order(counted, void, ada, ben, cleo):
    first = counted(ada, ben)
    after_first = balance(ada)
    second, third = counted(cleo, ada), counted(ada, ben, cleo)
    void(second), void(third)
    assert balance(ada) == after_first | {
        name: pytest.approx(after_first[name]) for name in ("mu", "sigma")
    }
    void(first)
    assert balance(ada) == balance(None)


def test_it_no_longer_counts_towards_the_daily_limit(counted, void, ada, ben, cleo):
    matches = [counted(ada, ben) for _ in range(3)]
    limited = counted(ada, cleo, ben)
    assert rating(ada)["matches"] == 3
    void(limited), void(matches[0])
    assert ada.see(counted(ada, ben))["rating_status"] == "counted"
    assert rating(ada)["matches"] == rating(ben)["matches"] == 3


def test_whom_it_kept_on_the_board_leaves_it_and_its_count(now, wait, moderator, ada, ben):
    win(ada, ben), wait(1)
    Rating.objects.filter(user=ada.id).update(matches=30)
    now.shift(91 * DAY)
    match = win(ada, ben)
    wait(1), wait(HOUR + 1)
    spread = RatingSpread.objects.get(game=MANIACS)
    assert (len(spread.counts), len(ada.list(f"/leaderboards/{MANIACS}"))) == (1, 1)
    moderator.client.force_login(moderator.user)
    assert "Done" in moderator.act("void_rating", match)
    wait(1)
    spread.refresh_from_db()
    assert (spread.counts, ada.list(f"/leaderboards/{MANIACS}")) == ([], [])
