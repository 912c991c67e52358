"""Games that come and go, dice, knock-outs, and the author's command."""

import io
import json
import re

import pytest
from django.core.management import call_command
from django.test import Client

from games.api.openapi import _union
from games.engine.chance import Chance
from games.models import Match
from games.rules import all_games
from harness.programs import ROOT
from tests.support.api import DAY, DICE, MANIACS, PASSWORD, THROWS, column, start, waiting
from tests.support.packages import uninstalled
from webapi.observability.logs import JsonFormatter

pytestmark = pytest.mark.django_db


def test_a_shared_type_keeps_its_first_mapping():
    union = _union({"MonkeysDraw": "draw", "OtherDraw": "draw"})
    assert union["discriminator"]["mapping"] == {"draw": "#/components/schemas/MonkeysDraw"}
    assert len(union["anyOf"]) == 2


def test_a_game_that_is_not_on_offer_plays_on(settings, ada, ben):
    match = start(ada, ben)
    settings.TURNPOST_GAMES = [THROWS]
    assert [game["slug"] for game in ada.list("/games")] == [THROWS]
    assert ada.get(f"/games/{MANIACS}").ok()["slug"] == MANIACS
    for route in ("/matches", "/matches/quick"):
        ada.post(route, {"game": MANIACS, "seat_count": 2}).refused(400, "invalid", field="game")
    ada.move(match)
    ada.do("resign", match).ok()
    ada.do("rematch", match).refused(409, "game_unavailable")


def test_the_matches_of_a_removed_game_are_held_until_it_is_back(wait, ada, ben):
    over, match = start(ada, ben), start(ada, ben)
    ben.do("resign", over).ok()
    ben.move(ada.move(match, "borrow"))
    match = ada.see(match)
    with uninstalled(MANIACS):
        wait(1)
        wait(3 * DAY)
        held = ada.see(match)
        assert (held["status"], held["version"]) == ("paused", match["version"])
        assert (held["view"], held["legal_actions"]) == (None, [])
        assert "not available" in ada.inbox("staff_action")[0]["text"]
        ben.send(held, {"type": "resign"}).refused(409, "game_unavailable")
        # Not checked against the OpenAPI document, which in this process still has the game.
        export = Client().get("/api/v1/me/export", headers={"Authorization": f"Bearer {ada.token}"})
        assert len(ada.list("/matches")) == len(json.loads(export.getvalue())["matches"]) == 2
        for route in ("/me/overview", f"/users/{ben.id}", f"/matches/{match['id']}/updates"):
            ada.get(route).ok()
    wait(1)
    assert ada.see(match)["status"] == "active"
    assert column(ada.see(match), "timeouts") == [0, 0]


def test_a_player_of_a_removed_game_can_delete_their_account(wait, ada, ben):
    match, _ = start(ada, ben), ben.create()
    with uninstalled(MANIACS):
        wait(1)
        ben.delete("/me", {"password": PASSWORD}).ok(204)
        assert "ben" not in json.dumps(ada.see(match)["seats"])
    wait(1)
    assert column(ada.see(match), "status") == ["playing", "resigned"]


def test_a_players_pause_outlasts_the_absence_of_its_game(wait, ada, ben):
    match = start(ada, ben)
    until = [player.do("pause", match).ok()["paused_until"] for player in (ada, ben)][1]
    with uninstalled(MANIACS):
        wait(1)
        ada.do("resume", match).refused(409, "game_unavailable")
    wait(1)
    assert (ada.see(match)["status"], ada.see(match)["paused_until"]) == ("paused", until)
    wait(30 * DAY)
    assert ada.see(match)["status"] == "active"


def test_a_seat_that_is_knocked_out_ranks_last_and_blocks_no_pause(ada, ben, cleo):
    players = [ada, ben, cleo]
    match = start(*players, game=DICE, options={"lives": 1})
    while "eliminated" not in column(match, "status"):
        match = players[waiting(match)[0]].move(match)
    out = column(match, "status").index("eliminated")
    players.pop(out).do("pause", match).refused(403, "forbidden")
    assert [player.do("pause", match).ok()["status"] for player in players] == ["active", "paused"]
    assert column(players[0].do("resign", match).ok(), "rank")[out] == 3


def test_each_roll_is_one_entry_that_the_seed_gives_again(ada, ben):
    match = start(ada, ben, game=DICE)
    ada.move(match)
    chance = Chance(bytes.fromhex(ben.do("resign", match).ok()["fairness"]["seed"]))
    events = [event for move in ada.log(match) for event in move["events"]]
    assert [e["number"] for e in events if e["type"] == "rolled_from_seed"] == [0, 1]
    rolled = [tuple(e["dice"]) for e in events if e["type"] == "rolled"]
    assert rolled == [chance.roll(0, 2, 6), chance.roll(1, 2, 6)]


def test_nobody_wins_when_both_who_were_asked_time_out(wait, ada, ben):
    match = start(ada, ben, game=THROWS, clock={"on_timeout": "forfeit"})
    wait(DAY + 1)
    assert (ada.see(match)["status"], column(ada.see(match), "rank")) == ("aborted", [None, None])


def test_a_match_that_a_request_fails_on_is_named_in_the_log_and_left_alone(ada, ben, caplog):
    match = start(ada, ben)
    Match.objects.update(snapshot={"table": 1})
    assert ada.get(f"/matches/{match['id']}").status == 500
    assert Match.objects.get().clock_failures == 0
    [error] = [JsonFormatter().format(record) for record in caplog.records if record.exc_info]
    assert f'"id":"{match["id"]}"' in error


def try_game(*arguments):
    call_command("try_game", *arguments, stdout=(out := io.StringIO()))
    return out.getvalue()


@pytest.mark.parametrize("slug", all_games())
def test_bots_play_a_game_in_the_terminal_and_a_seed_plays_it_again(slug):
    assert "Ranks: [" in (played := try_game(slug, "--seed", "1"))
    assert try_game(slug, "--seed", "1") == played


def test_a_person_plays_in_the_terminal_and_sees_what_the_game_raises(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("nine\n 4 \n"))
    assert "You resigned" in try_game(DICE, "--people", "1")
    monkeypatch.setattr(all_games()[DICE], "decide", lambda *_: 1 / 0, raising=False)
    with pytest.raises(ZeroDivisionError):
        try_game(DICE)


def test_the_tutorial_quotes_the_example():
    files = [path for path in (ROOT / "examples").rglob("*") if path.suffix in (".py", ".toml")]
    source = "".join(path.read_text() for path in files)
    guide = (ROOT / "docs/adding-a-game.md").read_text()
    blocks = re.findall(r"```(?:python|toml)\n(.*?)```", guide, re.DOTALL)
    assert blocks
    assert [block for block in blocks if block not in source] == []
