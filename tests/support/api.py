"""A client for tests. It checks every answer against the OpenAPI document."""

import http.client
import json
import re
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.test import Client
from django.test.client import ClientHandler
from jsonschema_rs import Draft202012Validator

from accounts.models import User

MONKEYS, MANIACS, THROWS = "too-many-monkeys", "animal-maniacs", "rock-paper-scissors"
DICE = "higher-lower"
HOUR, DAY = 3600, 86400
PASSWORD = "plum-kettle-42"


class Answer(NamedTuple):
    status: int
    headers: Any
    json: Any

    def ok(self, status=200):
        assert self.status == status, self.json
        return self.json

    def refused(self, status, code, *, field=None):
        assert (self.status, self.json.get("code")) == (status, code), self.json
        assert self.headers["Content-Type"] == "application/problem+json"
        assert self.json["status"] == status
        assert self.json["detail"]
        if field is not None:
            assert {error["field"] for error in self.json["errors"]} == {field}, self.json
        return self.json


class Caller:
    """Calls the API in this process or, given a `url`, over HTTP."""

    def __init__(self, token=None, url=None):
        self.token, self.url = token, url

    def register(self, name, *, verified=True, **fields):
        """In this process, the address counts as verified and no mail about that is sent."""
        form = {"username": name, "password": PASSWORD, "email": f"{name}@example.com"} | fields
        player = self.signed_in(self.post("/auth/register", form).ok(201))
        if verified and not self.url:
            user = User.objects.get(id=player.id)
            user.verified_email = user.email
            user.save()
            user.notices.all().delete()
        return player

    def guest(self):
        return self.signed_in(self.post("/auth/guest").ok(201))

    def log_in(self, name, password=PASSWORD, **options):
        return self.post("/auth/login", {"username": name, "password": password}, **options)

    def signed_in(self, session):
        player = Caller(session["token"], self.url)
        player.id, player.name = session["user"]["id"], session["user"]["username"]
        return player

    def get(self, route, **options):
        return self.call("GET", route, **options)

    def post(self, route, body=None, **options):
        return self.call("POST", route, body, **options)

    def put(self, route, body=None):
        return self.call("PUT", route, body)

    def delete(self, route, body=None):
        return self.call("DELETE", route, body)

    def list(self, route):
        return self.get(route).ok()["results"]

    def prefer(self, **changes):
        return self.call("PATCH", "/me/preferences", changes)

    def add_child(self, nickname, **fields):
        child = self.signed_in(self.post("/me/children", {"nickname": nickname} | fields).ok(201))
        child.guardian, child.route = self, f"/me/children/{child.id}"
        return child

    def introduce(self, child, other):
        """Make this guardian's child friends with an adult, or with another family's child."""
        if guardian := getattr(other, "guardian", None):
            code = guardian.get(f"{other.route}/friend_code").ok()
            self.post(f"{child.route}/friends", code).ok(202)
            guardian.post(f"{other.route}/friend_requests/{child.id}").ok(201)
        else:
            self.post(f"{child.route}/friends", other.get("/me/friend_code").ok()).ok(201)

    def share_family_with(self, other):
        code = self.post("/me/family/code", {"password": PASSWORD}).ok(201)["code"]
        return other.post("/me/family/join", {"code": code, "password": PASSWORD}).ok()

    def patch(self, route, body):
        return self.call("PATCH", route, body)

    def befriend(self, other):
        return self.post("/me/friends", other.get("/me/friend_code").ok())

    def inbox(self, kind=None):
        """Oldest first."""
        notices = self.get("/me/notifications").ok()["results"]
        return [notice for notice in reversed(notices) if kind in (None, notice["kind"])]

    def ever_told(self, kind):
        """The texts of all such notices, even those that have left the inbox."""
        return [n["text"] for n in self.get("/me/export").ok()["notices"] if n["kind"] == kind]

    def call(self, method, route, body=None, *, raw=None, headers=None):
        path = route[route.index("/api/") :] if "/api/" in route else f"/api/v1{route}"
        data = raw if body is None else json.dumps(body).encode()
        token = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        headers = {"Content-Type": "application/json"} | token | (headers or {})
        send = self._over_http if self.url else self._in_process
        status, answer_headers, content = send(method, path, data, headers)
        is_stream = answer_headers.get("Content-Type") == "text/event-stream"
        parse = bytes.decode if is_stream else json.loads
        answer = Answer(status, answer_headers, parse(content) if content else None)
        _check_against_document(method, path, answer)
        return answer

    def _in_process(self, method, path, data, headers):
        kind = headers.pop("Content-Type")
        client = Client(raise_request_exception=False)
        client.handler = _handler()
        response = client.generic(method, path, data or b"", kind, headers=headers)
        return response.status_code, response.headers, response.getvalue()

    def _over_http(self, method, path, data, headers):
        connection = http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=30)
        try:
            connection.request(method, path, data, headers)
            response = connection.getresponse()
            return response.status, response.headers, response.read()
        finally:
            connection.close()

    def create(self, game=MANIACS, seat_count=2, **fields):
        form = {"game": game, "seat_count": seat_count, "seating": "joined"} | fields
        return self.post("/matches", form).ok(201)

    def join(self, match):
        return self.post("/matches/join", {"code": match["join_code"]})

    def do(self, verb, match):
        return self.post(f"/matches/{match['id']}/{verb}")

    def see(self, match):
        return self.get(f"/matches/{match['id']}").ok()

    def log(self, match):
        moves, route = [], f"/matches/{match['id']}/moves"
        while route:
            page = self.get(route).ok()
            moves, route = moves + page["results"], page["next"]
        return moves

    def send(self, match, action, version=None):
        version = match["version"] if version is None else version
        return self.post(f"/matches/{match['id']}/moves", {"version": version, "action": action})

    def move(self, match, kind=None):
        """Play the first legal action, or the first of a kind. Gives the match afterwards."""
        match = self.see(match)
        action = next(each for each in match["legal_actions"] if kind in (None, each["type"]))
        return self.send(match, action).ok(201)["match"]


def start(*players, game=MANIACS, **fields):
    """A started match with the players in this order, as the first of them sees it."""
    match = players[0].create(game, len(players), **fields)
    for player in players[1:]:
        player.join(match).ok()
    return players[0].see(match)


def waiting(match):
    return [question["seat"] for question in match["waiting_on"]]


def deadline(player, match):
    return player.see(match)["waiting_on"][0]["deadline"]


def column(match, name):
    return [seat[name] for seat in match["seats"]]


@cache
def _handler():
    """One for all, so that the middleware is loaded once."""
    return ClientHandler(enforce_csrf_checks=False)


@cache
def document():
    return Client().get("/api/v1/schema").json()


def _by_discriminator(schema):
    """Has a union pick its member by `type`, as a generated client does."""
    if "oneOf" not in schema:
        return schema
    members = schema["discriminator"]["mapping"]
    choices = [
        {"if": {"properties": {"type": {"const": tag}}}, "then": {"$ref": reference}}
        for tag, reference in members.items()
    ]
    tagged = {"type": "object", "required": ["type"], "properties": {"type": {"enum": [*members]}}}
    return {"allOf": [tagged, *choices]}


@cache
def _components():
    return json.loads(json.dumps(document()["components"]), object_hook=_by_discriminator)


@cache
def _validator(schema_json):
    return Draft202012Validator(json.loads(schema_json) | {"components": _components()})


def check_schema(schema, instance):
    _validator(json.dumps(schema)).validate(instance)


@cache
def _patterns():
    fixed_first = sorted(document()["paths"], key=lambda template: template.count("{"))
    return [(re.compile(re.sub(r"{\w+}", "[^/]+", each) + "/?"), each) for each in fixed_first]


def _check_against_document(method, path, answer):
    found = (each for pattern, each in _patterns() if pattern.fullmatch(urlsplit(path).path))
    operation = document()["paths"].get(next(found, None), {}).get(method.lower())
    if operation is None:
        return
    documented = operation["responses"][str(answer.status)]
    if answer.json is None:
        assert "content" not in documented
        return
    schema = documented["content"][answer.headers["Content-Type"]]["schema"]
    check_schema(schema, answer.json)
    if answer.status >= 400:
        assert f"`{answer.json['code']}`" in documented["description"]
