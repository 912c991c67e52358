import pytest

from games.engine import automation
from games.engine.errors import IllegalAction
from games.engine.server_actions import Resign, Timeout
from games.rules.too_many_monkeys import game
from games.rules.too_many_monkeys.actions import (
    Disturb,
    Draw,
    GiveSkip,
    KeepWild,
    PlaceWild,
    Rummage,
    SwapWild,
)
from games.rules.too_many_monkeys.orders import Orders
from games.rules.too_many_monkeys.table import Options, Row, Slot, Table
from tests.support.story import Story

DRAW = Draw("pile")


def table(*rows, pile="", discards="", **options):
    """Seat 0 is to draw. In a row, a card that is face up has a + before it."""
    rows = [[Slot(c.lstrip("+"), "+" in c, "+" in c) for c in row.split()] for row in rows]
    state = Table(Options(**options), [Row(len(slots), slots) for slots in rows], round=1)
    state.draw_pile, state.discard_pile = pile.split(), discards.split()
    return Story(game, state, seats=len(rows), waiting=0)


def row(story, seat):
    return " ".join(slot.draw() for slot in story.view().rows[seat].slots)


def test_one_draw_plays_a_whole_chain():
    story = table("3 1 giraffe", "1 1 1", pile="1")
    events = story.play(DRAW)
    assert events == ["card_drawn", "card_placed", "card_placed", "card_discarded", "turn_started"]
    assert row(story, 0) == "[1] (?) [3]"
    assert (story.table.discard_pile, story.waiting) == (["giraffe"], {1: 2})


@pytest.mark.parametrize("top", ["1", "3", "wild", "giraffe", ""])
def test_a_discard_that_the_row_cannot_use_cannot_be_taken(top):
    story = table("+1 5", "1 1", pile="2", discards=top)
    assert story.legal() == [DRAW]
    with pytest.raises(IllegalAction) as refusal:
        story.play(Draw("discard"))
    assert refusal.value.reason == "discard_not_usable"


def test_a_discard_taken_for_a_wilds_position_displaces_it():
    story = table("+wild 6 6", "1 1 1", discards="1")
    story.play(Draw("discard"))
    assert (row(story, 0), story.table.held) == ("[1] (?) (?)", "wild")
    assert story.legal() == [PlaceWild(2), PlaceWild(3)]
    assert story.waiting == {0: 2}, "the same seat is asked anew"


@pytest.mark.parametrize(
    ("action", "after"), [(SwapWild(), "[1] (?) (?)"), (KeepWild(), "[wild] (?) (?)")]
)
def test_a_drawn_number_may_displace_a_wild(action, after):
    story = table("+wild 6 6", "1 1 1", pile="1")
    story.play(DRAW)
    story.play(action)
    assert row(story, 0) == after


@pytest.mark.parametrize(("allowed", "ranks"), [(False, None), (True, [1, 2])])
def test_a_wild_ends_the_match_only_by_option(allowed, ranks):
    story = table("6", "1 1", pile="wild", wild_wins_game=allowed)
    story.play(DRAW)
    assert story.snapshot.ranks == ranks


def test_the_raccoon_fetches_the_topmost_copy_for_a_face_down_position():
    story = table("+wild 6 6", "1 1 1", pile="raccoon", discards="2 1 3 2 4")
    story.play(DRAW)
    assert story.legal() == [Rummage(2), Rummage(3)]
    story.play(Rummage(2))
    assert story.table.discard_pile == ["2", "1", "3", "4", "raccoon", "6"]


def test_a_disturbed_card_stays_known():
    story = table("+1 6", "+1 6", pile="do_not_disturb")
    assert "card_turned_down" in story.play(DRAW), "with one target, the engine chooses"
    assert (row(story, 0), row(story, 1)) == ("[1] (?)", "(1) (?)")


def test_a_skip_costs_its_holder_one_turn():
    story = table("6", "6", "6", pile="skip giraffe", direction="counterclockwise")
    story.play(DRAW)
    story.play(GiveSkip(1))
    assert list(story.waiting) == [2]
    story.play(DRAW)
    assert (list(story.waiting), story.table.discard_pile) == ([0], ["giraffe", "skip"])


def test_a_won_round_shortens_the_row_and_the_next_seat_starts():
    story = table("+1 skip", "1 1", "1 1", pile="2")
    story.table.rows[1].skip = True
    events = story.play(DRAW)
    assert events[-4:] == ["card_discarded", "round_won", "round_dealt", "turn_started"]
    assert [len(row.slots) for row in story.table.rows] == [1, 2, 2]
    assert (story.table.round, list(story.waiting)) == (2, [1])


def test_the_others_rank_by_shorter_row():
    story = table("6", "6 6 6", "6 6", "6 6", pile="1")
    story.play(DRAW)
    assert story.snapshot.ranks == [1, 4, 2, 2]
    assert (story.view().phase, story.view().turn) == ("over", None)


def test_the_fifth_reshuffle_is_a_new_round_instead():
    story = table("1 2", "1 2", "1 2", discards="giraffe")
    for _ in range(4):
        assert story.play(DRAW)[0] == "pile_reshuffled"
    assert list(story.waiting) == [1]
    assert story.play(DRAW) == ["round_stalled", "round_dealt", "turn_started"]
    assert [len(row.slots) for row in story.table.rows] == [2, 2, 2]
    assert (story.table.round, story.table.reshuffles, list(story.waiting)) == (2, 0, [2])


def test_a_timeout_discards_the_held_card():
    story = table("6 6", "6 6", pile="wild")
    story.play(DRAW)
    assert story.play(Timeout()) == ["card_discarded", "turn_started"]
    assert (row(story, 0), story.table.discard_pile) == ("(?) (?)", ["wild"])


def test_a_leavers_cards_go_back_and_do_not_count_towards_a_stalemate():
    story = table("6", "+1 2", "6", pile="3")
    story.table.rows[1].skip = True
    story.play(Resign(), seat=1)
    assert sorted(story.table.draw_pile) == ["1", "2", "3"]
    assert (story.table.discard_pile, story.table.reshuffles) == (["skip"], 0)
    assert (row(story, 1), story.waiting) == ("", {0: 1})


@pytest.mark.parametrize(
    ("third_row", "events", "waiting"),
    [
        ("+1 +2 6", [], {0: 2}),
        ("+1 6 6", ["card_turned_down", "card_discarded", "turn_started"], {2: 3}),
        ("6 6 6", ["card_discarded", "turn_started"], {2: 3}),
    ],
    ids=["two targets remain", "one remains", "none remains"],
)
def test_a_target_leaves_while_another_seat_is_choosing(third_row, events, waiting):
    story = table("6 6 6", "+1 +2 6", third_row, pile="do_not_disturb")
    story.play(DRAW)
    assert story.play(Resign(), seat=1) == ["row_returned", *events]
    assert story.waiting == waiting


@pytest.mark.parametrize(
    ("card", "action", "reason"),
    [
        ("wild", DRAW, "wrong_phase"),
        ("wild", PlaceWild(1), "position_not_face_down"),
        ("wild", PlaceWild(4), "position_not_face_down"),
        ("raccoon", Rummage(5), "not_in_discard_pile"),
        ("raccoon", Rummage(1), "position_not_face_down"),
        ("do_not_disturb", Disturb(0, 1), "not_an_opponent"),
        ("do_not_disturb", Disturb(1, 3), "position_not_face_up"),
        ("skip", GiveSkip(9), "not_an_opponent"),
        ("skip", GiveSkip(3), "already_has_skip"),
    ],
)
def test_a_refusal_says_why(card, action, reason):
    story = table("+1 6 6", "+1 +2 6", "6", "6", pile=card, discards="1 2 3")
    story.table.rows[3].skip = True
    story.play(DRAW)
    with pytest.raises(IllegalAction) as refusal:
        story.play(action)
    assert refusal.value.reason == reason


@pytest.mark.parametrize(
    ("draw", "top", "action"),
    [
        ("ask", "6", None),
        ("when_forced", "6", DRAW),
        ("when_forced", "1", None),
        ("always", "6", DRAW),
        ("always", "1", Draw("discard")),
    ],
)
def test_orders_to_draw(draw, top, action):
    story = table("6 6", "6 6", discards=top)
    assert automation.by_orders(game, story.snapshot, 0, Orders(draw=draw)) == action


@pytest.mark.parametrize(("swap", "action"), [("ask", None), ("always", SwapWild())])
def test_orders_to_swap_a_wild(swap, action):
    story = table("+wild 6 6", "1 1 1", pile="1")
    story.play(DRAW)
    orders = Orders(draw="always", swap_wild=swap)
    assert automation.by_orders(game, story.snapshot, 0, orders) == action


@pytest.mark.parametrize(
    ("drawn", "order", "expected"),
    [
        ("wild", {"place_wild": "auto"}, PlaceWild(2)),
        ("raccoon", {"rummage": "auto"}, Rummage(2)),
        ("skip", {"give_skip": "leader"}, GiveSkip(2)),
        ("do_not_disturb", {"disturb": "leader"}, Disturb(2, 1)),
    ],
)
def test_each_choice_has_its_own_order(drawn, order, expected):
    story = table("1 1 1", "+1 +2 1", "+1 1", pile=drawn, discards="2 3 2 giraffe")
    story.play(DRAW)
    every = {"place_wild": "auto", "rummage": "auto", "give_skip": "leader", "disturb": "leader"}
    others = Orders(draw="always", swap_wild="always", **every | dict.fromkeys(order, "ask"))
    assert game.follow_orders(story.view(), story.legal(), others) is None
    assert game.follow_orders(story.view(), story.legal(), Orders(**order)) == expected


@pytest.mark.parametrize(
    ("drawn", "expected"), [("skip", GiveSkip(2)), ("do_not_disturb", Disturb(2, 1))]
)
def test_orders_aim_at_the_next_of_several_leaders(drawn, expected):
    story = table("+1 1", "+1 1", "+1 1", pile=f"giraffe {drawn}")
    story.play(DRAW)
    story.play(DRAW)
    orders = Orders(give_skip="leader", disturb="leader")
    assert automation.by_orders(game, story.snapshot, 1, orders) == expected
