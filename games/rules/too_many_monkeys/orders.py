"""Standing orders for the two decisions that are hardly decisions."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from games.engine import contract
from games.engine.messages import Action
from games.rules.too_many_monkeys.actions import Draw, SwapWild


class Orders(contract.Orders, frozen=True, kw_only=True):
    draw: Annotated[
        Literal["ask", "when_forced", "always"],
        Meta(
            description="`when_forced` draws from the pile when the discard cannot be taken. "
            "`always` also takes a discard that can be."
        ),
    ] = "ask"
    swap_wild: Annotated[
        Literal["ask", "always"], Meta(description="Whether to swap a number for its wild.")
    ] = "ask"


def follow(actions: Sequence[Action], orders: Orders) -> Action | None:
    if Draw("discard") in actions:
        return Draw("discard") if orders.draw == "always" else None
    if Draw("pile") in actions and orders.draw != "ask":
        return Draw("pile")
    if SwapWild() in actions and orders.swap_wild == "always":
        return SwapWild()
    return None
