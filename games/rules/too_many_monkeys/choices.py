"""What the seat whose turn it is may do in each phase, and why not anything else."""

from games.engine.errors import IllegalAction
from games.engine.language import _, noop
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
from games.rules.too_many_monkeys.view import View

_WRONG_PHASE: dict[Phase, str] = {
    "draw": noop("You have to draw a card now."),
    "swap_wild": noop("You have to swap your wild monkey or keep it now."),
    "place_wild": noop("You have to place your wild monkey now."),
    "rummage": noop("You have to pick a number from the discard pile now."),
    "disturb": noop("You have to pick a card to turn face down now."),
    "give_skip": noop("You have to give the Skip to an opponent now."),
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


def plan_choices(view: View, seat: int) -> list[Action]:
    """List a seat's choices for every phase, since it cannot know what it will draw."""
    face_down = [at for at, slot in enumerate(view.rows[seat].slots, start=1) if not slot.face_up]
    others = [row for row in view.rows if row.slots and row.seat != seat]
    return [
        Draw("pile"),
        Draw("discard"),
        SwapWild(),
        KeepWild(),
        *map(PlaceWild, face_down),
        *map(Rummage, face_down),
        *(GiveSkip(row.seat) for row in others),
        *(
            Disturb(row.seat, position)
            for row in others
            for position, slot in enumerate(row.slots, start=1)
            if slot.face_up
        ),
    ]


def refusal(table: Table, action: Action) -> IllegalAction:
    """Return the error that says why an action is not among the choices."""
    opponents = _opponents(table)
    match table.phase, action:
        case "draw", Draw():
            return IllegalAction("discard_not_usable")
        case "rummage", Rummage(number) if str(number) not in table.discard_pile:
            return IllegalAction("not_in_discard_pile")
        case ("place_wild", PlaceWild()) | ("rummage", Rummage()):
            return IllegalAction("position_not_face_down")
        case ("disturb", Disturb(seat)) | ("give_skip", GiveSkip(seat)) if seat not in opponents:
            return IllegalAction("not_an_opponent")
        case "disturb", Disturb():
            return IllegalAction("position_not_face_up")
        case "give_skip", GiveSkip():
            return IllegalAction("already_has_skip")
    return IllegalAction("wrong_phase", _(_WRONG_PHASE[table.phase]))


def _opponents(table: Table) -> list[int]:
    return [seat for seat, row in enumerate(table.rows) if row.slots and seat != table.turn]
