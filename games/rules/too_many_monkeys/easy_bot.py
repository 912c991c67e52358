"""The easy bot. It mostly forgets the discard pile, and leaves its wilds where they are.

With one card to go it pays attention, and takes whatever finishes its row.
"""

from collections.abc import Sequence

from games.engine.messages import Action
from games.rules.too_many_monkeys.actions import Draw, KeepWild, SwapWild
from games.rules.too_many_monkeys.view import View

OVERLOOKS = 5
"""How many usable discards it overlooks, for each that it takes."""


def choices(view: View, actions: Sequence[Action]) -> Sequence[Action]:
    assert view.turn is not None
    to_go = sum(not slot.face_up for slot in view.rows[view.turn].slots)
    if view.phase == "swap_wild":
        return [SwapWild() if to_go == 1 else KeepWild()]
    if Draw("discard") in actions:
        return [Draw("discard"), *[Draw("pile")] * (0 if to_go == 1 else OVERLOOKS)]
    return actions
