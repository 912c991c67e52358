from django.urls import path

from games.api import catalog, courtesies, lobby, matches, moves, orders, players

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
    path("matches/<id>/bots", lobby.FillWithBots.as_view()),
    path("matches/<id>/orders", orders.SeatOrders.as_view()),
    path("matches/<id>/pause", courtesies.Pause.as_view()),
    path("matches/<id>/resume", courtesies.Resume.as_view()),
    path("matches/<id>/give_time", courtesies.GiveTime.as_view()),
    path("matches/<id>/nudge", courtesies.Nudge.as_view()),
    path("me/summary", players.MySummary.as_view()),
    path("me/orders/<str:game>", orders.DefaultOrders.as_view()),
    path("me/vacation", players.MyVacation.as_view()),
]
