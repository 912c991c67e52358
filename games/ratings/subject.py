from msgspec import Struct

from accounts.models import Device, User
from games import models
from games.ratings import api, leaderboards
from games.ratings.schemas import Rating, ratings_of
from turnpost.subjects import Subject
from webapi.routing.routes import route


class Export(Struct):
    ratings: dict[str, Rating]


def export(user: User, asking: Device) -> Export:
    return Export(ratings_of(user))


SUBJECT = Subject(
    routes=[route("api/v1/leaderboards/<str:game>", get=api.get_leaderboard)],
    chores=[leaderboards.refresh_spreads],
    export=export,
    not_erased={models.Rating: "It has no name, and opponents' ratings are worked out from it."},
)
