"""What the seat whose turn it is may do in each phase, and why not anything else."""

from games.engine.errors import IllegalAction
from games.engine.messages import Action
from games.rules.too_many_monkeys.actions import (
    Disturb,
    Draw,
    GiveSkip,
    KeepWild,
    PlaceWild,
    Rummage,
    SwapWild,
)
from games.rules.too_many_monkeys.table import NUMBERS, Phase, Table

_TO_DO: dict[Phase, str] = {
    "draw": "draw a card",
    "swap_wild": "swap your wild monkey or keep it",
    "place_wild": "place your wild monkey",
    "rummage": "pick a number from the discard pile",
    "disturb": "pick a card to turn face down",
    "give_skip": "give the Skip to an opponent",
}


def list_choices(table: Table, phase: Phase) -> list[Action]:
    row = table.row
    match phase:
        case "draw":
            top = table.discard_pile[-1] if table.discard_pile else None
            usable = row.needs(top) or row.has_wild_for(top)
            return [Draw("pile"), Draw("discard")] if usable else [Draw("pile")]
        case "swap_wild":
            return [SwapWild(), KeepWild()]
        case "place_wild":
            if len(row.slots) == 1 and not table.options.wild_wins_game:
                return []
            return [PlaceWild(position) for position in row.positions(face_up=False)]
        case "rummage":
            found = (card for card in NUMBERS if card in table.discard_pile)
            return [Rummage(int(card)) for card in found if row.needs(card)]
        case "disturb":
            return [
                Disturb(seat, position)
                for seat in _opponents(table)
                for position in table.rows[seat].positions(face_up=True)
            ]
        case "give_skip":
            return [GiveSkip(seat) for seat in _opponents(table) if not table.rows[seat].skip]


def refusal(table: Table, action: Action) -> IllegalAction:
    """Why an action is not among the choices."""
    match table.phase, action:
        case "draw", Draw():
            return IllegalAction(
                "discard_not_usable", "The discard pile has no card on top that your row can use."
            )
        case "place_wild", PlaceWild(position):
            return IllegalAction(
                "position_not_face_down", f"You have no face-down card in position {position}."
            )
        case "rummage", Rummage(number) if str(number) not in table.discard_pile:
            return IllegalAction("not_in_discard_pile", f"The discard pile has no {number}.")
        case "rummage", Rummage(number):
            return IllegalAction(
                "position_not_face_down", f"You have no face-down card in position {number}."
            )
        case ("disturb", Disturb(seat)) | ("give_skip", GiveSkip(seat)) if seat not in _opponents(
            table
        ):
            return IllegalAction("not_an_opponent", f"You have no opponent in seat {seat}.")
        case "disturb", Disturb(seat, position):
            return IllegalAction(
                "position_not_face_up", f"Seat {seat} has no face-up card in position {position}."
            )
        case "give_skip", GiveSkip(seat):
            return IllegalAction("already_has_skip", f"Seat {seat} already has a Skip waiting.")
    return IllegalAction("wrong_phase", f"You have to {_TO_DO[table.phase]} now.")


def _opponents(table: Table) -> list[int]:
    return [seat for seat, row in enumerate(table.rows) if row.slots and seat != table.turn]
