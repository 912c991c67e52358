"""Whole recorded matches, replayed move by move. `tests/vectors/README.md` has the format."""

import hashlib
import json
from pathlib import Path

import msgspec
import pytest

from games.engine import codec, runner
from games.engine.chance import Chance
from games.rules import all_games

FOLDER = Path(__file__).parents[2] / "vectors"
VECTORS = [
    pytest.param(slug, json.loads(line), id=f"{slug}-{number}")
    for slug in ("too-many-monkeys", "animal-maniacs")
    for number, line in enumerate((FOLDER / f"{slug}.jsonl").read_text().splitlines(), start=1)
]


@pytest.mark.parametrize(("slug", "vector"), VECTORS)
def test_the_match_replays(slug, vector):
    game = all_games()[slug]
    chance = Chance(bytes.fromhex(vector["seed"]))
    options = msgspec.convert(vector["options"], game.options_type)
    snapshot = None

    for number, step in enumerate(vector["steps"], start=1):
        if snapshot is None:
            outcome = runner.start(game, seat_count=vector["seats"], options=options, chance=chance)
        else:
            [waited_on] = snapshot.waiting
            assert len(runner.legal_actions(game, snapshot, waited_on)) == step["legal"]
            action = codec.load_action(game, step["action"], format=codec.FORMAT)
            outcome = runner.apply(game, snapshot, seat=step["seat"], action=action, chance=chance)
        snapshot = outcome.snapshot

        viewers = [None, *range(vector["seats"])]
        views = codec.dump([runner.view(game, snapshot, viewer) for viewer in viewers])
        if "views" in step:
            assert views == step["views"], f"move {number}"
        text = json.dumps(views, sort_keys=True, separators=(",", ":"))
        assert hashlib.sha256(text.encode()).hexdigest()[:8] == step["check"], f"move {number}"

    assert snapshot.ranks == vector["ranks"]
