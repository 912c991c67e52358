"""A replay starts from a checkpoint, and is the same as one that folds the whole log."""

import pytest

from games.engine import codec
from games.matches import verification
from games.models import Checkpoint
from games.rules import all_games
from tests.support.api import DAY, MANIACS, MONKEYS, THROWS, start, waiting

pytestmark = pytest.mark.django_db


@pytest.fixture
def match(ada, ben):
    match = start(ada, ben, options={"turns_each": 200, "triplets_to_win": 3})
    while match["version"] < 35:
        mover = (ada, ben)[waiting(match)[0]]
        match = mover.send(match, mover.see(match)["legal_actions"][-1]).ok(201)["match"]
    return match


def replays(player, match):
    route = f"/matches/{match['id']}/updates?after="
    return [player.get(f"{route}{after}").ok()["moves"] for after in (0, 1, 15, 16, 17, 32, 34)]


def test_it_is_the_same_with_checkpoints_or_without(ada, match):
    assert [each.number for each in Checkpoint.objects.order_by("number")] == [16, 32]
    whole, *parts = replays(ada, match)
    assert parts == [whole[after:] for after in (1, 15, 16, 17, 32, 34)]
    Checkpoint.objects.filter(number=16).delete()
    Checkpoint.objects.update(format=0, snapshot={})
    assert replays(ada, match) == [whole, *parts]


def test_it_reads_no_move_before_its_checkpoint(monkeypatch, ada, match):
    load_events, loaded = codec.load_events, []
    monkeypatch.setattr(
        codec, "load_events", lambda *a, **k: loaded.append(1) or load_events(*a, **k)
    )
    ada.get(f"/matches/{match['id']}/updates?after=34").ok()
    assert len(loaded) == 4, "moves 33 and 34, and move 35 for its events and for its frames"


def test_verifying_finds_a_wrong_checkpoint_and_repairing_removes_it(ada, match):
    before = replays(ada, match)
    assert verification.verify(match_id=match["id"], repair=False) is None
    Checkpoint.objects.filter(number=32).update(snapshot=Checkpoint.objects.get(number=16).snapshot)
    assert "checkpoints" in verification.verify(match_id=match["id"], repair=True).fault
    assert verification.verify(match_id=match["id"], repair=False) is None
    assert replays(ada, match) == before


def told(player, match):
    moves = player.list(f"/matches/{match['id']}/moves?replay=true&after=1")
    return [" ".join(filter(None, (frame["text"] for frame in move["replay"]))) for move in moves]


def test_the_log_gives_any_page_with_its_replay(ada, match):
    page = ada.get(f"/matches/{match['id']}/moves?replay=true&after=14&limit=4").ok()
    assert page["results"] + ada.list(page["next"]) == replays(ada, match)[0][14:22]


def test_it_says_why_a_move_was_made_and_calls_the_reader_you(wait, ada, ben):
    match = start(ada, ben, clock={"max_timeouts": 2})
    ada.put(f"/matches/{match['id']}/orders", {"defend": "lowest"}).ok()
    ada.move(match, "borrow")
    wait(DAY + 1)
    ben.move(match, "borrow")
    for _ in range(3):
        wait(DAY + 1)
        if waiting(ben.see(match)) == [1]:
            ben.move(match, "capture")
    hers, his = told(ada, match), told(ben, match)
    assert hers[0].startswith("You played a card face down to borrow ben's")
    assert his[1].startswith("Your time ran out, so the game went on without your choice. You met")
    assert hers[1].startswith(
        "ben's time ran out, so the game went on without their choice. ben met your"
    )
    assert hers[3].startswith("Your standing orders played. You met ben's")
    assert hers[4] == "Your time ran out, so the game went on without your choice."
    assert his[-1].startswith(
        "ada's time ran out, and no more timeouts were allowed. ada forfeited."
    )
    assert his[-1].endswith("You won the match.")
    assert "ada" not in " ".join(hers)


@pytest.mark.parametrize("game", [MANIACS, MONKEYS])
def test_no_game_calls_the_reader_by_name(ada, ben, game):
    match = start(ada, ben, game=game)
    while match["version"] < 60 and match["status"] == "active":
        match = (ada, ben)[waiting(match)[0]].move(match)
    assert "ada" not in " ".join(told(ada, match))


def test_a_private_field_is_told_to_its_seat_alone_during_the_match_and_after_it(ada, ben):
    match = start(ada, ben, game=THROWS)
    ada.send(match, {"type": "throw", "shape": "paper"}).ok(201)
    for _ in range(2):
        assert told(ada, match)[0] == "ada — thrown (shape: paper)."
        assert told(ben, match)[0] == "ada — thrown."
        ben.do("resign", match)


def test_you_can_be_told_your_own_secret_and_no_unmarked_field(monkeypatch, ada, ben):
    def tell_reader(event, names, you):
        return f"You know {event}"

    monkeypatch.setattr(all_games()[MANIACS], "tell_reader", tell_reader)
    match = start(ada, ben)
    [deal] = ada.list(f"/matches/{match['id']}/moves?replay=true")
    text, hand = " ".join(each["text"] for each in deal["replay"]), ada.see(match)["view"]["hand"]
    assert f"CardsDealt(seat=0, count={len(hand)}, cards={tuple(hand)})" in text
    assert f"CardsDealt(seat=1, count={len(hand)}, cards=None)" in text
    assert "DeckShuffled(deck=None)" in text
