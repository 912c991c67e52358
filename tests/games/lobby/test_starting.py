"""A match that nobody hosts, started as a sweep or another server would start it."""

from functools import partial

import pytest
from django.db import IntegrityError, transaction

from accounts.models import User
from games.lobby import join_codes, starting
from games.lobby.match_settings import ClockSettings, MatchSettings
from games.models import Match, Seat, UsedKey
from tests.support.api import MANIACS, PASSWORD, column
from tests.support.threads import together
from webapi.problems import Forbidden, IdempotencyKeyReused, Invalid, QuotaExceeded

pytestmark = pytest.mark.django_db


def users(*players):
    return [User.objects.get(id=player.id) for player in players]


def start(people, key="", source=Match.Source.STAFF, **chosen):
    usual = {"game": MANIACS, "seat_count": len(people) + chosen.get("bots", 0)}
    settings = MatchSettings(**usual | chosen, seating="joined")
    match, is_new = starting.start(people, settings, source=source, key=key)
    return {"id": str(match.id)}, is_new


def test_it_is_read_listed_played_rematched_and_exported(boss, ada, ben):
    match, is_new = start(users(ben, ada))
    seen = ada.see(match)
    assert (is_new, seen["status"], seen["you"], seen["host"]["id"]) == (True, "active", 1, ben.id)
    assert [each["id"] for each in ben.list("/matches?my_turn=true")] == [match["id"]]
    assert (len(ada.inbox("match_started")), len(ben.inbox("your_turn"))) == (1, 1)
    assert ben.move(match)["version"] > 1
    assert column(ben.do("resign", match).ok(), "rank") == [2, 1]
    again = ada.do("rematch", match).ok(201)
    assert (again["host"]["id"], ben.do("rematch", match).ok()["status"]) == (ada.id, "active")
    assert match["id"] in str(ada.get("/me/export").ok()["matches"])
    assert "Source Staff" in boss.see(match)
    assert "Source A rematch" in boss.see(again)


def test_somebody_alone_with_bots_is_told_of_their_turn(ada):
    start(users(ada), bots=1)
    assert len(ada.inbox("your_turn")) == 1


def test_one_key_gives_one_match_even_after_a_player_has_gone(ada, ben):
    match, _ = start(people := users(ada, ben), "table-1")
    assert start(people, "table-1") == (match, False)
    assert start(people, "table-2")[1]
    assert start(people, "table-1", source=Match.Source.DEMO)[1]
    assert [start(people)[1], start(people)[1]] == [True, True]
    ada.delete("/me", {"password": PASSWORD}).ok(204)
    assert start(people, "table-1") == (match, False)


def test_a_key_is_refused_with_other_arguments(ada, ben, cleo):
    start(users(ada, ben), "key")
    for people, chosen in [((ben, ada), {}), ((ada, cleo), {}), ((ada, ben), {"bots": 1})]:
        with pytest.raises(IdempotencyKeyReused):
            start(users(*people), "key", **chosen)
    assert Match.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_twins_get_one_match_even_if_it_fills_the_quota(settings, ada, ben):
    settings.TURNPOST_LIMITS = settings.TURNPOST_LIMITS | {"live_matches": 1}
    results = together(*[partial(start, users(ada, ben), "key")] * 4)
    assert sorted(is_new for _, is_new in results) == [False, False, False, True]
    assert {match["id"] for match, _ in results} == {str(Match.objects.get().id)}


@pytest.mark.django_db(transaction=True)
def test_of_two_tables_that_race_for_one_key_one_is_refused(anyone, ada, ben, cleo):
    def is_started(people):
        try:
            return start(people, "key")[1]
        except IdempotencyKeyReused:
            return None

    tables = users(ada, ben), users(cleo, anyone.guest())
    assert set(together(*(partial(is_started, each) for each in tables))) == {True, None}
    assert Match.objects.count() == 1


def refused(problem, people, words, **chosen):
    before = Match.objects.count(), Seat.objects.count()
    with transaction.atomic():
        with pytest.raises(problem) as caught:
            start(people, "key", **chosen)
        assert (Match.objects.count(), Seat.objects.count()) == before
    assert words in caught.value.in_words
    assert not UsedKey.objects.exists()


def test_a_block_between_any_two_refuses_it(ada, ben, cleo):
    people = users(ada, ben, cleo)
    cleo.put(f"/me/blocks/{ben.id}").ok(204)
    refused(Forbidden, people, "ben and cleo may not meet")


def test_a_child_plays_only_in_private_with_family_and_friends(ada, ben):
    mia = ada.add_child("Mia")
    refused(Forbidden, users(ada, ben, mia), "may not meet")
    refused(Forbidden, users(ada, mia), "only in private", visibility="public")
    ada.introduce(mia, ben)
    match, _ = start(users(ben, mia))
    assert (mia.see(match)["you"], ada.see(match)["you"]) == (1, None)


def test_a_guest_plays_and_sees_no_name_that_a_stranger_chose(anyone, ada):
    guest = anyone.guest()
    match, _ = start(people := users(guest, ada))
    assert column(guest.see(match), "player")[1]["username"] == people[1].generated_name


def test_an_account_that_has_gone_since_it_was_read_refuses_it(anyone, ada, ben):
    people = users(ada, ben, guest := anyone.guest())
    ben.delete("/me", {"password": PASSWORD}).ok(204)
    User.objects.filter(id=guest.id).delete()
    for gone in people[1:]:
        refused(Forbidden, [people[0], gone], "closed")


def test_one_full_quota_refuses_it_and_leaves_the_key_unused(settings, ada, ben):
    settings.TURNPOST_LIMITS = settings.TURNPOST_LIMITS | {"live_matches": 1}
    lobby = ben.create()
    refused(QuotaExceeded, users(ada, ben), "matches open or under way")
    ben.do("leave", lobby).ok(204)
    assert start(users(ada, ben), "key")[1]


def test_bad_arguments_are_named(ada, ben, cleo):
    two = users(ada, ben)
    refused(Invalid, two, "fill every seat", seat_count=3)
    refused(Invalid, users(ada, ben, cleo), "a seat for each", seat_count=2)
    refused(Invalid, users(ada, ada), "different players")
    refused(Invalid, [], "different players", seat_count=2)
    refused(Invalid, two, "Expected one of", game="chess")
    refused(Invalid, two, "at least", clock=ClockSettings(turn_seconds=0))
    refused(Invalid, two, "numbered from 0 to 1", options={"first_seat": 2})


def test_a_join_code_that_is_taken_meanwhile_is_drawn_again_but_not_for_ever(ada, ben, monkeypatch):
    taken = ada.create()["join_code"]
    monkeypatch.setattr(join_codes, "unused", partial(next, iter([taken, "AAAA-BBBB"])))
    assert ada.see(start(users(ada, ben))[0])["join_code"] == "AAAA-BBBB"
    monkeypatch.setattr(join_codes, "unused", lambda: taken)
    with pytest.raises(IntegrityError):
        start(users(ada, ben))


def test_a_rematch_keeps_a_clock_that_is_no_longer_offered(settings, ada, ben):
    match, _ = start(users(ada, ben), clock=ClockSettings(60, "bot", 2, vacation=False))
    clock = ada.do("resign", match).ok()["clock"]
    settings.TURNPOST_MIN_TURN_SECONDS = 3600
    assert ada.do("rematch", match).ok(201)["clock"] == clock
