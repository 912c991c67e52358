"""Why an action was refused, in words."""

from collections.abc import Sequence

from games.engine.language import _, noop
from games.engine.messages import Action
from games.rules.too_many_monkeys.actions import Disturb, Draw, GiveSkip, PlaceWild, Rummage


def tell_refusal(reason: str, action: Action, names: Sequence[str], you: int) -> str | None:
    match reason, action:
        case "discard_not_usable", Draw():
            return _("The discard pile has no card on top that your row can use.")
        case "not_in_discard_pile", Rummage(number):
            return _("The discard pile has no {number}.", number=number)
        case "position_not_face_down", PlaceWild(position) | Rummage(position):
            return _("You have no face-down card in position {position}.", position=position)
        case "not_an_opponent", Disturb(seat) | GiveSkip(seat):
            if seat == you or seat >= len(names):
                return _("You can only choose an opponent at this table.")
            return _("{name} is no longer playing.", name=names[seat])
        case "position_not_face_up", Disturb(seat, position):
            text = noop("{name} has no face-up card in position {position}.")
            return _(text, name=names[seat], position=position)
        case "already_has_skip", GiveSkip(seat):
            return _("{name} already has a Skip waiting.", name=names[seat])
    return None
