"""Real matches, with their moves worked out beforehand so that the load generator only sends."""

import random
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from accounts.devices import sessions
from accounts.models import User
from games.engine import automation, runner
from games.engine.messages import tag_of
from games.lobby import creation, joining
from games.models import Match
from games.play.moves import submit

MONKEYS, MANIACS = "too-many-monkeys", "animal-maniacs"
LONG_GAME = {MONKEYS: {}, MANIACS: {"turns_each": 200, "triplets_to_win": 3}}


class Player(NamedTuple):
    user: User
    token: str


class Step(NamedTuple):
    path: str
    token: str
    body: bytes

    def with_replay(self) -> "Step":
        return self._replace(path=f"{self.path}?replay=true")


def new_player() -> Player:
    name = secrets.token_hex(6)
    user = User.objects.create_user(name, verified_email=f"{name}@example.com")
    return Player(user, sessions.add_device(user, name="Benchmark"))


def new_match(game: str, players: Sequence[Player], **fields: Any) -> Match:
    form = creation.NewMatch(game, len(players), seating="joined", **fields)
    match, _ = creation.create(host=players[0].user, form=form)
    for player in players[1:]:
        match = joining.join_by_code(code=match.join_code, user=player.user, network="benchmark")
    return match


def script(
    match: Match, players: Sequence[Player], moves: int, *, to_win: bool = False, avoid: str = ""
) -> list[Step]:
    """Work out up to this many moves. Unless they play `to_win`, they put off the end if they can.

    Actions of the type to `avoid` are tried last.
    """
    game, state, steps, luck = match.rules, match.state, [], random.Random(match.chance.seed)
    for _ in range(moves):
        if state.over:
            break
        seat = min(state.waiting)
        actions = runner.legal_actions(game, state, seat)
        luck.shuffle(actions)
        actions.sort(key=lambda action: tag_of(type(action)) == avoid)
        for action in [automation.by_bot(game, state, seat, luck.choice)] if to_win else actions:
            after = runner.apply(game, state, seat=seat, action=action, chance=match.chance)
            if not after.snapshot.over:
                break
        body = msgspec.json.encode({"version": state.version, "action": action})
        steps.append(Step(f"/api/v1/matches/{match.id}/moves", players[seat].token, body))
        state = after.snapshot
    return steps


def play(match: Match, players: Sequence[Player], moves: int, *, to_win: bool = False) -> Match:
    """Make that many moves in this process, and return the match as it then is."""
    by_token = {player.token: player.user for player in players}
    for step in script(match, players, moves, to_win=to_win):
        sent = msgspec.json.decode(step.body)
        match = submit(match_id=match.id, user=by_token[step.token], **sent).match
    return match
