"""The bot. An action's merit is its chance to win times the animal's worth, less the card's."""

from collections import Counter

from games.engine.messages import Action
from games.rules.animal_maniacs.actions import Borrow, Capture, Defend
from games.rules.animal_maniacs.table import DECK, Animal, Card
from games.rules.animal_maniacs.view import View

WORTH = (1, 4, 20)
"""The worth of a zoo's first, second and third animal of a species."""
CARD_WORTH = 0.2


def merit(view: View, action: Action) -> float:
    if view.turn is None:
        return 0
    match action:
        # At a bigger table, two who rob each other only help a third.
        case Borrow(owner, animal, card) if len(view.zoos) == 2:
            stake = _swing(view, view.turn, owner, animal) * _chance_to_beat(view, card)
        case Capture(animal, card) | Borrow(_, animal, card):
            stake = _gain(view, view.turn, animal) * _chance_to_beat(view, card)
        case Defend(card) if borrow := view.borrow:
            swing = _swing(view, borrow.borrower, borrow.defender, borrow.animal)
            stake = swing * _chance_to_beat(view, card + 1)
        case _:
            return 0
    return stake - CARD_WORTH * card


def _gain(view: View, seat: int, animal: Animal) -> int:
    return WORTH[view.zoos[seat].animals.count(animal)]


def _swing(view: View, borrower: int, owner: int, animal: Animal) -> int:
    return _gain(view, borrower, animal) + WORTH[view.zoos[owner].animals.count(animal) - 1]


def _chance_to_beat(view: View, card: Card) -> float:
    unseen = Counter(DECK) - Counter(view.discard_pile) - Counter(view.hand)
    return sum(copies for other, copies in unseen.items() if other < card) / unseen.total()
