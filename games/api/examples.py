"""The OpenAPI document's example match. The rules really play it, so it cannot go stale."""

from datetime import timedelta
from typing import Any
from uuid import UUID

import msgspec

from accounts.models import User
from games.engine import codec, runner
from games.engine.chance import SEED_BYTES
from games.lobby.match_settings import ClockSettings
from games.matches.reading import log, showing
from games.models import Match, Move, Seat
from games.rules import all_games
from webapi.routing.examples import ID, MOMENT


def component_examples() -> dict[str, Any]:
    game = next(iter(all_games().values()))
    options = game.settle(game.options_type(), game.min_seats)
    people = [
        User(id=UUID(int=ID.int + number + 1), username=name)
        for number, name in zip(range(game.min_seats), ("ada", "ben", "cleo", "dev"), strict=False)
    ]
    match = Match(
        id=ID,
        game=game.slug,
        rules_version=game.rules_version,
        options=codec.dump(options),
        seat_count=len(people),
        seating=Match.Seating.RANDOM,
        visibility=Match.Visibility.PRIVATE,
        join_code="K7QM-2XWD",
        host=people[0],
        status=Match.Status.ACTIVE,
        version=1,
        seed=bytes(SEED_BYTES),
        **ClockSettings().columns(),
        **dict.fromkeys(("created_at", "started_at", "updated_at"), MOMENT),
    )
    dealt = runner.start(game, seat_count=len(people), options=options, chance=match.chance)
    match.state = dealt.snapshot
    match.roster = [Seat(number=number, user=user) for number, user in enumerate(people)]
    for number in match.state.waiting:
        match.roster[number].since, match.roster[number].deadline = 1, MOMENT + timedelta(days=1)

    seat = min(match.state.waiting)
    action = runner.legal_actions(game, match.state, seat)[0]
    events = runner.apply(game, match.state, seat=seat, action=action, chance=match.chance).events
    move = Move(number=2, seat=seat, by=Move.By.PLAYER, at=MOMENT)
    move.action, move.events = codec.dump(action), codec.dump(events)
    shown = showing.show_match(match, viewer=people[seat])
    examples = {
        "Match": msgspec.structs.replace(shown, legal_actions=shown.legal_actions[:2]),
        "MatchSummary": showing.summary(match, viewer=people[seat]),
        "Move": log.show_moves(match, [move], viewer=people[seat])[0],
        "Action": action,
        "LoggedAction": action,
        "Orders": game.orders_type(),
    }
    return {name: codec.dump(example) for name, example in examples.items()}
