import pytest
from django.core.management import call_command

from games.matches import recording
from games.models import Seat
from tests.support.api import DAY, MONKEYS, PASSWORD, THROWS, column, start, waiting

pytestmark = pytest.mark.django_db

PILE, DISCARD = ({"type": "draw", "source": source} for source in ("pile", "discard"))


def plan(player, match, *turns, **fields):
    return player.put(f"/matches/{match['id']}/plan", {"turns": turns, **fields})


def planned(player, match):
    return player.get(f"/matches/{match['id']}/plan").ok()


def choices(player, match, kind):
    return [each for each in planned(player, match)["choices"] if each["type"] == kind]


def hopeless(player, match):
    """A capture with a card that the player does not hold."""
    card = min(set(range(2, 11)) - set(player.see(match)["view"]["hand"]))
    return choices(player, match, "capture")[0] | {"card": card}


def safe(player, match):
    """Captures of two animals, of which one opponent can take only one."""
    captures = choices(player, match, "capture")
    return [captures[-1], captures[0]]


def made_by(player, match):
    return [move["by"] for move in player.log(match)[1:]]


def test_the_first_legal_action_is_played_and_its_turn_is_used_up(ada, ben):
    match = start(ada, ben)
    first, later = [hopeless(ben, match), *safe(ben, match)], choices(ben, match, "defend")[:1]
    assert plan(ben, match, first, later).ok()["turns"] == [first, later]

    result = ada.send(match, match["legal_actions"][0]).ok(201)
    assert [(m["seat"], m["by"]) for m in result["moves"]] == [(0, "player"), (1, "plan")]
    assert result["moves"][1]["action"] == first[1]
    assert (waiting(result["match"]), ben.inbox("your_turn")) == ([0], [])
    assert planned(ben, match)["turns"] == [later]
    call_command("verify_log")


def test_it_waits_through_another_kind_of_question_which_orders_answer(ada, ben):
    match = start(ada, ben)
    plan(ben, match, turn := safe(ben, match)).ok()
    assert waiting(ada.move(match, "borrow")) == [1]
    assert planned(ben, match)["turns"] == [turn]
    ben.put(f"/matches/{match['id']}/orders", {"defend": "lowest"}).ok()
    assert made_by(ada, match) == ["player", "orders", "plan"]


def test_with_nothing_legal_it_is_dropped_whole_and_the_player_is_asked(ada, ben):
    match = start(ada, ben)
    plan(ben, match, turn := [hopeless(ben, match)], safe(ben, match)).ok()
    assert waiting(ada.move(match, "capture")) == [1]
    after, refusal = planned(ben, match), ben.send(ben.see(match), turn[0]).json
    why = {name: refusal[name] for name in ("reason", "detail")}
    assert (after["turns"], after["dropped"]) == ([], {"version": 2, "turn": turn, **why})
    [notice] = ben.inbox("your_turn")
    assert notice["text"].startswith("Your plan could not be played. It is your turn in")
    assert plan(ben, match).ok()["dropped"] is None


def test_orders_do_not_answer_for_a_dropped_plan_until_they_are_set_again(ada, ben):
    match = start(ada, ben, game=MONKEYS)
    assert plan(ada, match, [DISCARD]).ok()["dropped"]["reason"] == "discard_not_usable"
    Seat.objects.filter(user=ada.id).update(orders={"draw": "always"})
    ben.put(f"/matches/{match['id']}/orders", {}).ok()  # This looks for automatic moves.
    assert made_by(ada, match) == []
    ada.put(f"/matches/{match['id']}/orders", {"draw": "always"}).ok()
    assert made_by(ada, match)[0] == "orders"


def test_it_comes_before_orders(ada, ben):
    match = start(ada, ben, game=MONKEYS)
    ben.put(f"/matches/{match['id']}/orders", {"draw": "always"}).ok()
    plan(ben, match, [DISCARD, PILE]).ok()
    while len(log := [move for move in ada.log(match) if move["seat"] == 1]) == 0:
        ada.move(match)
    assert log[0]["by"] == "plan"


def test_it_is_played_at_once_and_a_double_tap_does_not_plan_it_again(ada, ben):
    match = start(ada, ben)
    turn = safe(ada, match)
    assert plan(ada, match, turn, version=1).ok()["turns"] == []
    plan(ada, match, turn, version=1).refused(409, "stale_version")
    ben.move(match, "capture")
    assert made_by(ada, match) == ["plan", "player"]


def test_a_turn_is_kept_if_its_move_is_not(ada, ben, monkeypatch):
    match = start(ada, ben)
    plan(ben, match, turn := safe(ben, match)).ok()
    with monkeypatch.context() as patch:
        patch.setattr("games.notices.turns.AboutATurn.key", lambda *given: 1 / 0)
        assert ada.send(match, match["legal_actions"][0]).status == 500
    assert planned(ben, match)["turns"] == [turn]


def test_a_turn_that_is_left_to_the_scheduler_is_played_once(ada, ben, wait, monkeypatch):
    monkeypatch.setattr(recording, "AUTOMATIC_MOVES", 0)
    match = start(ada, ben)
    plan(ben, match, turn := safe(ben, match)).ok()
    ada.move(match, "capture")
    assert planned(ben, match)["turns"] == [turn]
    wait(1)
    assert (made_by(ada, match), planned(ben, match)["turns"]) == (["player", "plan"], [])


def test_it_waits_out_a_pause_and_leaves_timeouts_alone(now, ada, ben, wait):
    match = start(ada, ben)
    wait(DAY)
    ben.move(match, "capture")
    for player in (ada, ben):
        player.do("pause", match).ok()
    assert plan(ada, match, turn := safe(ada, match)).ok()["turns"] == [turn]
    match = ben.do("resume", match).ok()
    assert (made_by(ada, match)[-1], column(match, "timeouts")) == ("plan", [1, 0])


def test_nobody_else_can_tell_that_there_is_one(ada, ben):
    match = start(ada, ben)
    routes = [f"/matches/{match['id']}{end}" for end in ("", "/plan")] + ["/me/overview"]

    def seen():
        return [(answer.json, answer.headers.get("ETag")) for answer in map(ada.get, routes)]

    before = seen()
    plan(ben, match, safe(ben, match)).ok()
    assert seen() == before


def test_it_is_exported_and_erased_when_the_seat_leaves(ada, ben, cleo):
    match = start(ada, ben, cleo)
    for player in (ben, cleo):
        plan(player, match, turn := safe(player, match)).ok()
    assert cleo.get("/me/export").ok()["matches"][0]["plan"] == [turn]
    cleo.do("resign", match).ok()
    assert planned(cleo, match) == {"version": 2, "turns": [], "choices": [], "dropped": None}
    plan(cleo, match, turn).refused(403, "forbidden")
    ada.delete("/me", {"password": PASSWORD}).ok(204)
    assert [seat.plan for seat in Seat.objects.all()] == [None] * 3


@pytest.mark.parametrize(
    ("field", "turns"),
    [
        ("turns", [[PILE]] * 6),
        ("turns.0", [[PILE] * 6]),
        ("turns.1", [[PILE], []]),
        ("turns.0", [PILE]),
        ("turns.0.1.type", [[PILE, {"type": "resign"}]]),
        ("turns.0.0.source", [[{"type": "draw"}]]),
        ("turns.0.0", [["draw"]]),
    ],
)
def test_a_wrong_shape_is_named_and_loses_nothing(ada, ben, field, turns):
    match = start(ada, ben, game=MONKEYS)
    assert plan(ben, match, [{"type": " Draw", "source": "PILE "}]).ok()["turns"] == [[PILE]]
    plan(ben, match, *turns).refused(400, "invalid", field=field)
    assert planned(ben, match)["turns"] == [[PILE]]


def test_a_lobby_has_nothing_to_plan(ada):
    lobby = ada.create()
    assert planned(ada, lobby)["choices"] == []
    plan(ada, lobby).refused(409, "match_not_active")


def test_a_game_that_offers_no_choices_still_takes_plans(ada, ben):
    match = start(ada, ben, game=THROWS)
    assert planned(ada, match)["choices"] == []
    plan(ada, match, match["legal_actions"][:1]).ok()
    assert made_by(ada, match) == ["plan"]


def test_a_key_keeps_a_plan_from_being_set_twice(ada):
    match = ada.create(bots=1, options={"triplets_to_win": 3})
    form, key = {"turns": [match["legal_actions"][:1]]}, {"Idempotency-Key": "k"}
    route = f"/matches/{match['id']}/plan"
    first, second = (ada.call("PUT", route, form, headers=key).ok() for _ in range(2))
    assert (first, [move["by"] for move in ada.log(match)].count("plan")) == (second, 1)
    ada.call("PUT", route, {"turns": []}, headers=key).refused(422, "idempotency_key_reused")
