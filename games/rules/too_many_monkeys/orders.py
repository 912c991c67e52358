"""Standing orders for each decision, so that a player is asked only those that they care about."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from games.engine import contract
from games.engine.language import noop
from games.engine.messages import Action
from games.rules.too_many_monkeys.actions import Disturb, GiveSkip
from games.rules.too_many_monkeys.bot import merit
from games.rules.too_many_monkeys.view import View


class Orders(contract.Orders, frozen=True, kw_only=True):
    # Each is named after the phase that it answers.
    draw: Annotated[
        Literal["ask", "when_forced", "always"],
        Meta(
            description=noop(
                "`when_forced` draws from the pile when the discard cannot be taken. "
                "`always` also takes a discard that can be."
            )
        ),
    ] = "ask"
    swap_wild: Annotated[
        Literal["ask", "always"], Meta(description=noop("Whether to swap a number for its wild."))
    ] = "ask"
    place_wild: Annotated[
        Literal["ask", "auto"], Meta(description=noop("`auto` puts a wild on the rarest number."))
    ] = "ask"
    rummage: Annotated[
        Literal["ask", "auto"],
        Meta(description=noop("`auto` has the raccoon fetch the rarest number.")),
    ] = "ask"
    give_skip: Annotated[
        Literal["ask", "leader"],
        Meta(description=noop("`leader` gives a Skip to whoever is ahead.")),
    ] = "ask"
    disturb: Annotated[
        Literal["ask", "leader"],
        Meta(description=noop("`leader` plays Do Not Disturb on whoever is ahead.")),
    ] = "ask"


def follow(view: View, actions: Sequence[Action], orders: Orders) -> Action | None:
    """Choose as the bot would, unless the orders say to ask the player."""
    if view.phase == "over" or (order := getattr(orders, view.phase)) == "ask":
        return None
    if order == "when_forced" and len(actions) > 1:
        return None
    return max(actions, key=lambda each: (merit(view, each), -_distance(view, each)), default=None)


def _distance(view: View, action: Action) -> int:
    """Count the seats from the player to their victim, so that ties do not all fall on seat 0."""
    if isinstance(action, Disturb | GiveSkip) and view.turn is not None:
        return (action.seat - view.turn) % len(view.rows)
    return 0
