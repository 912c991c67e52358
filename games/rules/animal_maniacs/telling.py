"""The table as a picture, and its events in words."""

from collections.abc import Iterable, Sequence
from typing import get_args

from games.engine.messages import Event
from games.engine.telling import Area, Clause, Piece, a, counted, listed, pile
from games.rules.animal_maniacs import events
from games.rules.animal_maniacs.table import Animal, Card, Table
from games.rules.animal_maniacs.view import View

FACES = dict(zip(get_args(Animal), "🐻🐫🐊🐘🦒🦛🦘🦁🐒🐧🐯🦓", strict=True))


def picture(view: View) -> list[Area]:
    areas = [
        Area("wild", _animals(view.wild), f"{view.bowl} more in the bowl"),
        Area("deck", pile(view.deck), counted(view.deck, "card")),
        Area("discards", _cards(view.discard_pile[-2:]), counted(len(view.discard_pile), "card")),
    ]
    for zoo in view.zoos:
        turns = f"{counted(zoo.turns_left, 'turn')} left"
        areas.append(Area("zoo", _animals(zoo.animals), turns, zoo.seat))
        areas.append(Area("hand", pile(1) * zoo.cards, seat=zoo.seat))
    if borrow := view.borrow:
        areas.append(Area("played", pile(1), f"for {a(borrow.animal)}", borrow.borrower))
    return areas


def picture_secrets(table: Table) -> list[Area]:
    areas = [
        Area("deck", _cards(table.deck), "top first"),
        Area("bowl", _animals(table.bowl), "top first"),
        *(Area("hand", _cards(sorted(zoo.hand)), seat=s) for s, zoo in enumerate(table.zoos)),
    ]
    if table.borrow:
        areas.append(Area("played", _cards([table.borrow.card]), seat=table.turn))
    return areas


def tell(event: Event[Table], names: Sequence[str]) -> Clause | None:
    match event:
        case events.AnimalsDealt():
            return Clause(None, "The animals were dealt")
        case events.DeckShuffled():
            return Clause(None, "The deck was shuffled")
        case events.CardsDealt(seat, count, cards):
            return Clause(seat, f"drew {listed(cards) if cards else counted(count, 'card')}")
        case events.CaptureTried(seat, animal, card, against, won):
            result = "captured it" if won else "missed"
            return Clause(seat, f"played {a(card)} against the {animal}'s {against} and {result}")
        case events.AnimalReleased(animal):
            return Clause(None, f"{a(animal).capitalize()} joined the wild")
        case events.BorrowStarted(seat, defender, animal, card):
            wanted = f"{names[defender]}'s {animal}"
            return Clause(seat, f"played {a(card or 'card')} face down to borrow {wanted}")
        case events.BorrowSettled(seat, defender, animal, card, defence, won):
            met = f"met {names[seat]}'s {card} with {a(defence)}"
            return Clause(defender, f"{met} and {'lost' if won else 'kept'} the {animal}")
        case events.BorrowCalledOff():
            return Clause(None, "The borrow was called off")
        case events.ZooReturned(seat):
            return Clause(seat, "gave back their animals and cards")
        case events.ZoosClosed():
            return Clause(None, "The turns ran out, so the zoos closed")
    return None


def _animals(animals: Iterable[Animal]) -> list[Piece]:
    return [Piece(FACES[animal], animal) for animal in animals]


def _cards(cards: Iterable[Card]) -> list[Piece]:
    return [Piece(str(card)) for card in cards]
