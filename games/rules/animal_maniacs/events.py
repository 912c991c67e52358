from games.engine.messages import Event, Private, Public
from games.rules.animal_maniacs.table import Animal, Card, PendingBorrow, Table


class AnimalsDealt(Event[Table], frozen=True, tag="animals_dealt"):
    """The wild and each zoo, in seat order, got their first animals."""

    wild: Public[tuple[Animal, ...]]
    zoos: Public[tuple[tuple[Animal, ...], ...]]
    bowl: tuple[Animal, ...]

    def apply(self, table: Table) -> None:
        for zoo, animals in zip(table.zoos, self.zoos, strict=True):
            zoo.animals = list(animals)
        table.wild = list(self.wild)
        table.bowl = list(self.bowl)


class DeckShuffled(Event[Table], frozen=True, tag="deck_shuffled"):
    """There is a new deck: at the deal, or made from the discard pile."""

    deck: tuple[Card, ...]

    def apply(self, table: Table) -> None:
        table.deck = list(self.deck)
        table.discard_pile = []


class CardsDealt(Event[Table], frozen=True, tag="cards_dealt"):
    """Cards went from the top of the deck to a hand. They are listed ascending."""

    seat: Public[int]
    count: Public[int]
    cards: Private[tuple[Card, ...]]

    def apply(self, table: Table) -> None:
        del table.deck[: self.count]
        table.zoos[self.seat].hand += self.cards


class TurnPassed(Event[Table], frozen=True, tag="turn_passed"):
    """The turn came to this seat."""

    seat: Public[int]

    def apply(self, table: Table) -> None:
        table.turn = self.seat


class TurnUsed(Event[Table], frozen=True, tag="turn_used"):
    """The seat spent one of its turns."""

    seat: Public[int]
    turns_left: Public[int]

    def apply(self, table: Table) -> None:
        table.zoos[self.seat].turns_left = self.turns_left


class CaptureTried(Event[Table], frozen=True, tag="capture_tried"):
    """The seat's card met the animal's card from the deck. Both were discarded, in that order."""

    seat: Public[int]
    animal: Public[Animal]
    card: Public[Card]
    animal_card: Public[Card]
    won: Public[bool]

    def apply(self, table: Table) -> None:
        zoo = table.zoos[self.seat]
        zoo.hand.remove(self.card)
        del table.deck[0]
        table.discard_pile += [self.card, self.animal_card]
        if self.won:
            table.wild.remove(self.animal)
            zoo.animals.append(self.animal)


class AnimalReleased(Event[Table], frozen=True, tag="animal_released"):
    """The top animal of the bowl joined the wild."""

    animal: Public[Animal]

    def apply(self, table: Table) -> None:
        del table.bowl[0]
        table.wild.append(self.animal)


class BorrowStarted(Event[Table], frozen=True, tag="borrow_started"):
    """The seat played a card face down for one of the defender's animals."""

    seat: Public[int]
    defender: Public[int]
    animal: Public[Animal]
    card: Private[Card]

    def apply(self, table: Table) -> None:
        table.zoos[self.seat].hand.remove(self.card)
        table.borrow = PendingBorrow(self.defender, self.animal, self.card)


class BorrowSettled(Event[Table], frozen=True, tag="borrow_settled"):
    """The borrower's card met the defender's. Both were discarded, in that order."""

    seat: Public[int]
    defender: Public[int]
    animal: Public[Animal]
    card: Public[Card]
    defender_card: Public[Card]
    won: Public[bool]

    def apply(self, table: Table) -> None:
        defender = table.zoos[self.defender]
        defender.hand.remove(self.defender_card)
        table.discard_pile += [self.card, self.defender_card]
        table.borrow = None
        if self.won:
            defender.animals.remove(self.animal)
            table.zoos[self.seat].animals.append(self.animal)


class BorrowCalledOff(Event[Table], frozen=True, tag="borrow_called_off"):
    """One side left, and the face-down card went back to the borrower's hand."""

    seat: Public[int]
    card: Private[Card]

    def apply(self, table: Table) -> None:
        table.zoos[self.seat].hand.append(self.card)
        table.borrow = None


class ZooReturned(Event[Table], frozen=True, tag="zoo_returned"):
    """A leaver's hand was shuffled into the deck, and its animals into the bowl."""

    seat: Public[int]
    deck: tuple[Card, ...]
    bowl: tuple[Animal, ...]

    def apply(self, table: Table) -> None:
        zoo = table.zoos[self.seat]
        zoo.hand, zoo.animals, zoo.turns_left = [], [], 0
        table.deck = list(self.deck)
        table.bowl = list(self.bowl)


class ZoosClosed(Event[Table], frozen=True, tag="zoos_closed"):
    """The turn came to a seat with none left, so the zoos are ranked as they stand."""

    def apply(self, table: Table) -> None:
        """The table stays as it is."""
