import threading

import pytest
from django.core.management import call_command
from django.db import connection

from games.models import Match, Rating, RatingOrder, Seat
from games.ratings import counting, rebuilding
from games.scheduler import sweeps
from tests.support.api import DAY, MANIACS, MONKEYS, PASSWORD, column, start
from tests.support.ratings import RATED, rating, rebuild, stored, under_way, win

pytestmark = pytest.mark.django_db


def changes(player, match):
    seats = player.see(match)["seats"]
    return {seat["player"]["username"]: seat["rating_change"] for seat in seats}


def test_a_match_counts_after_its_commit(wait, ada, ben, cleo):
    match = win(ada, ben, cleo)
    seen = ada.get(f"/matches/{match['id']}")
    assert (seen.json["rating_status"], rating(ada)) == ("pending", None)
    wait(1), wait(1)
    expected = [1605, 1500, 1395]
    assert [rating(each) for each in (ada, ben, cleo)] == [
        {"value": value, "provisional": True, "matches": 1} for value in expected
    ]
    again = ada.get(f"/matches/{match['id']}", headers={"If-None-Match": seen.headers["ETag"]})
    assert again.ok()["rating_status"] == "counted"
    assert changes(ada, match)["ada"] == {"before": 1500, "after": expected[0]}
    assert ada.get("/me/export").ok()["ratings"] == {MANIACS: rating(ada)}
    assert not ada.do("rematch", match).ok(201)["rated"]
    call_command("verify_log")


@pytest.mark.parametrize(
    ("field", "wrong"),
    [
        ("options", {"options": {"turns_each": 5}}),
        ("options", {"options": {"first_seat": 1}}),
        ("seating", {"seating": "joined"}),
        ("bots", {"bots": 1}),
        ("clock.on_timeout", {"clock": {"on_timeout": "bot"}}),
    ],
)
def test_a_rated_match_is_standard(ada, field, wrong):
    form = {"game": MANIACS, "seat_count": 2, "rated": True} | wrong
    ada.post("/matches", form).refused(400, "invalid", field=field)


def test_no_bot_or_child_comes_in_later(ada, ben):
    mia, form = ada.add_child("Mia"), {"game": MANIACS, "seat_count": 2, "rated": True}
    lobby = ada.create(**RATED)
    invite = f"/matches/{lobby['id']}/invitations"
    ada.do("bots", lobby).refused(400, "invalid", field="bots")
    ada.post(invite, {"invite": [mia.id]}).refused(400, "invalid", field="invite")
    mia.join(lobby).refused(400, "invalid")
    mia.post("/matches", form).refused(400, "invalid", field="rated")
    ben.post("/matches", form | {"invite": [mia.id]}).refused(403, "forbidden")


def test_every_way_in_says_that_it_is_rated(client, anyone, ada, ben, cleo):
    lobby = ada.create(seat_count=3, invite=["ben"], visibility="public", **RATED)
    assert "a rated match" in ben.inbox("invited")[0]["text"]
    assert ben.list("/me/invitations")[0]["match"]["rated"]
    assert anyone.get(f"/join_codes/{lobby['join_code']}").ok()["rated"]
    assert "It is a rated match." in client.get(f"/join/{lobby['join_code']}").text
    assert [each["rated"] for each in cleo.list("/matches/open")] == [True]
    assert cleo.list("/matches/open?rated=false") == []
    assert not cleo.post("/matches/quick", {"game": MANIACS, "seat_count": 3}).ok()["rated"]


def test_quick_match_prefers_a_near_rating_but_takes_any(now, anyone, ada, ben, cleo):
    for player, value in ((ada, 2200), (cleo, 1450)):
        Rating.objects.create(user_id=player.id, game=MANIACS, value=value)
    far = ada.create(visibility="public", **RATED)
    now.shift(1)
    near = ben.create(visibility="public", **RATED)
    form = {"game": MANIACS, "seat_count": 2, "rated": True}
    found = [player.post("/matches/quick", form).ok()["id"] for player in (cleo, anyone.guest())]
    assert found == [near["id"], far["id"]]


def test_an_aborted_match_counts_for_nothing(wait, ada, ben):
    match = start(ada, ben, clock={"max_timeouts": 2}, **RATED)
    for _ in range(4):
        wait(DAY + 1)
    assert (ada.see(match)["rating_status"], rating(ada)) == ("not_counted", None)


def test_the_same_people_gain_from_three_matches_a_day(wait, ada, ben, cleo):
    for _ in range(4):
        match = win(ada, ben)
        wait(1)
    assert (ada.see(match)["rating_status"], rating(ada)["matches"]) == ("not_counted", 3)
    match = win(ada, cleo, ben)
    wait(1)
    assert [name for name, change in sorted(changes(ada, match).items()) if change] == [
        "ben",
        "cleo",
    ]
    wait(DAY)
    win(ada, ben)
    wait(1)
    assert rating(ada)["matches"] == 4


def test_two_people_reach_the_daily_limit_together(wait, ada, ben, cleo):
    for players in [(ada, ben)] * 3 + [(ada, cleo, ben)] * 3 + [(cleo, ada)]:
        match = win(*players)
        wait(1)
    assert ada.see(match)["rating_status"] == "not_counted"


def test_a_rated_quick_match_takes_only_the_clock_that_was_asked_for(ada, ben):
    hasty = ada.create(visibility="public", clock={"turn_seconds": 60}, **RATED)
    found = ben.post("/matches/quick", {"game": MANIACS, "seat_count": 2, "rated": True}).ok()
    assert found["id"] != hasty["id"]
    assert found["clock"]["turn_seconds"] == DAY


def test_a_match_that_is_counted_during_a_rebuild_stays_counted(monkeypatch, wait, ada, ben, cleo):
    win(ada, ben), wait(1)
    differing = rebuilding.Rebuild._differing

    def count_another_first(rebuild, *arguments):
        monkeypatch.undo()
        win(ada, cleo), wait(1)
        return differing(rebuild, *arguments)

    monkeypatch.setattr(rebuilding.Rebuild, "_differing", count_another_first)
    list((run := rebuilding.Rebuild(MANIACS)).run())
    assert (run.corrected, rating(ada)["matches"], rating(cleo)["matches"]) == (0, 2, 1)


def test_a_failure_half_way_counts_nothing_and_the_next_try_all(monkeypatch, wait, ada, ben):
    match = win(ada, ben)
    with monkeypatch.context() as patch:
        save = counting.save
        patch.setattr(counting, "save", lambda ratings: (save(ratings), 1 / 0))
        wait(1)
    assert not Rating.objects.exists()
    wait(60)
    assert (rating(ada)["matches"], ada.see(match)["rating_status"]) == (1, "counted")
    assert Match.objects.get().clock_failures == 0


@pytest.mark.django_db(transaction=True)
def test_matches_of_one_player_that_end_together_each_count_once(anyone, ada):
    for _ in range(6):
        win(ada, anyone.guest())
    ids = list(Match.objects.values_list("id", flat=True))

    def work(order):
        while Match.objects.filter(rating_number=None).exists():
            sweeps.process_matches(order)
        connection.close()

    threads = [threading.Thread(target=work, args=[ids[n:] + ids[:n]]) for n in range(4)]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    assert sorted(Match.objects.values_list("rating_number", flat=True)) == [1, 2, 3, 4, 5, 6]
    assert rating(ada)["matches"] == 6
    assert f"{MANIACS}: done, with 0 corrected." in rebuild()


def test_voiding_and_a_rebuild_from_the_matches_alone(monkeypatch, wait, moderator, ada, ben, cleo):
    monkeypatch.setattr(rebuilding, "BATCH_SIZE", 2)
    first = win(ada, ben)
    wait(1)
    win(cleo, ada), win(ben, cleo, game=MONKEYS)
    wait(1)
    assert "Rating 1500 to 1605" in moderator.see(first)
    before = rating(ada)["value"]
    assert "Done" in moderator.act("void_rating", first, reason="They agreed on it.")
    assert "Refused" in moderator.act("void_rating", first)
    assert (rating(ada)["value"] - before, rating(ben)) in ((-105, None), (-106, None))
    assert (ada.see(first)["rating_status"], column(ada.see(first), "rating_change")) == (
        "voided",
        [None, None],
    )
    assert f"{rating(ada)['value']} (provisional)" in moderator.read(
        f"accounts/user/{ada.id}/change/"
    )
    for _ in range(4):
        win(ben, ada)
        wait(1)
    under_way(ada, cleo)
    cleo.delete("/me", {"password": PASSWORD}).ok(204)
    wait(1)

    right = stored()
    assert f"{MANIACS}: 2 of 8\n" in rebuild()
    assert stored() == right
    Rating.objects.all().delete(), RatingOrder.objects.all().delete()
    Rating.objects.create(user=moderator.user, game=MANIACS)
    Seat.objects.update(mu_before=1, mu_after=None, sigma_ratio=2)
    rebuild()
    assert stored() == right
    assert RatingOrder.objects.get(game=MANIACS).last == 8


def test_head_to_head_counts_finished_matches_rated_or_not(ada, ben, cleo):
    win(ada, cleo, ben), win(ada, ben, rated=False), win(ben, ada, game=MONKEYS)
    win(ben, cleo), start(ada, ben)
    profile = ada.get(f"/users/{ben.id}").ok()
    assert profile["against_you"] == {"played": 3, "ahead": 1, "behind": 2}
    assert profile["games"][0]["against_you"] == {"played": 2, "ahead": 0, "behind": 2}
    assert ada.get(f"/users/{ada.id}").ok()["against_you"]["played"] == 0
