from games.engine.messages import Action, Private, Public, SeatNumber
from games.rules.animal_maniacs.table import Animal, Card


class Capture(Action, frozen=True, tag="capture"):
    """Play a card for an animal in the wild, against the top card of the deck."""

    animal: Public[Animal]
    card: Public[Card]


class Borrow(Action, frozen=True, tag="borrow"):
    """Play a card face down for an animal in another seat's zoo."""

    seat: Public[SeatNumber]
    animal: Public[Animal]
    card: Private[Card]


class Defend(Action, frozen=True, tag="defend"):
    """Answer a borrow with a card."""

    card: Public[Card]
