import copy
import hmac
import re

import pytest

from games.engine import codec, runner
from games.engine.chance import Chance
from games.engine.contract import Game
from games.engine.errors import BrokenGame, IllegalAction
from games.engine.messages import Event, Private, Public, show_event
from games.engine.server_actions import Abort, Timeout
from games.rules import all_games, index
from harness.programs import ROOT

CHANCE = Chance(b"")


def deal(game):
    return runner.start(game, seat_count=2, options=game.options_type(), chance=CHANCE).snapshot


class Peeked(Event[None], frozen=True, tag="peeked"):
    seat: Public[int]
    seen: Private[str]
    unmarked: str


@pytest.mark.parametrize(("viewer", "seen"), [(0, "ace"), (1, None), (None, None)])
def test_a_field_is_secret_unless_it_is_marked(viewer, seen):
    shown = show_event(Peeked(0, "ace", "king"), viewer=viewer)
    assert shown == {"type": "peeked", "seat": 0, "seen": seen, "unmarked": None}


def test_a_move_that_waits_on_nobody_is_not_accepted():
    game = copy.copy(all_games()["rock-paper-scissors"])
    game.deal = lambda play: None
    with pytest.raises(BrokenGame, match=r"waits on \[\]"):
        deal(game)


def test_a_move_with_an_event_that_could_not_be_read_back_is_not_accepted():
    game = copy.copy(all_games()["rock-paper-scissors"])
    dealt = deal(game)
    game.event_types = game.event_types[1:]
    with pytest.raises(BrokenGame, match="emits Thrown, which is not in its event_types"):
        runner.apply(game, dealt, seat=0, action=Timeout(), chance=CHANCE)


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_only_a_waited_on_seat_moves_and_none_after_an_abort(game):
    state = deal(game)
    seat = min(state.waiting)
    action = runner.legal_actions(game, state, seat)[0]
    assert runner.legal_actions(game, state, None) == []
    while len(state.waiting) > 1:
        state = runner.apply(game, state, seat=1 - seat, action=Timeout(), chance=CHANCE).snapshot
    assert runner.legal_actions(game, state, 1 - seat) == []
    with pytest.raises(IllegalAction, match="not waiting on that seat"):
        runner.apply(game, state, seat=1 - seat, action=action, chance=CHANCE)

    aborted = runner.apply(game, state, seat=None, action=Abort(), chance=CHANCE).snapshot
    assert (aborted.waiting, aborted.ranks) == ({}, None)
    with pytest.raises(IllegalAction, match="is over"):
        runner.apply(game, aborted, seat=seat, action=action, chance=CHANCE)


def test_two_games_can_share_an_action_name_but_not_a_slug():
    game = all_games()["rock-paper-scissors"]
    twin = copy.copy(game)
    with pytest.raises(BrokenGame, match="Two games are named 'rock-paper-scissors'"):
        index([game, twin])
    twin.slug = "twin"
    assert index([game, twin])["twin"] is twin


def test_a_missing_attribute_is_named():
    methods = dict.fromkeys(Game.__abstractmethods__, print)
    with pytest.raises(BrokenGame, match="Bare must set name, min_seats, max_seats, options_type"):
        index([type("Bare", (Game,), methods | {"slug": "bare"})()])


def test_rolls_are_as_the_docs_say():
    seed = bytes(range(32))
    digests = [hmac.digest(seed, f"roll:7:{die}".encode(), "sha256") for die in range(15)]
    assert Chance(seed).roll(7, 15, 6) == tuple(int(each.hex(), 16) % 6 + 1 for each in digests)


def test_a_later_format_is_refused_by_name():
    with pytest.raises(codec.UnknownFormat, match="format 2"):
        codec.load_action(all_games()["animal-maniacs"], {"type": "start"}, format=2)


def test_the_seed_stays_out_of_tracebacks():
    assert "secret" not in repr(Chance(b"secret"))


def test_no_server_module_names_a_game():
    for package in ("accounts", "config", "games", "store", "turnpost", "webapi"):
        for path in (ROOT / package).rglob("*.py"):
            # A migration cannot ask a game, so it may have to know what one stored.
            if path.parent.parent.name != "rules" and path.parent.name != "migrations":
                text = path.read_text().lower()
                assert not [
                    slug for slug in all_games() if re.search(slug.replace("-", ".?"), text)
                ], path
