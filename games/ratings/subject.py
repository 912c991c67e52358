from typing import Annotated

from msgspec import Meta, Struct

from accounts.models import Device, User
from games import models
from games.ratings import api, leaderboards
from games.ratings.schemas import Rating, ratings_of
from turnpost.subjects import Subject
from webapi.routing.routes import route


class Export(Struct):
    ratings: dict[str, Rating]
    opening_ratings: Annotated[
        dict[str, Rating],
        Meta(description="As an earlier rating model, or matches that are deleted, left them."),
    ]


def export(user: User, asking: Device) -> Export:
    balances = models.OpeningBalance.objects.filter(user=user, matches__gt=0)
    return Export(ratings_of(user), {each.game: Rating.of(each) for each in balances})


SUBJECT = Subject(
    routes=[route("api/v1/leaderboards/<str:game>", get=api.get_leaderboard)],
    chores=[leaderboards.refresh_spreads],
    export=export,
    not_erased=dict.fromkeys(
        [models.Rating, models.OpeningBalance],
        "It has no name, and opponents' ratings are worked out from it.",
    ),
)
