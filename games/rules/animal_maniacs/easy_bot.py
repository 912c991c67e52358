"""The easy bot. It would like one of every animal, and seldom tries for a pair.

It still tries for a triplet that is there to take, and defends against one, with its best card.
"""

from collections.abc import Sequence

from games.engine.messages import Action
from games.rules.animal_maniacs.actions import Borrow, Capture, Defend
from games.rules.animal_maniacs.table import DECK
from games.rules.animal_maniacs.view import View

HOPELESS = min(DECK)
"""The card that beats no other."""
LOVE_OF_NEW = 12
"""How many more chances a try for a new species gets, than one for a pair."""


def choices(view: View, actions: Sequence[Action]) -> Sequence[Action]:
    assert view.hand
    assert view.turn is not None
    best_card, zoo = max(view.hand), view.zoos[view.turn].animals
    if view.borrow:
        return [Defend(best_card)] if zoo.count(view.borrow.animal) == 2 else actions

    tries = [each for each in actions if isinstance(each, Capture | Borrow)]
    if thirds := [each for each in tries if zoo.count(each.animal) == 2]:
        return [each for each in thirds if each.card == best_card]
    tries = [each for each in tries if each.card != HOPELESS] or tries
    return tries + [each for each in tries if each.animal not in zoo] * LOVE_OF_NEW
