"""What a seat may do or plan, and why not anything else."""

from games.engine.errors import IllegalAction
from games.engine.language import _
from games.engine.messages import Action
from games.rules.animal_maniacs.actions import Borrow, Capture, Defend
from games.rules.animal_maniacs.nouns import NOUNS
from games.rules.animal_maniacs.table import Animal, Card, Table
from games.rules.animal_maniacs.view import View


def list_choices(table: Table, seat: int) -> list[Action]:
    cards = sorted(set(table.zoos[seat].hand))
    if table.borrow:
        return [Defend(card) for card in cards]
    return _attempts(seat, cards, table.wild, [zoo.animals for zoo in table.zoos])


def check(table: Table, seat: int, action: Action) -> None:
    hand = table.zoos[seat].hand
    match action:
        case Capture() | Borrow() if table.borrow:
            why = _("You have to defend your {animal.name}.", animal=NOUNS[table.borrow.animal])
            raise IllegalAction("wrong_phase", why)
        case Defend() if not table.borrow:
            why = _("Nobody is borrowing from you: capture or borrow.")
            raise IllegalAction("wrong_phase", why)
        case Capture(animal) if animal not in table.wild:
            raise IllegalAction("animal_not_in_wild")
        case Borrow(owner) if owner == seat or owner >= len(table.zoos):
            raise IllegalAction("not_an_opponent")
        case Borrow(owner, animal) if animal not in table.zoos[owner].animals:
            raise IllegalAction("animal_not_in_zoo")
        case Capture(card=card) | Borrow(card=card) | Defend(card) if card not in hand:
            raise IllegalAction("card_not_in_hand")


def plan_choices(view: View, seat: int) -> list[Action]:
    cards = sorted(set(view.hand or ()))
    attempts = _attempts(seat, cards, view.wild, [zoo.animals for zoo in view.zoos])
    return [*attempts, *map(Defend, cards)]


def _attempts(
    seat: int, cards: list[Card], wild: list[Animal], zoos: list[list[Animal]]
) -> list[Action]:
    captures = [Capture(animal, card) for animal in sorted(set(wild)) for card in cards]
    borrows = [
        Borrow(owner, animal, card)
        for owner, animals in enumerate(zoos)
        if owner != seat
        for animal in sorted(set(animals))
        for card in cards
    ]
    return [*captures, *borrows]
