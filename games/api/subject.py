from games.api import catalog
from turnpost.subjects import Subject
from webapi.routing.routes import route

SUBJECT = Subject(
    routes=[
        route("api/v1/games", get=catalog.list_games),
        route("api/v1/games/<str:game>", get=catalog.get_game),
    ]
)
