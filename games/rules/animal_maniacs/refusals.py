"""Why an action was refused, in words."""

from collections.abc import Sequence

from games.engine.language import _
from games.engine.messages import Action
from games.rules.animal_maniacs.actions import Borrow, Capture, Defend
from games.rules.animal_maniacs.nouns import NOUNS


def tell_refusal(reason: str, action: Action, names: Sequence[str], you: int) -> str | None:
    match reason, action:
        case "animal_not_in_wild", Capture(animal):
            return _("There is no {animal.name} in the wild.", animal=NOUNS[animal])
        case "not_an_opponent", Borrow():
            return _("You can only borrow from an opponent at this table.")
        case "animal_not_in_zoo", Borrow(owner, animal):
            return _("{name} has no {animal.name}.", name=names[owner], animal=NOUNS[animal])
        case "card_not_in_hand", Capture(card=card) | Borrow(card=card) | Defend(card):
            return _("You have no {card} in your hand.", card=card)
    return None
