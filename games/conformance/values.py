"""What to try in a game's actions and options. `docs/game-reference.md` says the same in words."""

import itertools
import math
import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, partial
from typing import Any, TypeAlias, cast

from msgspec import inspect, structs

from games.conformance.rules import Rule
from games.engine.contract import Game
from games.engine.messages import Action

AnyGame: TypeAlias = Game[Any, Any]
Numbers: TypeAlias = Callable[[range], Sequence[int]]

# Up to this many combinations of an action's fields are all tried.
FEW_COMBINATIONS = 500
MOST_LOW_COMBINATIONS = 1500
SMALL_RANGE = 100
SAMPLES = 30


def values_of(shape: inspect.Type, numbers: Numbers) -> list[Any]:
    """List every value of a field's type. Of an integer's range, `numbers` picks which."""
    match shape:
        case inspect.Metadata():
            return values_of(shape.type, numbers)
        case inspect.UnionType():
            return [value for part in shape.types for value in values_of(part, numbers)]
        case inspect.NoneType():
            return [None]
        case inspect.BoolType():
            return [False, True]
        case inspect.LiteralType():
            return list(shape.values)
        case inspect.IntType(ge=int(least), le=int(most), multiple_of=None):
            return list(numbers(range(least, most + 1)))
    raise TypeError(f"The values of {shape} cannot be listed.")


def lowest(numbers: range, count: int = 9) -> range:
    return numbers[:count]


def spread(numbers: range, *, rng: random.Random) -> Sequence[int]:
    """Return all of a small range, or the bounds of a wide one and some samples."""
    if not numbers[SMALL_RANGE:]:
        return numbers
    least, most = numbers[0], numbers[-1]
    return [least, most, *(rng.randint(least, most) for _ in range(SAMPLES))]


def actions_to_try(game: AnyGame, legal: Sequence[Action], rng: random.Random) -> list[Action]:
    """List well-formed actions, legal or not, given those that are legal now."""
    actions: list[Action] = []
    for kind in game.action_types:
        if every := _combinations(kind, partial(lowest, count=FEW_COMBINATIONS + 1)):
            actions += every
        else:
            actions += _sampled(kind, [each for each in legal if type(each) is kind], rng)
    return list(dict.fromkeys(actions))


def _sampled(kind: type[Any], legal: Sequence[Action], rng: random.Random) -> Iterator[Action]:
    def mix(columns: list[list[Any]], count: int) -> list[Action]:
        return [kind(*map(rng.choice, columns)) for _ in range(count)]

    fields = fields_of(kind)
    low = [values_of(field.type, lowest) for field in fields]
    yield from _combinations(kind, lowest, MOST_LOW_COMBINATIONS) or mix(low, MOST_LOW_COMBINATIONS)

    columns = [values_of(field.type, partial(spread, rng=rng)) for field in fields]
    yield from (samples := mix(columns, SAMPLES))

    # With all else legal, one wrong field cannot hide behind the refusal of another.
    for field, column in zip(fields, columns, strict=True):
        for value in column:
            yield structs.replace(rng.choice(legal or samples), **{field.name: value})
        for action in legal:
            for value in _neighbours(field.type, getattr(action, field.name)):
                yield structs.replace(action, **{field.name: value})


def _neighbours(shape: inspect.Type, value: object) -> list[Any]:
    near = (value - 1, value + 1) if type(value) is int else ()
    found = values_of(shape, lambda numbers: [each for each in near if each in numbers])
    return [each for each in found if each in near]


def _combinations(kind: type[Any], numbers: Numbers, most: int = FEW_COMBINATIONS) -> list[Action]:
    """List an action with every combination of its fields, or none if there are too many."""
    columns = [values_of(field.type, numbers) for field in fields_of(kind)]
    if math.prod(map(len, columns)) > most:
        return []
    return list(itertools.starmap(kind, itertools.product(*columns)))


def fields_of(kind: type[Any]) -> tuple[inspect.Field, ...]:
    return _shape_of(cast(Hashable, kind)).fields


@cache
def _shape_of(kind: Hashable) -> inspect.StructType:
    shape = cast(inspect.StructType, inspect.type_info(kind))
    for field in shape.fields:
        try:
            values_of(field.type, lowest)
        except TypeError:
            found = f"{shape.cls.__name__}.{field.name} is {field.type}"
            raise Rule.FIELD_TYPES.broken(found) from None
    return shape
