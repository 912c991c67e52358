"""Plays on a server that has `examples/achievements` installed."""

import httpx2

from tests.support.api import PASSWORD, Caller, start


def fetch(player, route):
    """`Caller` would check the answer against the document of a server without the app."""
    return (
        httpx2.get(f"{player.url}/api/v1{route}", headers=_token(player)).raise_for_status().json()
    )


def _token(player):
    return {"Authorization": f"Bearer {player.token}"}


def win(winner, loser):
    assert loser.do("resign", start(winner, loser)).ok()["status"] == "finished"


def count_rows(server, turnpost):
    query = "print(Achievement.objects.count())"
    return int(server.run(turnpost, "shell", "-v0", "-c", query).stdout)


def play(server, turnpost="turnpost"):
    ada, ben, cleo = (Caller(url=server.url).register(name) for name in ("ada", "ben", "cleo"))
    document = fetch(ada, "/schema")
    assert document["paths"]["/api/v1/me/achievements"]["get"]["operationId"] == "list_achievements"
    schemas = document["components"]["schemas"]
    assert "achievements" in schemas["Export"]["properties"]
    assert "achievement_earned" in schemas["Notification"]["properties"]["kind"]["enum"]

    win(ada, ben)
    win(ada, ben)
    [earned] = fetch(ada, "/me/achievements")["achievements"]
    assert earned["game"] == "animal-maniacs"
    assert fetch(ben, "/me/achievements") == {"achievements": []}
    told = [n["text"] for n in fetch(ada, "/me/notifications")["results"]]
    assert told.count("That was your first win in this game!") == 1
    httpx2.patch(f"{ada.url}/api/v1/me/preferences", json={"locale": "de"}, headers=_token(ada))
    told = [n["text"] for n in fetch(ada, "/me/notifications")["results"]]
    assert "Das war dein erster Sieg in diesem Spiel!" in told
    assert fetch(ada, "/me/preferences")["channels"]["achievement_earned"] == ["push"]
    assert fetch(ada, "/me/export")["achievements"] == [earned]

    start(ada, cleo)
    ada.delete("/me", {"password": PASSWORD}).ok(204)
    assert len(fetch(cleo, "/me/achievements")["achievements"]) == 1
    assert count_rows(server, turnpost) == 1
