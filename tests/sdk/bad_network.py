"""Stands between an SDK and a real server. It loses answers, and speaks like a later release."""

import json
import re
import threading
from collections import Counter

from tests.sdk.relay import Relay, RelayHandler

MOVE = "POST /matches/{id}/moves"
# By how many of its kind have come before it.
ANSWERS_LOST = {
    ("POST /auth/guest", 0),
    ("POST /matches", 0),
    ("POST /me/friend_code", 0),
    (MOVE, 2),
    (MOVE, 15),
}
RESTART_AT = (MOVE, 6)
THROTTLED = ("POST /matches/join", 0)
LOGIN_PAGE = (MOVE, 9)
SENT_BACK = {"options", "orders", "channels", "defend_animals"}
"""The real server would refuse these with a made-up field."""
MAPS = {"piece_names", "score_names"}
"""Their values are all of one type, in any release."""


class BadNetwork(Relay):
    """A client that asks for German is refused any stream."""

    def __init__(self, server):
        super().__init__(server, Handler)
        self.seen, self.lock = Counter(), threading.Lock()

    def count(self, what):
        with self.lock:
            self.seen[what] += 1
            return what, self.seen[what] - 1


class Handler(RelayHandler):
    def respond(self, route, body):
        which = self.server.count(re.sub("[0-9a-f-]{36}", "{id}", route))
        if which[0] == MOVE:
            body = self.in_the_present(json.loads(body))
        is_refused_stream = route == "GET /me/events" and self.headers["Accept-Language"] == "de"
        if which == THROTTLED or is_refused_stream:
            problem = {"type": "", "title": "", "status": 429, "code": "throttled", "detail": "No."}
            headers = {"Retry-After": "1", "X-Request-ID": "throttled"}
            self.answer(429, headers, json.dumps(problem).encode())
        elif which == LOGIN_PAGE:
            self.answer(200, {}, b"<h1>Sign in to this Wi-Fi</h1>")
        else:
            self.forward(which, body)

    def forward(self, which, body):
        with self.forwarding(body) as response:
            self.server.count(response.status)
            if which == RESTART_AT:
                self.server.target.kill()
                self.server.target.start()
            elif which not in ANSWERS_LOST:
                self.pass_back(
                    response, lambda it: json.dumps(in_the_future(json.loads(it))).encode()
                )

    def in_the_present(self, move):
        action = move["action"]
        if action.pop("future", None) != {"since": None}:
            self.server.count("an action that did not go back as it came")
        if action["type"].startswith("future_"):
            self.server.count("an unknown action")
        action["type"] = action["type"].removeprefix("future_")
        return json.dumps(move).encode()


def in_the_future(value):
    if isinstance(value, list):
        return [in_the_future(each) for each in value]
    if not isinstance(value, dict):
        return value
    value = {k: v if k in SENT_BACK | MAPS else in_the_future(v) for k, v in value.items()}
    if "seating" in value:
        value["seating"] = "by_height"
    if "legal_actions" in value and value["version"] % 3 == 0:
        for action in value["legal_actions"]:
            action["type"] = f"future_{action['type']}"
    if "events" in value:
        value["events"] += [{"type": "confetti", "colour": "red"}]
        # Only the other game has an event of this name.
        if any(event["type"] == "turn_used" for event in value["events"]):
            value["events"] += [{"type": "card_drawn"}]
    return value | {"future": {"since": None}}
