import hashlib
import re

import pytest

from games.lobby.limits import WRONG_CODES
from games.models import Match
from tests.support.api import MANIACS, MONKEYS, column, start, waiting

pytestmark = pytest.mark.django_db


def names(match):
    return [(seat["seat"], seat["player"]["username"]) for seat in match["seats"]]


def test_the_games_are_listed_for_anyone(anyone):
    games = {game["slug"]: game for game in anyone.get("/games").ok()["results"]}
    assert (games[MONKEYS]["min_seats"], games[MONKEYS]["max_seats"]) == (2, 6)
    assert games[MANIACS]["options_schema"]["properties"]["turns_each"]["default"] == 30


def test_a_new_match_shows_its_defaults(now, ada):
    match = ada.post("/matches", {"game": MANIACS, "seat_count": 2}).ok(201)
    assert re.fullmatch(r"[A-Z2-9]{4}-[A-Z2-9]{4}", match.pop("join_code"))
    assert match.pop("join_url").startswith("/play#/join/")
    player = {"id": ada.id, "username": "ada", "bot": False, "deleted": False, "nickname": None}
    player["avatar"] = None
    assert match == {
        "id": match["id"],
        "game": MANIACS,
        "status": "open",
        "version": 0,
        "visibility": "private",
        "host": player,
        "seat_count": 2,
        "seating": "random",
        "rules_version": 1,
        "created_at": "2027-01-01T09:30:00Z",
        "updated_at": "2027-01-01T09:30:00Z",
        "started_at": None,
        "ended_at": None,
        "nudged_at": None,
        "paused_by_staff": False,
        "paused_until": None,
        "invited": [],
        "free_seats": 1,
        "rematch": None,
        "rematch_of": None,
        "successor": None,
        "phrases_heard": 0,
        "phrases_muted": False,
        "league": None,
        "rated": False,
        "rating_status": None,
        "options": {"first_seat": 0, "triplets_to_win": None, "turns_each": 30},
        "clock": {
            "turn_seconds": 86400,
            "on_timeout": "skip",
            "max_timeouts": 3,
            "vacation": True,
            "bank_seconds": 0,
        },
        "seats": [
            {
                "seat": 0,
                "player": player,
                "status": "playing",
                "timeouts": 0,
                "bank_seconds": 0,
                "rank": None,
                "has_moved": False,
                "wants_pause": False,
                "wants_call_off": False,
                "vacation_until": None,
                "rating_change": None,
                "score": None,
                "bot_level": None,
            }
        ],
        "you": 0,
        "waiting_on": [],
        "view": None,
        "legal_actions": [],
        "fairness": {
            "chosen": False,
            "commitment": hashlib.sha256(Match.objects.get().seed).hexdigest(),
            "seed": None,
        },
    }


def test_what_people_type_just_works(ada):
    match = ada.create(" Too-Many-Monkeys", 2.0, options={"direction": "CounterClockwise "})
    assert (match["game"], match["seat_count"]) == (MONKEYS, 2)
    assert match["options"]["direction"] == "counterclockwise"
    assert ada.get(f"/matches/{match['id'].upper()}/").ok() == match


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("game", "chess"),
        *(("seat_count", count) for count in (1, 6, True, "2", 2.5, 10**30, None)),
        ("visibility", "secret"),
        ("colour", "red"),
        *(("bots", count) for count in (-1, 2, True)),
        ("options", []),
        ("options.row_size", 3),
        *(("options.first_seat", seat) for seat in (-1, 2, True)),
        *(("options.turns_each", turns) for turns in (4, 201, 10**30)),
        ("options.triplets_to_win", 0),
        ("clock", 60),
        *(("clock.turn_seconds", seconds) for seconds in (59, 30 * 86400 + 1)),
        ("clock.max_timeouts", 11),
        ("clock.on_timeout", "wait"),
        ("clock.snooze", 1),
    ],
)
def test_a_bad_match_names_its_field(ada, field, value):
    outer, _, inner = field.partition(".")
    form = {"game": MANIACS, "seat_count": 2} | {outer: {inner: value} if inner else value}
    ada.post("/matches", form).refused(400, "invalid", field=field)
    assert not Match.objects.exists()


def test_an_idempotency_key_gives_one_match_for_each_user(ada, ben):
    form, key = {"game": MANIACS, "seat_count": 2}, {"Idempotency-Key": "k1"}
    match = ada.post("/matches", form, headers=key).ok(201)
    assert ada.post("/matches", dict(reversed(form.items())), headers=key).ok(200) == match
    ada.post("/matches", form | {"seat_count": 3}, headers=key).refused(
        422, "idempotency_key_reused"
    )
    assert ben.post("/matches", form, headers=key).ok(201)["id"] != match["id"]
    ada.do("leave", match).ok(204)
    assert ada.post("/matches", form, headers=key).ok(200)["status"] == "aborted"
    long_key = {"Idempotency-Key": "k" * 256}
    ada.post("/matches", form, headers=long_key).refused(400, "invalid", field="Idempotency-Key")


def test_a_join_code_that_is_taken_is_drawn_again(ada, monkeypatch):
    codes = iter(ada.create()["join_code"].replace("-", "") + "AAAABBBB")
    monkeypatch.setattr("accounts.codes.secrets.choice", lambda alphabet: next(codes))
    assert ada.create()["join_code"] == "AAAA-BBBB"


def test_the_last_seat_starts_the_match(now, ada, ben, cleo):
    match = ada.create()
    typed = f" {match['join_code'].lower().replace('-', ' – ')} "
    joined = ben.post("/matches/join", {"code": typed}).ok()
    assert (joined["status"], joined["version"], joined["you"]) == ("active", 1, 1)
    assert joined["options"]["triplets_to_win"] == 1
    assert joined["waiting_on"] == [
        {
            "seat": 0,
            "since": 1,
            "deadline": "2027-01-02T09:30:00Z",
            "seconds_left": None,
            "bank_from": None,
        }
    ]
    [deal] = ben.log(match)
    assert (deal["seat"], deal["by"], deal["action"]) == (None, "system", {"type": "start"})
    assert ben.join(match).ok() == ben.do("join", match).ok() == joined
    cleo.join(match).refused(409, "match_not_open")


def test_random_seating_gives_either_order(ada, ben):
    assert {start(ada, ben, seating="random")["you"] for _ in range(24)} == {0, 1}


def test_a_private_match_does_not_exist_for_a_stranger(ada, ben, cleo):
    match = start(ada, ben)
    route = f"/matches/{match['id']}"
    unknown = cleo.get("/matches/00000000-0000-0000-0000-000000000000").refused(404, "not_found")
    answers = [cleo.get(route), cleo.get(f"{route}/moves"), cleo.send(match, {"type": "x"})]
    answers += [cleo.do(verb, match) for verb in ("join", "start", "leave", "resign")]
    assert {answer.refused(404, "not_found")["detail"] for answer in answers} == {unknown["detail"]}


def test_anyone_signed_in_may_watch_or_join_a_public_match(anyone, ada, ben):
    match = ada.create(visibility="public")
    anyone.get(f"/matches/{match['id']}").refused(401, "unauthenticated")
    watched = ben.see(match)
    assert (watched["you"], watched["join_code"]) == (None, None)
    assert ben.do("join", match).ok()["you"] == 1


def test_wrong_codes_are_limited(now, ada, ben, settings):
    match = ada.create(seat_count=3)
    for _ in range(WRONG_CODES.times):
        ben.join({"join_code": "WRONG"}).refused(404, "not_found")
    ben.join(match).refused(429, "throttled")
    ada.join(match).ok()
    settings.TURNPOST_THROTTLE = False
    ben.join(match).ok()


def test_the_host_starts_early(ada, ben, cleo):
    match = ada.create(seat_count=5, options={"first_seat": 4})
    ada.do("start", match).refused(409, "too_few_players")
    ben.join(match).ok()
    ben.do("start", match).refused(403, "forbidden")
    started = ada.do("start", match).ok()
    assert (started["seat_count"], waiting(started)) == (2, [0])
    assert started["options"] == {"first_seat": 0, "triplets_to_win": 1, "turns_each": 30}
    assert ada.do("start", match).ok() == started
    ada.do("leave", match).refused(409, "match_not_open")


def test_the_longest_seated_becomes_host(ada, ben, cleo):
    match = ada.create(seat_count=4)
    ben.join(match).ok()
    cleo.join(match).ok()
    ada.do("leave", match).ok(204)
    ada.do("leave", match).refused(404, "not_found")
    back = ada.join(match).ok()
    assert back["host"]["username"] == "ben"
    assert names(back) == [(0, "ben"), (1, "cleo"), (2, "ada")]


def test_an_empty_lobby_is_aborted(ada, ben):
    match = ada.create(visibility="public")
    ada.do("leave", match).ok(204)
    ada.do("leave", match).ok(204)
    seen = ben.see(match)
    assert (seen["status"], seen["seats"], seen["version"]) == ("aborted", [], 0)
    assert seen["ended_at"]
    assert seen["fairness"]["seed"]
    ben.join(match).refused(409, "match_not_open")
    ada.do("start", match).refused(409, "match_not_open")


def test_a_host_who_left_is_not_shown_the_table(ada, ben, cleo):
    form, key = {"game": MANIACS, "seat_count": 3}, {"Idempotency-Key": "k"}
    match = ada.post("/matches", form, headers=key).ok(201)
    ben.join(match).ok()
    ada.do("leave", match).ok(204)
    cleo.join(match).ok()
    ben.do("start", match).ok()
    again = ada.post("/matches", form, headers=key).ok()
    assert (again["status"], again["view"], again["join_code"]) == ("active", None, None)
    assert column(again, "score") == [None, None]


def test_a_leave_can_be_sent_again_after_the_start(ada, ben, cleo):
    cleo.do("leave", start(ada, ben, visibility="public")).ok(204)


def test_null_stands_for_an_optional_field_left_out(ada):
    match = ada.create(options=None, clock={"on_timeout": None}, visibility=None)
    assert (match["clock"]["on_timeout"], match["visibility"]) == ("skip", "private")
