"""The table as a picture, and its events in words."""

from collections.abc import Iterable, Sequence
from typing import get_args

from games.engine.language import Noun, _, listed, ngettext, noop
from games.engine.messages import Event
from games.engine.telling import Area, Clause, Piece, a, counted, pile
from games.rules.animal_maniacs import events
from games.rules.animal_maniacs.nouns import NOUNS
from games.rules.animal_maniacs.table import Animal, Card, Table
from games.rules.animal_maniacs.view import View

FACES = dict(zip(get_args(Animal), "🐻🐫🐊🐘🦒🦛🦘🦁🐒🐧🐯🦓", strict=True))

_A_CARD = Noun(noop("card"), noop("a card"), noop("the card"))
_CAPTURED = noop("played {card.a} against {animal.the}'s {against.name} and captured it")
_MISSED = noop("played {card.a} against {animal.the}'s {against.name} and missed")
_BORROWING = noop("played {card.a} face down to borrow {name}'s {animal.name}")
_LOST = noop("met {name}'s {card.name} with {defence.a} and lost {animal.the}")
_KEPT = noop("met {name}'s {card.name} with {defence.a} and kept {animal.the}")
_YOU_CAPTURED = noop("You played {card.a} against {animal.the}'s {against.name} and captured it")
_YOU_MISSED = noop("You played {card.a} against {animal.the}'s {against.name} and missed")
_YOU_BORROW = noop("You played a card face down to borrow {name}'s {animal.name}")
_BORROWS_YOURS = noop("{name} played a card face down to borrow your {animal.name}")
# The second of each is for a borrow that succeeded.
_YOU_MET = (
    noop("You met {name}'s {card.name} with {defence.a} and kept {animal.the}"),
    noop("You met {name}'s {card.name} with {defence.a} and lost {animal.the}"),
)
_MET_YOURS = (
    noop("{name} met your {card.name} with {defence.a} and kept {animal.the}"),
    noop("{name} met your {card.name} with {defence.a} and lost {animal.the}"),
)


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
            return Clause(None, _("The animals were dealt"))
        case events.DeckShuffled():
            return Clause(None, _("The deck was shuffled"))
        case events.CardsDealt(seat, cards=cards) if cards:
            return Clause(seat, _("drew {cards}", cards=listed(cards)))
        case events.CardsDealt(seat, count):
            return Clause(seat, ngettext("drew {count} card", "drew {count} cards", count))
        case events.CaptureTried(seat, won=won):
            return Clause(seat, _tell_capture(_CAPTURED if won else _MISSED, event))
        case events.AnimalReleased(animal):
            words = _("{animal.a} joined the wild", animal=NOUNS[animal])
            return Clause(None, words[0].upper() + words[1:])
        case events.BorrowStarted(seat, defender, animal, card):
            ours = Noun.of_number(card) if card else _A_CARD
            words = _(_BORROWING, card=ours, name=names[defender], animal=NOUNS[animal])
            return Clause(seat, words)
        case events.BorrowSettled(seat, defender, won=won):
            return Clause(defender, _tell_defence(_LOST if won else _KEPT, event, names[seat]))
        case events.BorrowCalledOff():
            return Clause(None, _("The borrow was called off"))
        case events.ZooReturned(seat):
            return Clause(seat, _("gave back their animals and cards"))
        case events.ZoosClosed():
            return Clause(None, _("The turns ran out, so the zoos closed"))
    return None


def tell_reader(event: Event[Table], names: Sequence[str], you: int) -> str | None:
    match event:
        case events.CardsDealt(seat, count) if seat == you:
            return ngettext("You drew {count} card", "You drew {count} cards", count)
        case events.CaptureTried(seat, won=won) if seat == you:
            return _tell_capture(_YOU_CAPTURED if won else _YOU_MISSED, event)
        case events.BorrowStarted(seat, defender, animal) if seat == you:
            return _(_YOU_BORROW, name=names[defender], animal=NOUNS[animal])
        case events.BorrowStarted(seat, defender, animal) if defender == you:
            return _(_BORROWS_YOURS, name=names[seat], animal=NOUNS[animal])
        case events.BorrowSettled(seat, defender, won=won) if defender == you:
            return _tell_defence(_YOU_MET[won], event, names[seat])
        case events.BorrowSettled(seat, defender, won=won) if seat == you:
            return _tell_defence(_MET_YOURS[won], event, names[defender])
        case events.ZooReturned(seat) if seat == you:
            return _("You gave back your animals and cards")
    return None


def _tell_capture(text: str, event: events.CaptureTried) -> str:
    card, against = Noun.of_number(event.card), Noun.of_number(event.animal_card)
    return _(text, card=card, animal=NOUNS[event.animal], against=against)


def _tell_defence(text: str, event: events.BorrowSettled, name: str) -> str:
    card, defence = Noun.of_number(event.card), Noun.of_number(event.defender_card)
    return _(text, name=name, animal=NOUNS[event.animal], card=card, defence=defence)


def _animals(animals: Iterable[Animal]) -> list[Piece]:
    return [Piece(FACES[animal], animal) for animal in animals]


def _cards(cards: Iterable[Card]) -> list[Piece]:
    return [Piece(str(card)) for card in cards]
