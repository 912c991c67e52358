from datetime import timedelta

from django.utils import timezone

from tests.support.api import MONKEYS


def new_club(leader, *members, name="Class 3B"):
    """A club, as its leader sees it, with a `route`."""
    club = leader.post("/clubs", {"name": name}).ok(201)
    club["route"] = f"/clubs/{club['id']}"
    for member in members:
        admit(leader, club, member)
    return club


def ask(club, member, **more):
    if guardian := getattr(member, "guardian", None):
        return guardian.post("/clubs/join", {"code": club["code"], "child": member.id} | more)
    return member.post("/clubs/join", {"code": club["code"]} | more)


def admit(leader, club, member):
    ask(club, member).ok(202)
    return leader.post(f"{club['route']}/requests/{member.id}").ok(201)


def clubmates_route(child, club):
    return f"{child.route}/clubs/{club['id']}/clubmates"


def approve_all(child, club):
    """Approve the whole class under their own nicknames, as one tap does."""
    shown = [each["player"] for each in child.guardian.list(clubmates_route(child, club))]
    names = [{"player": each["id"], "name": each["nickname"]} for each in shown]
    child.guardian.patch(clubmates_route(child, club), {"names": names}).ok(204)


def refuse(child, club, other):
    return child.guardian.put(f"{clubmates_route(child, club)}/{other.id}/refusal")


def league_form(club, *, days=30, **fields):
    ends_at = (timezone.now() + timedelta(days=days)).isoformat()
    return {"club": club["id"], "game": MONKEYS, "ends_at": ends_at} | fields


def open_league(leader, club, *entrants, **fields):
    league = leader.post("/leagues", league_form(club, **fields)).ok(201)
    league["route"] = f"/leagues/{league['id']}"
    for entrant in entrants:
        entrant.post(f"{league['route']}/entry").ok(201)
    return league


def start_league(leader, club, *entrants, **fields):
    league = open_league(leader, club, *entrants, **fields)
    return league | leader.post(f"{league['route']}/start").ok(202)


def match_between(league, one, other):
    pair = {one.id, other.id}
    matches = one.list(f"{league['route']}/matches")
    [match] = [m for m in matches if {seat["player"]["id"] for seat in m["seats"]} == pair]
    return match


def table(viewer, league, *columns):
    """Some columns of the standings, by player id."""
    rows = viewer.get(league["route"]).ok()["standings"]
    return {row["player"]["id"]: tuple(row[name] for name in columns) for row in rows}
