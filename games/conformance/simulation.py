"""Random play of any game, from its types alone."""

import random
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from games.conformance.rules import Rule
from games.conformance.shapes import check_set_up
from games.conformance.values import AnyGame, actions_to_try, fields_of, lowest, values_of
from games.engine import codec, runner
from games.engine.chance import Chance
from games.engine.errors import IllegalAction, StuckMatch, UnlistedEvent
from games.engine.messages import Action, Event, Viewer
from games.engine.server_actions import Forfeit, Resign, Start, Timeout
from games.engine.snapshot import Snapshot

SEEDS = range(30)
SEEDS_FOR_OLDER_RULES = range(10)
"""These keep to the default options. A match that began under older rules lacks the newer ones."""
MAX_MOVES = 5000


class Step(NamedTuple):
    before: Any
    seat: int | None
    action: Any
    events: list[Event[Any]]
    after: Any


@dataclass
class Playout:
    game: AnyGame
    options: Any
    chance: Chance
    steps: list[Step]

    def apply(
        self,
        snapshot: Snapshot[Any],
        seat: int | None,
        action: Action,
        chance: Chance | None = None,
    ) -> runner.Outcome:
        """Play a move that may be refused, with `IllegalAction`."""
        chance = chance or self.chance
        try:
            return runner.apply(self.game, snapshot, seat=seat, action=action, chance=chance)
        except (StuckMatch, UnlistedEvent, msgspec.ValidationError) as error:
            raise _explained(error, f"at {action} by {who(seat)}", snapshot) from error

    def play(self, snapshot: Snapshot[Any], seat: int | None, action: Action) -> runner.Outcome:
        """Play a move that must be accepted: a legal action, or one of the server's."""
        try:
            return self.apply(snapshot, seat, action)
        except IllegalAction as error:
            is_servers = isinstance(action, codec.SERVER_ACTIONS)
            rule = Rule.NEVER_REFUSED if is_servers else Rule.LISTED_ACCEPTED
            found = f"{action} by {who(seat)} is refused as {error.reason!r}"
            raise rule.broken(found, snapshot) from error

    def each_kind_of_move(self) -> list[Step]:
        """Return a step after the deal for each run of event types that came up."""
        return list({tuple(map(type, step.events)): step for step in self.steps[1:]}.values())

    def positions(self, most: int) -> list[Snapshot[Any]]:
        """Return a spread of the live snapshots.

        It covers each set of action types on offer, both to one seat and to several at once.
        """
        live = [step.after for step in self.steps if not step.after.over]
        by_kind = {self._offer(snapshot): snapshot for snapshot in live}
        return [*by_kind.values(), *random.Random(0).sample(live, min(most, len(live)))]

    def _offer(self, snapshot: Snapshot[Any]) -> tuple[frozenset[type], bool]:
        actions = runner.legal_actions(self.game, snapshot, min(snapshot.waiting))
        return frozenset(map(type, actions)), len(snapshot.waiting) > 1


def play_out(
    game: AnyGame,
    seed: int,
    *,
    given: dict[str, Any] | None = None,
    moves: int | None = None,
    rules_version: int | None = None,
) -> Playout:
    """Play a whole match, or its first `moves`. With an odd seed, seats time out and leave too.

    From seed 10, the options that are not `given` vary. Low numbers keep a match short.
    """
    check_set_up(game)
    rng = random.Random(seed)
    seat_counts = range(game.min_seats, game.max_seats + 1)
    seat_count = seat_counts[seed // 2 % len(seat_counts)]
    fields = fields_of(game.options_type) if seed >= 10 else ()
    chosen = {field.encode_name: rng.choice(values_of(field.type, lowest)) for field in fields}
    chosen |= {"first_seat": rng.randrange(seat_count)} | (given or {})
    options = msgspec.convert(chosen, game.options_type)
    chance = Chance(rng.randbytes(32))

    try:
        outcome = runner.start(
            game, seat_count=seat_count, options=options, chance=chance, rules_version=rules_version
        )
    except (StuckMatch, UnlistedEvent) as error:
        raise _explained(error, "at the deal", None) from error
    deal = Step(None, None, Start(), outcome.events, outcome.snapshot)
    playout = Playout(game, options, chance, [deal])
    while not (before := outcome.snapshot).over and before.version != moves:
        Rule.ENDS.require(before.version < MAX_MOVES, "the match is still going", at=before)
        seat, luck = rng.choice(list(before.waiting)), rng.random() if seed % 2 else 1
        action: Action
        if luck < 0.02:
            seat, action = rng.choice(before.playing), rng.choice([Resign(), Forfeit()])
        elif luck < 0.12:
            action = Timeout()
        else:
            action = rng.choice(legal_actions(game, before, seat))
        outcome = playout.play(before, seat, action)
        playout.steps.append(Step(before, seat, action, outcome.events, outcome.snapshot))
    return playout


def _explained(error: Exception, when: str, at: Snapshot[Any] | None) -> AssertionError:
    """Name the rule behind an error that the engine raised."""
    rules = {StuckMatch: Rule.WAITS, UnlistedEvent: Rule.EVENTS_LISTED}
    return rules.get(type(error), Rule.STORABLE).broken(f"{when}: {error}", at)


def legal_actions(game: AnyGame, snapshot: Snapshot[Any], seat: int) -> list[Action]:
    """List the actions of a seat that is waited on."""
    actions = runner.legal_actions(game, snapshot, seat)
    Rule.HAS_ACTIONS.require(actions, "seat {} has none", seat, at=snapshot)
    return actions


def check_refusals(playout: Playout, snapshot: Snapshot[Any], rng: random.Random) -> None:
    game, names = playout.game, names_at(snapshot)
    for seat in snapshot.waiting:
        legal = runner.legal_actions(game, snapshot, seat)
        for action in set(actions_to_try(game, legal, rng)) - set(legal):
            if not (refused := refusal(playout, snapshot, seat, action)):
                found = f"{action} by seat {seat} is accepted, and not listed"
                raise Rule.UNLISTED_REFUSED.broken(found, snapshot)
            reason, detail = refused
            found = "{} is refused as {!r}, with the detail {!r}"
            Rule.REASON_IS_CODE.require(reason.isidentifier(), found, action, *refused, at=snapshot)
            words = game.tell_refusal(reason, action, names, seat) or detail
            Rule.REFUSAL_WORDED.require(words, found, action, *refused, at=snapshot)


def refusal(
    playout: Playout, snapshot: Snapshot[Any], seat: int, action: Action
) -> tuple[str, str] | None:
    try:
        playout.apply(snapshot, seat, action)
    except IllegalAction as error:
        return error.reason, error.detail
    return None


def viewers(snapshot: Snapshot[Any]) -> list[Viewer]:
    return [None, *range(snapshot.seat_count)]


def who(viewer: Viewer) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"


def names_at(snapshot: Snapshot[Any]) -> list[str]:
    return [f"Player {number}" for number in range(snapshot.seat_count)]
