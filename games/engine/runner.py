"""Plays a game: decides a move into events, and folds events into a snapshot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from games.engine import codec
from games.engine.chance import Chance
from games.engine.common_events import MatchAborted, MatchStarted, SeatLeft, Waiting
from games.engine.contract import Game, Options, View
from games.engine.errors import IllegalAction, StuckMatch, UnlistedEvent
from games.engine.messages import Action, Event, Viewer, tag_of
from games.engine.play import Play, evolve
from games.engine.server_actions import Abort, DecideByScore, Forfeit, Resign, Timeout
from games.engine.snapshot import Snapshot


@dataclass(frozen=True)
class Outcome:
    snapshot: Snapshot[Any]
    events: list[Event[Any]]


def start(
    game: Game[Any, Any],
    *,
    seat_count: int,
    options: Options,
    chance: Chance,
    rules_version: int | None = None,
) -> Outcome:
    """Deal a new match, which is its move 1. It has today's rules, unless a version is given."""
    version = game.rules_version if rules_version is None else rules_version
    settled = msgspec.to_builtins(game.settle(options, seat_count))
    started = MatchStarted(version, seat_count, settled, chance.commitment)
    play = _begin(_empty_snapshot(game, started), chance)
    play.emit(started)
    game.deal(play)
    return _conclude(game, play)


def apply(
    game: Game[Any, Any],
    snapshot: Snapshot[Any],
    *,
    seat: int | None,
    action: Action,
    chance: Chance,
) -> Outcome:
    """Play a move after the deal, or raise `IllegalAction`. The given snapshot never changes."""
    if snapshot.over:
        raise IllegalAction("match_over", "The match is over.")
    play = _begin(codec.copy_snapshot(game, snapshot), chance)
    if isinstance(action, Abort):
        play.emit(MatchAborted())
    elif isinstance(action, DecideByScore):
        play.finish(lambda seat: tuple(game.seat_score(play.table, seat)))
    elif seat is None or seat not in play.playing:
        raise IllegalAction("not_playing", "That seat is not in play.")
    elif isinstance(action, Resign | Forfeit):
        play.excuse(seat)
        play.emit(SeatLeft(seat, "resigned" if isinstance(action, Resign) else "forfeited"))
        game.leave(play, seat)
    elif seat not in play.waiting:
        raise IllegalAction("not_waited_on", "The match is not waiting on that seat.")
    elif isinstance(action, Timeout):
        play.excuse(seat)
        game.time_out(play, seat)
    else:
        play.excuse(seat)
        game.decide(play, seat, action)
    return _conclude(game, play)


def fold(game: Game[Any, Any], moves: Iterable[Sequence[Event[Any]]]) -> Snapshot[Any]:
    """Rebuild a snapshot from each move's events. No rule runs, and no seed is needed."""
    snapshot: Snapshot[Any] | None = None
    for events in moves:
        snapshot = snapshot or _empty_snapshot(game, events[0])
        snapshot.version += 1
        for event in events:
            evolve(snapshot, event)
    if snapshot is None:
        raise ValueError("The log is empty.")
    return snapshot


def view(game: Game[Any, Any], snapshot: Snapshot[Any], viewer: Viewer) -> View:
    return game.view(snapshot.table, viewer, finished=snapshot.ranks is not None)


def legal_actions(game: Game[Any, Any], snapshot: Snapshot[Any], viewer: Viewer) -> list[Action]:
    if viewer is None or viewer not in snapshot.waiting:
        return []
    return list(game.legal_actions(snapshot.table, viewer))


def _empty_snapshot(game: Game[Any, Any], first: Event[Any]) -> Snapshot[Any]:
    if not isinstance(first, MatchStarted):
        raise ValueError("The log does not begin with the deal.")
    table = game.empty_table(msgspec.convert(first.options, game.options_type), first.seat_count)
    return Snapshot(first.rules_version, first.seat_count, table)


def _begin(snapshot: Snapshot[Any], chance: Chance) -> Play[Any]:
    snapshot.version += 1
    return Play(snapshot, chance)


def _conclude(game: Game[Any, Any], play: Play[Any]) -> Outcome:
    # Storing such an event would leave a log that cannot be read.
    known = codec.event_tags(game.event_types)
    for event in play.events:
        if tag_of(type(event)) not in known:
            raise UnlistedEvent(game.slug, type(event))
    if play.snapshot.departures and len(play.playing) <= 1 and not play.snapshot.over:
        play.finish(lambda seat: ())
    if not play.snapshot.over:
        # Storing such a move would leave a match that no player and no clock can move on.
        if not play.waiting or not play.waiting <= set(play.playing):
            raise StuckMatch(f"{game.slug} waits on {sorted(play.waiting)} of {play.playing}.")
        play.emit(Waiting(tuple(sorted(play.waiting)), tuple(sorted(play.asked))))
    return Outcome(play.snapshot, play.events)
