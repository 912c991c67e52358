"""The bot. It takes every free card, spends wilds on the rarest numbers, and hinders the leader."""

from games.engine.messages import Action
from games.rules.too_many_monkeys import actions
from games.rules.too_many_monkeys.view import View


def merit(view: View, action: Action) -> float:
    match action:
        case actions.Draw("discard") | actions.SwapWild():
            return 1
        case actions.PlaceWild(position) | actions.Rummage(position):
            return _copies_seen(view, position)
        case actions.GiveSkip(seat):
            return _lead(view, seat)
        case actions.Disturb(seat, position):
            # A rare number is the hardest to replace, and a wild turned down can be used again.
            is_wild = view.rows[seat].slots[position - 1].card == "wild"
            return 100 * _lead(view, seat) + _copies_seen(view, position) - 10 * is_wild
    return 0


def _copies_seen(view: View, number: int) -> int:
    cards = [*view.discard_pile, *(slot.card for row in view.rows for slot in row.slots)]
    return sum(card == str(number) for card in cards)


def _lead(view: View, seat: int) -> int:
    slots = view.rows[seat].slots
    return -10 * len(slots) - sum(not slot.face_up for slot in slots)
