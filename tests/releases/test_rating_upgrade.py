"""What becomes of the ratings that release 2 stored, under another model."""

import json
from datetime import datetime
from uuid import UUID

import pytest

from games.matches.locking import lock
from games.models import Match, OpeningBalance, Rating, Seat
from games.ratings import counting
from tests.releases.test_releases import HERE, load_at_its_own_state
from tests.support.api import DAY, MANIACS, PASSWORD, Caller
from tests.support.ratings import (
    assert_a_rebuild_changes_nothing,
    balance,
    rating,
    rebuild,
    stored,
    win,
)

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def release(now):
    """In it, ada has beaten cleo twice, who resigned at once. Staff voided the second."""
    release = json.loads((HERE / "2/database.json").read_text())
    matches = release["rows"]["games.Match"]
    now.move_to(datetime.fromisoformat(max(each["updated_at"] for each in matches)))
    return release


def upgrade(release):
    load_at_its_own_state(release)
    ids = {user["username"]: user["id"] for user in release["rows"]["accounts.User"]}
    players = [Caller(release["tokens"][ids[name]]) for name in ("ada", "cleo")]
    for player, name in zip(players, ("ada", "cleo"), strict=True):
        player.id = ids[name]
    return players


def void(match_id):
    with lock(match_id) as locked:
        counting.void(locked)
    assert_a_rebuild_changes_nothing()


def test_ratings_go_on_from_their_opening_balances(release, wait):
    ada, cleo = upgrade(release)
    held = {"value": 1605, "provisional": True, "matches": 1}
    opening, old = balance(ada), Match.objects.get(rating_number=1)
    assert (rating(ada), opening["cut_short"]) == (held, 1)
    assert_a_rebuild_changes_nothing()

    later = win(cleo, ada)
    wait(1)
    assert ada.get("/me/export").ok()["opening_ratings"] == {MANIACS: held}
    assert rating(ada)["matches"] == 2
    assert_a_rebuild_changes_nothing()
    void(old.id)
    assert opening["sigma"] < balance(ada)["sigma"] < Rating().sigma
    assert (rating(ada)["matches"], balance(ada)["cut_short"]) == (1, 1)
    void(UUID(later["id"]))
    assert balance(ada) == balance(cleo) == balance(None)

    win(ada, cleo), wait(1)
    cleo.delete("/me", {"password": PASSWORD}).ok(204), wait(DAY)
    right = stored()
    Rating.objects.all().delete()
    rebuild()
    assert (stored(), OpeningBalance.objects.count()) == (right, 2)


def test_only_old_matches_that_were_played_out_keep_a_place_on_the_board(release):
    """Each finished match of one game is made a counted one, and ada is just on the board."""
    tables = release["rows"]
    finished = [
        match
        for match in tables["games.Match"]
        if (match["game"], match["status"], match["rated"]) == (MANIACS, "finished", False)
    ]
    tables["games.RatingOrder"][0]["last"] += len(finished)
    for number, match in enumerate(finished, start=4):
        match |= {"rated": True, "rating_number": number}
    for seat in tables["games.Seat"]:
        if seat["match_id"] in {match["id"] for match in finished}:
            seat |= {"mu_before": 25, "mu_after": 26}
    for row in tables["games.Rating"]:
        row["matches"] = 20
    ada, _ = upgrade(release)
    assert (rating(ada)["provisional"], ada.list(f"/leaderboards/{MANIACS}")) == (True, [])

    verdicts = []
    for match in Match.objects.filter(rating_number__gt=0, void_number=None):
        migrated = [seat.really_played for seat in match.roster]
        counting._note_who_really_played(match)
        assert migrated == [seat.really_played for seat in match.roster]
        if Seat.objects.filter(match=match, user=ada.id).exists():
            verdicts.append(all(migrated))
    assert set(verdicts) == {True, False}
    assert balance(ada)["cut_short"] == verdicts.count(False)

    void(Match.objects.get(rating_number=1).id)  # Before any rebuild.
    assert (rating(ada)["value"], rating(ada)["matches"]) == (1500, 19)
    assert balance(ada)["cut_short"] == verdicts.count(False) - 1
