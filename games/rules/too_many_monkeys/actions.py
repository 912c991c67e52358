from typing import Literal

from games.engine.messages import Action, Public, SeatNumber
from games.rules.too_many_monkeys.table import Position


class Draw(Action, frozen=True, tag="draw"):
    """Begin the turn with the top card of the draw pile or of the discard pile."""

    source: Public[Literal["pile", "discard"]]


class SwapWild(Action, frozen=True, tag="swap_wild"):
    """Put the held number in its position, and pick up the wild that stood in for it."""


class KeepWild(Action, frozen=True, tag="keep_wild"):
    """Leave the wild where it is, and discard the held number."""


class PlaceWild(Action, frozen=True, tag="place_wild"):
    """Put the held wild in a face-down position."""

    position: Public[Position]


class Rummage(Action, frozen=True, tag="rummage"):
    """Have the raccoon fetch a number from the discard pile."""

    number: Public[Position]


class Disturb(Action, frozen=True, tag="disturb"):
    """Turn one of an opponent's face-up cards face down."""

    seat: Public[SeatNumber]
    position: Public[Position]


class GiveSkip(Action, frozen=True, tag="give_skip"):
    """Make an opponent miss their next turn."""

    seat: Public[SeatNumber]
