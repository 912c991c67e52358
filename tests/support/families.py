from tests.support.api import PASSWORD

PROOF = {"password": PASSWORD}


def called(player):
    return player["nickname"] or player["username"]


def friends(player):
    return [called(each["player"]) for each in player.list("/me/friends")]


def code_of(child):
    return child.guardian.get(f"{child.route}/friend_code").ok()


def askers(child):
    return [called(r["player"]) for r in child.guardian.list(f"{child.route}/friend_requests")]


def texts(player, kind=None):
    return [notice["text"] for notice in player.inbox(kind)]


def say_hello(player, match):
    player.post(f"/matches/{match['id']}/phrases", {"phrase": "hello"}).ok(201)


def heard(player, match):
    return [called(each["player"]) for each in player.list(f"/matches/{match['id']}/phrases")]


def all_that_is_shown(player):
    """The answers of every route that can name somebody, as one text."""
    routes = ["/me/overview", "/me/notifications", "/me/invitations", "/me/opponents", "/me/blocks"]
    routes += ["/me/friends", "/me/family", "/me/export"]
    routes += ["/leaderboards/animal-maniacs?scope=friends"]
    for match in (matches := player.list("/matches")):
        routes += [f"/matches/{match['id']}/{part}" for part in ("updates?after=0", "phrases")]
        routes += [f"/users/{seat['player']['id']}" for seat in match["seats"]]
    answers = [player.get(route).json for route in dict.fromkeys(routes)]
    clubs = player.list("/clubs")
    return str([matches, answers, clubs, *(shown_in_club(player, club["id"]) for club in clubs)])


def shown_in_club(player, club_id):
    """The answers about a club's members, its leagues and their matches."""
    leagues = player.list(f"/clubs/{club_id}/leagues")
    routes = [f"/clubs/{club_id}/members"]
    routes += [f"/leagues/{each['id']}{part}" for each in leagues for part in ("", "/matches")]
    return [leagues, *(player.get(route).ok() for route in routes)]
