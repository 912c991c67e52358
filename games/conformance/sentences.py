"""Checks the words that a replay and the admin give each event."""

import re
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

import msgspec

from games.conformance.rules import Rule
from games.conformance.simulation import Playout, Step, names_at, viewers, who
from games.conformance.values import AnyGame
from games.engine import runner
from games.engine.messages import Event, Viewer
from games.engine.narration import narrate, narrate_to

Reader: TypeAlias = Viewer | Literal["staff"]

# English has the word with a capital only as in "None of the bids won".
_SAYS_NONE = re.compile(r"(?!^None of\b)\bNone\b")


def check(playout: Playout) -> None:
    readers: list[Reader] = [*viewers(playout.steps[0].after), "staff"]
    _check_each_is_whole(playout, readers)
    _check_none_remembers(playout, readers)


def _check_each_is_whole(playout: Playout, readers: list[Reader]) -> None:
    distinct = {msgspec.json.encode(e): (step, e) for step in playout.steps for e in step.events}
    for step, event in distinct.values():
        for reader in readers:
            _sentence(playout.game, step, event, reader)


def _check_none_remembers(playout: Playout, readers: list[Reader]) -> None:
    """Check that a sentence is the same whatever the game did just before.

    The engine takes the secrets out of an event before the game words it. So a sentence can leak
    only what the game has kept from an earlier call: a move, a view or another reader's sentence.
    """
    last_of_its_type = {type(event): step for step in playout.steps for event in step.events}
    game = playout.game
    steps = list({step.after.version: step for step in last_of_its_type.values()}.values())
    at_first = [_told(game, step, readers) for step in steps]
    for step, expected in zip(steps, at_first, strict=True):
        if step.before:
            playout.play(step.before, step.seat, step.action)
        for viewer in viewers(step.after):
            runner.view(game, step.after, viewer)
        for reader, words in _told(game, step, reversed(readers)).items():
            found = "{} is told one move in two ways"
            Rule.SENTENCE_SECRET.require_same(
                words, expected[reader], found, _called(reader), at=step.after
            )


def _told(game: AnyGame, step: Step, readers: Iterable[Reader]) -> dict[Reader, list[str]]:
    return {each: [_sentence(game, step, event, each) for event in step.events] for each in readers}


def _sentence(game: AnyGame, step: Step, event: Event[Any], reader: Reader) -> str:
    names = names_at(step.after)
    try:
        if reader == "staff":
            words = " ".join(narrate(game, [event], names, secrets=True))
        else:
            words = narrate_to(game, event, names, you=reader)
    except Exception as error:
        found = f"wording {event} for {_called(reader)} raises {error!r}"
        raise Rule.SENTENCE_WHOLE.broken(found, step.after) from error
    if _SAYS_NONE.search(words) and b'"None"' not in msgspec.json.encode(event):
        found = f"{_called(reader)} is told {words!r}, for {event}"
        raise Rule.SENTENCE_WHOLE.broken(found, step.after)
    return words


def _called(reader: Reader) -> str:
    return "a member of staff" if reader == "staff" else who(reader)
