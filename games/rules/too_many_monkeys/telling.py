"""The table as a picture, and its events in words."""

from collections.abc import Sequence

from games.engine.messages import Event
from games.engine.telling import Area, Clause, Piece, a, counted, pile
from games.rules.too_many_monkeys import events
from games.rules.too_many_monkeys.table import Card, Table
from games.rules.too_many_monkeys.view import View

SPECIALS = {
    "wild": Piece("🐒", "wild"),
    "skip": Piece("⏭️", "Skip"),
    "elephant": Piece("🐘", "elephant"),
    "giraffe": Piece("🦒", "giraffe"),
    "raccoon": Piece("🦝", "raccoon"),
    "do_not_disturb": Piece("💤", "Do Not Disturb"),
}


def picture(view: View) -> list[Area]:
    top = [_piece(card) for card in view.discard_pile[-1:]]
    areas = [
        Area("draw pile", pile(view.draw_pile), counted(view.draw_pile, "card")),
        Area("discards", top, counted(len(view.discard_pile), "card")),
        Area("round", note=str(view.round)),
    ]
    for row in view.rows:
        cards = [_piece(slot.card, face_down=not slot.face_up) for slot in row.slots]
        areas.append(Area("row", cards, seat=row.seat))
        if row.skip:
            areas.append(Area("misses a turn", [_piece("skip")], seat=row.seat))
    if view.held:
        areas.append(Area("holding", [_piece(view.held)], seat=view.turn))
    return areas


def picture_secrets(table: Table) -> list[Area]:
    return [
        Area("draw pile", [_piece(card) for card in table.draw_pile], "top first"),
        *(
            Area("row", [_piece(slot.card) for slot in row.slots], seat=seat)
            for seat, row in enumerate(table.rows)
        ),
    ]


def tell(event: Event[Table], names: Sequence[str]) -> Clause | None:
    match event:
        case events.RoundDealt(number):
            return Clause(None, f"Round {number} was dealt")
        case events.PileReshuffled():
            return Clause(None, "The discards were shuffled into a new draw pile")
        case events.CardDrawn(seat, "pile", card):
            return Clause(seat, f"drew {a(_name(card))}")
        case events.CardDrawn(seat, _, card) | events.CardRummaged(seat, _, card):
            return Clause(seat, f"took {a(_name(card))} from the discards")
        case events.CardPlaced(seat, position, card, picked_up):
            where = f" in place {position}" if card == "wild" else ""
            return Clause(seat, f"swapped the {card} for {a(_name(picked_up))}{where}")
        case events.CardDiscarded(seat, card):
            return Clause(seat, f"discarded the {_name(card)}")
        case events.CardTurnedDown(seat, position):
            return Clause(None, f"{names[seat]}'s card in place {position} was turned face down")
        case events.SkipGiven(seat):
            return Clause(seat, "was given the Skip")
        case events.SkipDiscarded(seat):
            return Clause(seat, "was passed over for the Skip")
        case events.RoundWon(seat):
            return Clause(seat, "won the round")
        case events.RoundStalled():
            return Clause(None, "The round stalled, with no winner")
        case events.RowReturned(seat):
            return Clause(seat, "gave back their row")
    return None


def _name(card: Card) -> str:
    return SPECIALS[card].caption if card in SPECIALS else card


def _piece(card: Card | None, *, face_down: bool = False) -> Piece:
    return SPECIALS.get(card or "", Piece(card or ""))._replace(face_down=face_down)
