"""A plan that answers several kinds of question, and what its player is told of a drop."""

import pytest

from accounts.notifications.models import Notice
from games.models import Seat
from games.rules.animal_maniacs.table import ANIMALS
from tests.games.play.test_plans import PILE, hopeless, made_by, plan, planned, safe
from tests.support.api import MONKEYS, PASSWORD, start, waiting
from tests.support.names import is_generated

pytestmark = pytest.mark.django_db

LONG = {"triplets_to_win": 3}
"""Options with which no early move ends the match."""


def missing_animal(player, match):
    """A borrow of an animal that seat 0 lacks, and cannot get by capturing the wild's first."""
    view = player.see(match)["view"]
    animal = min(set(ANIMALS) - {*view["zoos"][0]["animals"], min(view["wild"])})
    return {"type": "borrow", "seat": 0, "animal": animal, "card": view["hand"][0]}


def drop(ada, ben):
    match = start(ada, ben, options=LONG)
    plan(ben, match, [borrow := missing_animal(ben, match)]).ok()
    ada.send(match, match["legal_actions"][0]).ok(201)
    return match, f"has no {borrow['animal']}."


def story(player, match):
    moves = player.get(f"/matches/{match['id']}/moves?replay=true").ok()["results"]
    return [" ".join(frame["text"] for frame in move["replay"]) for move in moves]


@pytest.mark.parametrize("shape", ["d|c", "c|d", "dc", "cd"])
@pytest.mark.parametrize("attack", ["capture", "borrow"])
def test_a_defence_and_a_turn_each_wait_for_their_own_question(ada, ben, shape, attack):
    match = start(ada, ben, options=LONG)
    first, second, *_ = ben.see(match)["view"]["hand"]
    defence = [{"type": "defend", "card": first}]
    parts = {"d": defence, "c": [each | {"card": second} for each in safe(ben, match)]}
    plan(ben, match, *([a for part in turn for a in parts[part]] for turn in shape.split("|"))).ok()
    assert waiting(ada.move(match, attack)) == [0]
    played = [move["action"]["type"] for move in ben.log(match) if move["by"] == "plan"]
    expected = (["capture"], [defence]) if attack == "capture" else (["defend", "capture"], [])
    assert (played, planned(ben, match)["turns"]) == expected


def test_a_defence_that_fails_leaves_the_turn(ada, ben):
    match = start(ada, ben, options=LONG)
    defence = {"type": "defend", "card": hopeless(ben, match)["card"]}
    plan(ben, match, [defence], turn := safe(ben, match)).ok()
    ada.move(match, "borrow")
    after = planned(ben, match)
    assert (after["turns"], after["dropped"]["turn"]) == ([turn], [defence])


def test_a_choice_for_a_card_not_yet_drawn_does_not_block_the_draw(ada, ben):
    match = start(ada, ben, game=MONKEYS)
    plan(ada, match, [{"type": "keep_wild"}], [PILE]).ok()
    assert made_by(ada, match)[0] == "plan"


def test_the_reason_names_the_player_and_is_told_to_nobody_else(ada, ben):
    match, lacks = drop(ada, ben)
    why, dropped = f"{ada.name} {lacks}", planned(ben, match)["dropped"]
    assert dropped["detail"] == ben.send(ben.see(match), dropped["turn"][0]).json["detail"] == why
    assert f"Reason: {why}" in ben.inbox("your_turn")[0]["text"]
    assert story(ben, match)[1].endswith(f"Your plan was dropped. {why}")
    assert "plan" not in " ".join(story(ada, match))
    assert ada.name not in str(Seat.objects.get(user=ben.id).plan)


def test_the_history_outlasts_the_match_and_forgets_an_erased_name(ada, ben):
    match, _ = drop(ada, ben)
    ada.delete("/me", {"password": PASSWORD}).ok(204)
    [exported] = ben.get("/me/export").ok()["matches"][0]["plan_history"]
    assert exported["detail"].startswith("Former player")
    assert story(ben, match)[1].endswith(exported["detail"])
    assert planned(ben, match)["dropped"] is None


def test_a_drop_between_moves_is_told_with_the_next(ada, ben):
    match = start(ada, ben, options=LONG)
    before = story(ada, match)
    plan(ada, match, [hopeless(ada, match)]).ok()
    assert story(ada, match) == before
    ada.move(match, "capture")
    assert story(ada, match)[1].startswith("Your plan was dropped. You have no")
    assert planned(ada, match)["dropped"] is None


def test_dismissing_hides_only_the_drop_that_was_shown(ada, ben):
    match, lacks = drop(ada, ben)
    route, etag = f"/matches/{match['id']}", ada.get(f"/matches/{match['id']}").headers["ETag"]
    assert ben.delete(f"{route}/plan/dropped?version=1").ok()["dropped"]["version"] == 2
    for _ in range(2):
        assert ben.delete(f"{route}/plan/dropped?version=2").ok()["dropped"] is None
    assert story(ben, match)[1].endswith(lacks)
    assert ada.get(route).headers["ETag"] == etag


def test_a_drop_that_was_stored_with_a_seats_number_is_worded_anew(ada, ben):
    match = start(ada, ben, options=LONG)
    turn = [
        {"type": "defend", "card": 2},
        {"type": "borrow", "seat": 0, "animal": "bear", "card": 2},
    ]
    old = {
        "version": 1,
        "turn": turn,
        "reason": "animal_not_in_zoo",
        "detail": "Seat 0 has no bear.",
    }
    Seat.objects.filter(user=ben.id).update(plan={"dropped": old, "asks_since": 1})
    assert planned(ben, match)["dropped"]["detail"] == f"{ada.name} has no bear."


def test_staff_are_not_shown_the_reason(boss, ada, ben):
    match, lacks = drop(ada, ben)
    notice = Notice.objects.get(message="plan_dropped")
    pages = [f"accounts/user/{ben.id}/change/", f"notifications/notice/{notice.id}/change/"]
    for page in (boss.see(match), *map(boss.read, pages)):
        assert "plan" in page
        assert lacks not in page
        assert "animal_not_in_zoo" not in page


def told(player, match):
    """Every place in which a player reads why their plan was dropped."""
    [exported] = player.get("/me/export").ok()["matches"]
    return [
        planned(player, match)["dropped"]["detail"],
        player.inbox("your_turn")[0]["text"],
        player.ever_told("your_turn")[-1],
        story(player, match)[1],
        exported["dropped_plan"]["detail"],
        exported["plan_history"][0]["detail"],
        player.send(player.see(match), exported["dropped_plan"]["turn"][0]).json["detail"],
    ]


def test_a_child_reads_the_name_that_their_guardian_approved(ada, ben):
    ada.introduce(mia := ada.add_child("Mia"), ben)
    ada.patch(f"{mia.route}/friends/{ben.id}", {"name": "Uncle"}).ok()
    match, lacks = drop(ben, mia)
    ben.patch("/me", {"username": "call_me_now"}).ok()
    for text in told(mia, match):
        assert f"Uncle {lacks}" in text
        assert "call_me_now" not in text
    assert "plan" not in " ".join(story(ada, match))


def test_a_guest_reads_no_name_that_a_stranger_chose(ada, anyone):
    guest, lobby = anyone.guest(), ada.create(visibility="public", options=LONG)
    match = guest.do("join", lobby).ok()
    plan(guest, match, [missing_animal(guest, match)]).ok()
    ada.move(match, "capture")
    assert is_generated(name := match["seats"][0]["player"]["username"])
    assert all(f"{name} has no" in text for text in told(guest, match))


def test_a_blocked_player_is_not_named(ada, ben):
    match, lacks = drop(ada, ben)
    ben.put(f"/me/blocks/{ada.id}").ok(204)
    assert all(f"Blocked player #{ada.id[:6]} {lacks}" in text for text in told(ben, match))


def test_several_drops_between_two_moves_give_each_reason_once(ada, ben):
    match = start(ada, ben, options=LONG)
    borrow, capture = missing_animal(ada, match), hopeless(ada, match)
    for action in (borrow, borrow | {"seat": 5}, capture):
        plan(ada, match, [action]).ok()
    ada.move(match, "capture")
    assert story(ada, match)[1].startswith(
        "Your plan was dropped. You can only borrow from an opponent at this table. "
        f"You have no {capture['card']} in your hand. You played"
    )


def test_erasure_clears_the_history_of_a_finished_match(ada, ben):
    match, _ = drop(ada, ben)
    ada.do("resign", match).ok()
    ben.delete("/me", {"password": PASSWORD}).ok(204)
    assert Seat.objects.get(user=ben.id).plan is None
