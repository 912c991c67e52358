from typing import Literal

from games.engine.messages import Event, Public
from games.rules.too_many_monkeys.table import Card, Phase, Slot, Table


class RoundDealt(Event[Table], frozen=True, tag="round_dealt"):
    """All the cards were gathered and dealt again."""

    round: Public[int]
    row_sizes: Public[tuple[int, ...]]
    rows: tuple[tuple[Card, ...], ...]
    draw_pile: tuple[Card, ...]

    def apply(self, table: Table) -> None:
        for row, cards in zip(table.rows, self.rows, strict=True):
            row.slots = [Slot(card) for card in cards]
            row.skip = False
        table.round = self.round
        table.reshuffles = 0
        table.draw_pile = list(self.draw_pile)
        table.discard_pile = []


class TurnStarted(Event[Table], frozen=True, tag="turn_started"):
    """The turn came to a seat, which is to draw."""

    seat: Public[int]

    def apply(self, table: Table) -> None:
        table.turn = self.seat
        table.phase = "draw"


class ChoiceOffered(Event[Table], frozen=True, tag="choice_offered"):
    """The chain stopped for a decision."""

    seat: Public[int]
    phase: Public[Phase]

    def apply(self, table: Table) -> None:
        table.phase = self.phase


class PileReshuffled(Event[Table], frozen=True, tag="pile_reshuffled"):
    """The discard pile became the new draw pile."""

    draw_pile: tuple[Card, ...]

    def apply(self, table: Table) -> None:
        table.draw_pile = list(self.draw_pile)
        table.discard_pile = []
        table.reshuffles += 1


class CardDrawn(Event[Table], frozen=True, tag="card_drawn"):
    """The seat now holds the top card of one of the piles."""

    seat: Public[int]
    source: Public[Literal["pile", "discard"]]
    card: Public[Card]

    def apply(self, table: Table) -> None:
        if self.source == "pile":
            del table.draw_pile[0]
        else:
            del table.discard_pile[-1]
        table.held = self.card


class CardRummaged(Event[Table], frozen=True, tag="card_rummaged"):
    """The seat now holds the card at this index of the discard pile, counted from the bottom."""

    seat: Public[int]
    index: Public[int]
    card: Public[Card]

    def apply(self, table: Table) -> None:
        del table.discard_pile[self.index]
        table.held = self.card


class CardPlaced(Event[Table], frozen=True, tag="card_placed"):
    """The held card went face up into the row, and the seat picked up what lay there."""

    seat: Public[int]
    position: Public[int]
    card: Public[Card]
    picked_up: Public[Card]

    def apply(self, table: Table) -> None:
        table.rows[self.seat].slots[self.position - 1] = Slot(self.card, face_up=True, seen=True)
        table.held = self.picked_up


class CardDiscarded(Event[Table], frozen=True, tag="card_discarded"):
    """The held card went on the discard pile."""

    seat: Public[int]
    card: Public[Card]

    def apply(self, table: Table) -> None:
        table.discard_pile.append(self.card)
        table.held = None


class CardTurnedDown(Event[Table], frozen=True, tag="card_turned_down"):
    """Do Not Disturb turned a card in this seat's row face down."""

    seat: Public[int]
    position: Public[int]

    def apply(self, table: Table) -> None:
        table.rows[self.seat].slots[self.position - 1].face_up = False


class SkipGiven(Event[Table], frozen=True, tag="skip_given"):
    """The held Skip went in front of this seat."""

    seat: Public[int]

    def apply(self, table: Table) -> None:
        table.rows[self.seat].skip = True
        table.held = None


class SkipDiscarded(Event[Table], frozen=True, tag="skip_discarded"):
    """The Skip in front of this seat went on the discard pile: it missed a turn, or left."""

    seat: Public[int]

    def apply(self, table: Table) -> None:
        table.rows[self.seat].skip = False
        table.discard_pile.append("skip")


class RoundWon(Event[Table], frozen=True, tag="round_won"):
    """The seat's row is all face up, and has `row_size` cards from now on. 0 wins the match."""

    seat: Public[int]
    row_size: Public[int]

    def apply(self, table: Table) -> None:
        table.rows[self.seat].size = self.row_size


class RoundStalled(Event[Table], frozen=True, tag="round_stalled"):
    """The round ran through the draw pile too often, and ends with no winner."""

    def apply(self, table: Table) -> None:
        """The deal that follows changes the table."""


class RowReturned(Event[Table], frozen=True, tag="row_returned"):
    """A leaver's row was shuffled into the draw pile."""

    seat: Public[int]
    draw_pile: tuple[Card, ...]

    def apply(self, table: Table) -> None:
        table.rows[self.seat].slots = []
        table.rows[self.seat].size = 0
        table.draw_pile = list(self.draw_pile)
