from types import SimpleNamespace
from uuid import uuid4

import pytest

from accounts.models import User
from games.models import Match
from tests.support.api import MONKEYS, column, start
from tests.support.studio import Studio

SEED = "ab" * 32


def test_players_are_seated_in_order_and_told(studio, ada, ben):
    match = studio.start(ben, ada, bots=1, clock={"turn_seconds": 600}).ok(201)
    assert [each["username"] for each in column(match, "player")] == ["ben", "ada", "Bot #1"]
    assert (match["status"], match["clock"]["turn_seconds"]) == ("active", 600)
    assert (match["visibility"], match["fairness"]["chosen"]) == ("private", False)
    assert (Match.objects.get().source, bool(ada.inbox()), bool(ben.inbox())) == (
        "server",
        True,
        True,
    )
    assert ben.move(match)["version"] > match["version"]


@pytest.mark.parametrize("game", ["animal-maniacs", MONKEYS])
def test_a_key_is_shown_what_a_spectator_is(studio, ada, ben, cleo, game):
    made = studio.start(ada, ben, game=game).ok(201)
    assert studio.get(f"/server/matches/{made['id']}").ok() == made
    Match.objects.update(visibility="public")
    assert cleo.see(made) == made | {"visibility": "public"}
    assert (made["join_code"], made["you"], made["fairness"]["seed"]) == (None, None, None)


def test_any_match_can_be_read_but_no_childs_nickname(studio, ada):
    match = start(ada, ada.add_child("Mia"))
    seen = studio.get(f"/server/matches/{match['id']}").ok()
    assert [player["nickname"] for player in column(seen, "player")] == [None, None]
    studio.get(f"/server/matches/{uuid4()}").refused(404, "not_found")


def test_the_rule_of_contact_holds(studio, ada, ben, cleo):
    mia = ada.add_child("Mia")
    studio.start(mia, ben).refused(403, "forbidden")
    ada.introduce(mia, ben)
    studio.start(mia, ben).ok(201)
    cleo.put(f"/me/blocks/{ben.id}").ok(204)
    studio.start(ada, ben, cleo).refused(403, "forbidden")
    assert Match.objects.count() == 1


def test_a_refusal_says_whom_it_is_about(studio, settings, ada, ben, cleo):
    def refusal(*players, **fields):
        problem = studio.start(*players, **fields).json
        return problem.get("reason", problem["code"]), problem["players"]

    ben.put("/me/vacation", {"until": "2027-01-10T00:00:00Z"}).ok()
    assert refusal(ada, ben, rated=True) == ("on_vacation", [ben.id])
    studio.start(ben, bots=1).ok(201)
    settings.TURNPOST_LIMITS = {"live_matches": 1}
    assert refusal(ada, ben) == ("quota_exceeded", [ben.id])
    User.objects.filter(id=cleo.id).update(is_active=False)
    assert refusal(ada, cleo) == ("account_closed", [cleo.id])


def test_a_seed_deals_the_same_cards_and_says_so_but_not_in_a_rematch(studio, ada, ben):
    first, second = (studio.start(ada, ben, seed=s).ok(201) for s in (SEED, f" {SEED.upper()} "))
    assert ada.see(first)["view"] == ada.see(second)["view"]
    assert [each["fairness"]["chosen"] for each in ben.list("/matches")] == [True, True]
    assert (ben.see(first)["fairness"]["seed"], first["rated"]) == (None, False)
    assert ben.do("resign", first).ok()["fairness"]["seed"] == SEED
    rematch = ben.do("rematch", first).json["fairness"]
    assert not rematch["chosen"]
    assert rematch["commitment"] != first["fairness"]["commitment"]


def test_only_a_match_with_no_seed_can_be_rated(studio, ada, ben):
    studio.start(ada, ben, rated=True, seed=SEED).refused(400, "invalid", field="seed")
    match = studio.start(ada, ben, rated=True).ok(201)
    assert (match["rated"], match["seating"]) == (True, "random")


def test_a_repeat_gives_the_same_match_even_with_a_new_server_key(studio, ada, ben):
    headers = {"Idempotency-Key": "table-4"}
    match = studio.start(ada, ben, headers=headers).ok(201)
    assert Studio("new").start(ada, ben, headers=headers).ok(201) == match
    assert studio.start(ben, ada, headers=headers).json["code"] == "idempotency_key_reused"
    assert Match.objects.count() == 1


def test_a_bad_request_names_its_field_and_starts_nothing(studio, ada, ben):
    bot = SimpleNamespace(id=ben.create(bots=1)["seats"][1]["player"]["id"])
    for players, fields, field in [
        ([], {}, "players"),
        ([ada], {}, "players"),
        ([ada, ada], {}, "players"),
        ([ada], {"bots": 99}, "players"),
        ([ada, SimpleNamespace(id=str(uuid4()))], {}, "players.1"),
        ([ada, bot], {}, "players.1"),
        ([ada, ben], {"game": "chess"}, "game"),
        ([ada, ben], {"options": {"first_seat": 2}}, "options.first_seat"),
        *(([ada, ben], {"seed": seed}, "seed") for seed in ("", "2a", "g" * 64, SEED + "0")),
    ]:
        studio.start(*players, **fields).refused(400, "invalid", field=field)
    assert Match.objects.count() == 1
