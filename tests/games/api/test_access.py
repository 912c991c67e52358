"""Every route, as each kind of caller who should get less than the owner does.

Ada is the owner: she hosts a lobby that holds a seat for Dev, and a match that waits on her.
A stranger meets private ones, and a spectator public ones. Ben has another seat in both.
The routes of clubs and leagues are in `club_routes.py`.
"""

import pytest
from django.urls import get_resolver

from accounts.models import Device, User
from games.models import Match
from games.players import profiles
from tests.games.api.calling import Race, call_and_undo
from tests.games.api.club_routes import CLUB_ROUTES
from tests.support.api import MANIACS, PASSWORD, Caller, document, start
from tests.support.studio import Studio

pytestmark = pytest.mark.django_db

ACCOUNT = {"username": "eve", "password": PASSWORD}
NEW_MATCH = {"game": MANIACS, "seat_count": 2}
HOST_ONLY = (404, 403, 403, 401)


def open_to_all(status):
    return (status,) * 4


def their_own(status):
    return (status, status, status, 401)


# The status for the child's own guardian, and any body.
GUARDIAN_ROUTES = {
    "PATCH /me/children/{player}": (200, {"nickname": "Mia"}),
    "DELETE /me/children/{player}": (204, {"password": PASSWORD}),
    "POST /me/children/{player}/token": (201,),
    "GET /me/children/{player}/matches": (200,),
    "GET /me/children/{player}/export": (200,),
    "GET /me/children/{player}/devices": (200,),
    "DELETE /me/children/{player}/devices": (204,),
    "DELETE /me/children/{player}/devices/{device}": (204,),
    "GET /me/children/{player}/friend_code": (200,),
    "POST /me/children/{player}/friend_code": (200,),
    "GET /me/children/{player}/friends": (200,),
    "POST /me/children/{player}/friends": (404, {"code": "AAAA-AAAA"}),
    "PUT /me/children/{player}/friends/{friend}": (200,),
    "PATCH /me/children/{player}/friends/{friend}": (200, {"name": "Auntie"}),
    "DELETE /me/children/{player}/friends/{friend}": (204,),
    "GET /me/children/{player}/friend_requests": (200,),
    "POST /me/children/{player}/friend_requests/{friend}": (200,),
    "DELETE /me/children/{player}/friend_requests/{friend}": (204,),
    "POST /me/children/{player}/pairing_code": (201, {"password": PASSWORD}),
    "POST /me/children/{player}/grow_up": (200, {"password": PASSWORD}),
    "POST /me/children/{player}/matches": (201, NEW_MATCH),
    "POST /me/children/{player}/matches/{id}/leave": (204,),
    "GET /me/children/{player}/preferences": (200,),
    "PATCH /me/children/{player}/preferences": (200, {}),
    "GET /me/children/{player}/vacation": (200,),
    "PUT /me/children/{player}/vacation": (200, {"until": "2027-01-02T00:00:00Z"}),
    "DELETE /me/children/{player}/vacation": (204,),
}
NOT_FOR_A_CHILD = {
    *GUARDIAN_ROUTES,
    *("GET /me/children", "POST /me/children", "PATCH /me", "DELETE /me"),
    *("POST /auth/upgrade", "POST /auth/send_verification", "POST /auth/change_password"),
    *("POST /me/generated_name", "GET /me/friend_code", "POST /me/friend_code", "POST /me/friends"),
    *("GET /matches/open", "POST /matches/quick", "PUT /me/terms"),
    *("POST /auth/transfer_code", "POST /auth/apple", "POST /auth/google"),
    *("DELETE /me/identities/{provider}", "GET /leaderboards/{game}"),
    *("POST /me/family/code", "POST /me/family/join", "DELETE /me/family/guardians/{player}"),
}

SERVER_ROUTES = {
    *("PUT /server/users/{external_id}", "DELETE /server/users/{external_id}"),
    *("POST /server/users/{external_id}/token", "DELETE /server/users/{external_id}/token"),
    *("POST /server/matches", "GET /server/matches/{id}"),
}
OTHER_PARTS = {
    "game": MANIACS,
    "provider": "apple",
    "code": "AAAA-AAAA",
    "key": "k",
    "external_id": 7,
}

# The statuses for a stranger, a spectator, another seat, and a caller who is signed out or
# deactivated; then any body. `{id}` is the match, unless the route is marked as the lobby's.
ROUTES = {
    "GET /games": open_to_all(200),
    "GET /join_codes/{code}": open_to_all(404),
    "GET /games/{game}": open_to_all(200),
    "GET /meta": open_to_all(200),
    "GET /schema": open_to_all(200),
    "POST /auth/register": (*open_to_all(201), ACCOUNT),
    "POST /auth/guest": open_to_all(201),
    "POST /auth/login": (*open_to_all(401), {"username": "ada", "password": "guess"}),
    "POST /auth/verify_email": (*open_to_all(400), {"token": "guess"}),
    "POST /auth/forgot_password": (*open_to_all(204), {"email": "ada@example.com"}),
    "POST /auth/reset_password": (*open_to_all(400), {"token": "guess", "password": PASSWORD}),
    "POST /auth/upgrade": (*their_own(409), ACCOUNT),
    "POST /auth/transfer_code": (*their_own(201), {"password": PASSWORD}),
    "POST /auth/transfer": (*open_to_all(401), {"code": "AAAA-AAAA-AAAA"}),
    "POST /auth/apple": (*open_to_all(404), {"id_token": "t", "nonce": "n"}),
    "POST /auth/google": (*open_to_all(404), {"id_token": "t", "nonce": "n"}),
    "GET /me/identities": their_own(200),
    "DELETE /me/identities/{provider}": (*their_own(204), {"password": PASSWORD}),
    "POST /auth/logout": their_own(204),
    "POST /auth/send_verification": their_own(204),
    "POST /auth/change_password": (
        *their_own(204),
        {"password": PASSWORD, "new_password": "y" * 9},
    ),
    "GET /me": their_own(200),
    "PATCH /me": (*their_own(200), {}),
    "DELETE /me": (*their_own(400), {"password": "guess"}),
    "POST /me/generated_name": their_own(200),
    "PUT /me/terms": (*their_own(400), {"version": "1"}),
    "GET /me/export": their_own(200),
    "GET /me/data": their_own(200),
    "GET /me/data/{key}": their_own(404),
    "PUT /me/data/{key}": (*their_own(200), {"value": 1}),
    "DELETE /me/data/{key}": their_own(204),
    **{route: open_to_all(401) for route in SERVER_ROUTES},
    "GET /me/events": their_own(200),
    "GET /me/summary": their_own(200),
    "GET /me/overview": their_own(200),
    "GET /me/settings": their_own(200),
    "GET /me/invitations": their_own(200),
    "GET /me/opponents": their_own(200),
    "GET /me/friend_code": their_own(200),
    "POST /me/friend_code": their_own(200),
    "GET /me/friends": their_own(200),
    "POST /me/friends": (*their_own(404), {"code": "AAAA-AAAA"}),
    "DELETE /me/friends/{player}": their_own(204),
    "GET /me/family": their_own(200),
    "POST /me/family/code": (*their_own(201), {"password": PASSWORD}),
    "POST /me/family/join": (*their_own(404), {"code": "AAAA-AAAA-AAAA", "password": PASSWORD}),
    "DELETE /me/family/guardians/{player}": (*their_own(404), {"password": PASSWORD}),
    "GET /me/children": their_own(200),
    "POST /me/children": (*their_own(201), {"nickname": "Mia"}),
    **{route: (*their_own(404), *row[1:]) for route, row in GUARDIAN_ROUTES.items()},
    "GET /me/blocks": their_own(200),
    "PUT /me/blocks/{player}": their_own(204),
    "DELETE /me/blocks/{player}": their_own(204),
    "GET /me/devices": their_own(200),
    "DELETE /me/devices": their_own(204),
    "DELETE /me/devices/{device}": their_own(404),
    "GET /me/notifications": their_own(200),
    "POST /me/notifications/read": their_own(204),
    "GET /me/preferences": their_own(200),
    "PATCH /me/preferences": (*their_own(200), {}),
    "PUT /me/push": (*their_own(204), {"provider": "fcm", "token": "t"}),
    "DELETE /me/push": their_own(204),
    "GET /me/orders/{game}": their_own(200),
    "PUT /me/orders/{game}": (*their_own(200), {}),
    "GET /me/vacation": their_own(200),
    "PUT /me/vacation": (*their_own(200), {"until": "2027-01-02T00:00:00Z"}),
    "DELETE /me/vacation": their_own(204),
    "GET /users/{player}": their_own(200),
    "POST /users/{player}/report": (*their_own(204), {"reason": "spam"}),
    "GET /matches": their_own(200),
    "POST /matches": (*their_own(201), NEW_MATCH),
    "GET /matches/open": their_own(200),
    "POST /matches/quick": (*their_own(200), NEW_MATCH),
    "POST /matches/join": (*their_own(404), {"code": "AAAA-AAAA"}),
    "GET /matches/{id}": (404, 200, 200, 401),
    "GET /matches/{id}/updates": (404, 200, 200, 401),
    "GET /matches/{id}/deal": (404, 409, 409, 401),
    "GET /matches/{id}/moves": (404, 200, 200, 401),
    "POST /matches/{id}/moves": (
        *(404, 403, 409, 401),
        {"version": 1, "action": {"type": "defend", "card": 2}},
    ),
    "POST /matches/{id}/resign": (404, 403, 200, 401),
    "POST /matches/{id}/rematch": (404, 403, 409, 401),
    "GET /matches/{id}/suggestion": (404, 403, 409, 401),
    "GET /matches/{id}/orders": (404, 403, 200, 401),
    "PUT /matches/{id}/orders": (404, 403, 200, 401, {}),
    "GET /matches/{id}/plan": (404, 403, 200, 401),
    "DELETE /matches/{id}/plan/dropped": (404, 403, 200, 401),
    "PUT /matches/{id}/plan": (404, 403, 200, 401, {"turns": []}),
    "GET /matches/{id}/phrases": (404, 403, 200, 401),
    "POST /matches/{id}/phrases": (404, 403, 201, 401, {"phrase": "hello"}),
    "PUT /matches/{id}/phrases/mute": (404, 403, 204, 401),
    "DELETE /matches/{id}/phrases/mute": (404, 403, 204, 401),
    "GET /leaderboards/{game}": their_own(200),
    "POST /matches/{id}/pause": (404, 403, 200, 401),
    "POST /matches/{id}/call_off": (404, 403, 200, 401),
    "DELETE /matches/{id}/call_off": (404, 403, 200, 401),
    "POST /matches/{id}/resume": (404, 403, 200, 401),
    "POST /matches/{id}/give_time": (404, 403, 200, 401),
    "POST /matches/{id}/nudge": (404, 403, 200, 401),
    "POST /matches/{id}/join lobby": (404, 200, 200, 401),
    "POST /matches/{id}/decline lobby": (404, 204, 403, 401),
    "POST /matches/{id}/leave lobby": (404, 204, 204, 401),
    "POST /matches/{id}/start lobby": HOST_ONLY,
    "POST /matches/{id}/bots lobby": HOST_ONLY,
    "POST /matches/{id}/join_code lobby": HOST_ONLY,
    "POST /matches/{id}/invitations lobby": (*HOST_ONLY, {"invite": ["cleo"]}),
    "DELETE /matches/{id}/invitations/{player} lobby": HOST_ONLY,
    "DELETE /matches/{id}/players/{player} lobby": HOST_ONLY,
}


def served(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from served(pattern.url_patterns, route)
        elif route.startswith("api/v1/"):
            path = route[6:].replace("<str:", "<").replace("<", "{").replace(">", "}")
            methods = set(pattern.callback.cls().allowed_methods) - {"HEAD", "OPTIONS"}
            yield from (f"{method} {path}" for method in methods)


def test_the_tables_and_the_document_have_every_route():
    routes = set(served(get_resolver().url_patterns))
    assert {" ".join(route.split()[:2]) for route in ROUTES | CLUB_ROUTES} == routes
    paths = document()["paths"].items()
    assert {f"{verb.upper()} {path[7:]}" for path, verbs in paths for verb in verbs} == routes


@pytest.mark.parametrize(
    ("role", "column"),
    [("stranger", 0), ("spectator", 1), ("another seat", 2), ("signed out", 3), ("deactivated", 3)],
)
def test_each_route_gives_each_caller_their_due(now, anyone, ada, ben, cleo, role, column):
    dev = anyone.register("dev")
    visibility = "private" if role == "stranger" else "public"
    match = start(ada, ben, visibility=visibility)
    lobby = ada.create(seat_count=5, visibility=visibility, invite=["dev"])
    ben.join(lobby).ok()
    [device] = ada.list("/me/devices")
    ada.put("/me/data/k", {"value": "ada@example.com"}).ok()
    secrets = ["ada@example.com", bytes(Match.objects.get(id=match["id"]).seed).hex()]
    if role != "another seat":
        secrets += [match["join_code"], lobby["join_code"]]
    caller = {"another seat": ben, "signed out": Caller(), "deactivated": ada}.get(role, cleo)
    if role == "deactivated":
        User.objects.filter(id=ada.id).update(is_active=False)

    for route, row in ROUTES.items():
        method, path, *in_lobby = route.split()
        about = lobby if in_lobby else match
        path = path.format(
            id=about["id"],
            player=dev.id,
            friend=dev.id,
            device=device["id"],
            **OTHER_PARTS,
        )
        answer = call_and_undo(caller, method, path, *row[4:])
        has_dead_token = role == "deactivated" and route in (
            "POST /auth/apple",
            "POST /auth/google",
        )
        assert answer.status == (401 if has_dead_token else row[column]), (route, answer.json)
        if route not in (
            "GET /schema",
            "POST /matches/{id}/resign",
            "POST /matches/{id}/call_off",
            "POST /matches/{id}/join lobby",
        ):
            assert not [secret for secret in secrets if secret in str(answer.json)], route


@pytest.mark.parametrize(
    "role", ["a child at the table", "a child who watches", "their guardian", "another guardian"]
)
def test_each_route_gives_a_family_its_due(now, anyone, ada, ben, cleo, role):
    """A guardian has a spectator's share of a child's match, but no seat without an invitation."""
    mia, dev = ben.add_child("Mia"), anyone.register("dev")
    cleo.add_child("Tom")
    for friend in (ada, cleo):
        ben.post(f"/me/children/{mia.id}/friends", friend.get("/me/friend_code").ok()).ok(201)
    if role == "a child who watches":
        match, lobby = start(ada, dev, visibility="public"), ada.create(visibility="public")
    else:
        match, lobby = start(ada, mia), ada.create(seat_count=5, invite=[mia.id])
        mia.join(lobby).ok()
    caller = {"their guardian": ben, "another guardian": cleo}.get(role, mia)
    [device] = mia.list("/me/devices")

    for route, row in ROUTES.items():
        method, path, *in_lobby = route.split()
        expected = row[2] if caller is mia else row[0]
        if caller is mia and route in NOT_FOR_A_CHILD:
            expected = 403
        elif caller is mia and route == "DELETE /me/devices/{device}":
            expected = 204
        elif route in SERVER_ROUTES:
            expected = 401
        elif role == "a child who watches" and "{id}" in path:
            expected = 403
        elif caller is ben and route in GUARDIAN_ROUTES:
            expected = GUARDIAN_ROUTES[route][0]
        elif caller is ben and "{id}" in path:
            expected = 403 if in_lobby else row[1]
        player = mia if route in GUARDIAN_ROUTES else dev
        ids = {"player": player.id, "friend": ada.id, "device": device["id"]}
        path = path.format(id=(lobby if in_lobby else match)["id"], **ids, **OTHER_PARTS)
        answer = call_and_undo(caller, method, path, *row[4:])
        assert answer.status == expected, (route, answer.json)


def test_a_server_key_opens_no_route_of_a_player(now, anyone, ada):
    studio, ids = Studio(), dict.fromkeys(("id", "player", "friend", "device"), ada.id)
    for route, row in ROUTES.items():
        method, path, *_ = route.split()
        if row[3] == 401 and route not in SERVER_ROUTES:
            answer = call_and_undo(studio, method, path.format(**ids, **OTHER_PARTS), *row[4:])
            assert answer.status == 401, route


@pytest.mark.parametrize(
    "who", [pytest.param("the caller", marks=pytest.mark.slow), "the other player"]
)
def test_no_write_that_races_a_deletion_leaves_anything(now, monkeypatch, ada, ben, cleo, who):
    match, lobby = start(ada, ben, cleo), ben.create(seat_count=5, invite=["ada"])
    ben.post("/matches/quick", NEW_MATCH).ok()
    if who == "the caller":
        race, going = Race(monkeypatch, Device, "note_use"), ben
    else:
        race, going = Race(monkeypatch, profiles, "person"), cleo
    for route, row in ROUTES.items():
        method, path, *in_lobby = route.split()
        about = lobby if in_lobby else match
        path = path.format(
            id=about["id"],
            player=cleo.id,
            friend=cleo.id,
            device=cleo.id,
            **OTHER_PARTS,
        )
        race.run(route, ben, (method, path, *row[4:]), going=going.id)
    assert (len(race.raced) >= 3, race.written) == (True, set())
