"""The routes of clubs and leagues, what each caller gets from them, and a scene to call them in.

Ada leads a club. Its `{member}` is an adult, and its `{asker}` waits to join. `{child}` and
`{clubmate}` are members, from two families whose guardians are not. The three members are in
both the `{open}` league and the `{started}` one.
"""

import json
from string import Template

from tests.support.api import MONKEYS, Caller
from tests.support.clubs import ask, new_club, open_league, start_league

ROLES = ("outsider", "one who waits", "adult", "leader", "child", "guardian", "guest")


def everybody(status):
    return (status,) * 7


def adults(status):
    return (status, status, status, status, 403, status, status)


def insiders(status):
    return (404, 404, status, status, status, status, status)


def leader(status):
    return (404, 404, 403, status, 403, 403, 403)


def guardian(status):
    return (404, 404, 404, 404, 403, status, 404)


NAME = {"name": "Chess club"}
NEW_LEAGUE = {"club": "$club", "game": MONKEYS, "ends_at": "2027-02-01T00:00:00Z"}
CHILDS_CLUB = "/me/children/{player}/clubs/{club}"

# The statuses for each of the roles, and any body. After the path comes whom or what it names, if
# there is a choice. Anybody who is signed out or deactivated gets 401.
CLUB_ROUTES = {
    "GET /clubs": (everybody(200),),
    "POST /clubs": ((201, 201, 201, 201, 403, 201, 403), NAME),
    "GET /club_codes/{code}": (adults(200),),
    "POST /club_codes/{code}/report": ((204, 204, 204, 403, 403, 204, 204),),
    "POST /clubs/join": (adults(202), {"code": "$code"}),
    "POST /clubs/join child": (guardian(202), {"code": "$code", "child": "$child"}),
    "GET /me/club_requests": (adults(200),),
    "GET /clubs/{club}": (insiders(200),),
    "PATCH /clubs/{club}": (leader(200), NAME),
    "DELETE /clubs/{club}": (leader(204),),
    "POST /clubs/{club}/code": (leader(200),),
    "POST /clubs/{club}/report": ((404, 404, 204, 403, 204, 204, 204),),
    "GET /clubs/{club}/requests": (leader(200),),
    "POST /clubs/{club}/requests/{player} asker": (leader(201),),
    "DELETE /clubs/{club}/requests/{player} asker": ((404, 204, 403, 204, 403, 403, 403),),
    "GET /clubs/{club}/members": (insiders(200),),
    "DELETE /clubs/{club}/members/{player} member": (leader(204),),
    "DELETE /clubs/{club}/members/{player} child": ((404, 404, 403, 204, 204, 204, 403),),
    "PUT /clubs/{club}/leaders/{player} member": (leader(200),),
    "PUT /clubs/{club}/leaders/{player} child": (insiders(403),),
    "DELETE /clubs/{club}/leaders/{player} member": (leader(204),),
    f"PATCH {CHILDS_CLUB} child": (guardian(204), NAME),
    f"GET {CHILDS_CLUB}/clubmates child": (guardian(200),),
    f"PATCH {CHILDS_CLUB}/clubmates child": (
        guardian(204),
        {"names": [{"player": "$clubmate", "name": "Tommy"}]},
    ),
    f"PUT {CHILDS_CLUB}/clubmates/{{clubmate}}/refusal child": (guardian(204),),
    f"DELETE {CHILDS_CLUB}/clubmates/{{clubmate}}/refusal child": (guardian(204),),
    "POST /leagues": (leader(201), NEW_LEAGUE),
    "GET /clubs/{club}/leagues": (insiders(200),),
    "GET /leagues/{league} started": (insiders(200),),
    "GET /leagues/{league}/matches started": (insiders(200),),
    "POST /leagues/{league}/entry open": ((404, 404, 201, 201, 200, 403, 201),),
    "POST /leagues/{league}/entry open child": (
        (404, 404, 404, 404, 200, 200, 404),
        {"child": "$child"},
    ),
    "POST /leagues/{league}/entry open clubmate": (
        (404, 404, 404, 404, 403, 404, 404),
        {"child": "$clubmate"},
    ),
    "DELETE /leagues/{league}/entry started": (insiders(204),),
    "DELETE /leagues/{league}/entry started child": (
        (404, 404, 404, 404, 204, 204, 404),
        {"child": "$child"},
    ),
    "POST /leagues/{league}/start open": (leader(202),),
    "POST /leagues/{league}/cancel started": (leader(200),),
}


class Scene:
    def __init__(self):
        names = ("ada", "ben", "cleo", "dev", "eve", "fay", "gus")
        ada, ben, cleo, dev, eve, fay, gus = (Caller().register(name) for name in names)
        mia, tom, guest = cleo.add_child("Mia"), dev.add_child("Tom"), Caller().guest()
        club = new_club(ada, ben, eve, mia, tom, guest)
        ask(club, fay).ok(202)
        self.callers = dict(zip(ROLES, (gus, fay, ben, ada, mia, cleo, guest), strict=True))
        self.ids = {"member": eve.id, "asker": fay.id, "child": mia.id, "clubmate": tom.id}
        self.ids |= {
            "club": club["id"],
            "code": club["code"],
            "open": open_league(ada, club, eve, mia, tom)["id"],
            "started": start_league(ada, club, ben, eve, mia, tom)["id"],
        }

    def request(self, route):
        """The method, the path and the body for a row of the table."""
        method, path, *about = route.split()
        named = about and self.ids[about[0]]
        bodies = (Template(json.dumps(body)) for body in CLUB_ROUTES[route][1:])
        path = path.format(player=named, league=named, **self.ids)
        return method, path, *(json.loads(body.substitute(self.ids)) for body in bodies)
