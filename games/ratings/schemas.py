from typing import Annotated

from msgspec import Meta, Struct

from accounts.models import User
from games import models
from games.engine.contract import Game
from games.models.ratings import Balance
from games.rules import all_games


class Rating(Struct):
    """It is `provisional` until enough `matches` have been played out for it to mean something."""

    value: Annotated[int, Meta(examples=[1620])]
    provisional: bool
    matches: int

    @classmethod
    def of(cls, rating: Balance) -> "Rating":
        needed = all_games().get(rating.game, Game).provisional_matches
        return cls(rating.value, rating.played_out < needed, rating.matches)


def ratings_of(user: User) -> dict[str, Rating]:
    return {
        each.game: Rating.of(each)
        for each in models.Rating.objects.filter(user=user, matches__gt=0)
    }
