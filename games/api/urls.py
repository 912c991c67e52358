from django.urls import path

from games.api import catalog, lobby, matches, moves

urlpatterns = [
    path("games", catalog.Games.as_view()),
    path("matches", matches.Matches.as_view()),
    path("matches/join", lobby.JoinByCode.as_view()),
    path("matches/<id>", matches.MatchDetail.as_view()),
    path("matches/<id>/join", lobby.Join.as_view()),
    path("matches/<id>/start", lobby.Start.as_view()),
    path("matches/<id>/leave", lobby.Leave.as_view()),
    path("matches/<id>/moves", moves.Moves.as_view()),
    path("matches/<id>/resign", moves.Resign.as_view()),
]
