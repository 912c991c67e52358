"""What the waited-on seat may do, and why not anything else."""

from games.engine.errors import IllegalAction
from games.engine.messages import Action
from games.rules.animal_maniacs.actions import Borrow, Capture, Defend
from games.rules.animal_maniacs.table import Table


def list_choices(table: Table, seat: int) -> list[Action]:
    cards = sorted(set(table.zoos[seat].hand))
    if table.borrow:
        return [Defend(card) for card in cards]
    captures = [Capture(animal, card) for animal in sorted(set(table.wild)) for card in cards]
    borrows = [
        Borrow(owner, animal, card)
        for owner, zoo in enumerate(table.zoos)
        if owner != seat
        for animal in sorted(set(zoo.animals))
        for card in cards
    ]
    return [*captures, *borrows]


def check(table: Table, seat: int, action: Action) -> None:
    match action:
        case Capture() | Borrow() if table.borrow:
            raise IllegalAction("wrong_phase", f"You have to defend your {table.borrow.animal}.")
        case Defend() if not table.borrow:
            raise IllegalAction("wrong_phase", "Nobody is borrowing from you: capture or borrow.")
        case Capture(animal) if animal not in table.wild:
            raise IllegalAction("animal_not_in_wild", f"There is no {animal} in the wild.")
        case Borrow(owner) if owner == seat or owner >= len(table.zoos):
            raise IllegalAction("not_an_opponent", f"You have no opponent in seat {owner}.")
        case Borrow(owner, animal) if animal not in table.zoos[owner].animals:
            raise IllegalAction("animal_not_in_zoo", f"Seat {owner} has no {animal}.")
        case Capture(card=card) | Borrow(card=card) | Defend(card) if (
            card not in table.zoos[seat].hand
        ):
            raise IllegalAction("card_not_in_hand", f"You have no {card} in your hand.")
