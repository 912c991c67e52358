"""Stands between an SDK and a real server. It loses answers, and speaks like a later release."""

import json
import re
import socket
import threading
from collections import Counter
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from harness.processes import free_port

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


class BadNetwork(ThreadingHTTPServer):
    """A context manager. A client that asks for German is refused any stream."""

    def __init__(self, server):
        super().__init__(("127.0.0.1", free_port()), Handler)
        self.url, self.target = f"http://127.0.0.1:{self.server_port}", server
        self.seen, self.lock = Counter(), threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def count(self, what):
        with self.lock:
            self.seen[what] += 1
            return what, self.seen[what] - 1


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        path = self.path.removeprefix("/api/v1").partition("?")[0]
        which = self.server.count(f"{self.command} {re.sub('[0-9a-f-]{36}', '{id}', path)}")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if which[0] == MOVE:
            body = self.in_the_present(json.loads(body))
        if which == THROTTLED or (path == "/me/events" and self.headers["Accept-Language"] == "de"):
            problem = {"type": "", "title": "", "status": 429, "code": "throttled", "detail": "No."}
            self.answer(429, {"Retry-After": "1"}, json.dumps(problem).encode())
        elif which == LOGIN_PAGE:
            self.answer(200, {}, b"<h1>Sign in to this Wi-Fi</h1>")
        else:
            with suppress(OSError, HTTPException):
                self.forward(which, body)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = respond

    def forward(self, which, body):
        with closing(HTTPConnection("127.0.0.1", self.server.target.port)) as connection:
            replaced = ("accept-encoding", "content-length")
            headers = {k: v for k, v in self.headers.items() if k.lower() not in replaced}
            connection.request(self.command, self.path, body or None, headers)
            response = connection.getresponse()
            self.server.count(response.status)
            if which == RESTART_AT:
                self.server.target.kill()
                self.server.target.start()
            elif which[0] == "GET /me/events":
                threading.Thread(target=self.hang_up_too, args=[connection.sock]).start()
                self.answer(response.status, {"Content-Type": "text/event-stream"})
                while data := response.read1():
                    self.wfile.write(data)
            elif which not in ANSWERS_LOST:
                data = response.read()
                kept = {k: v for k, v in response.getheaders() if k in ("etag", "content-type")}
                data = data and json.dumps(in_the_future(json.loads(data))).encode()
                self.answer(response.status, kept | {"Content-Length": len(data)}, data)

    def hang_up_too(self, upstream):
        """As a real proxy does. Otherwise the server would count the stream as open."""
        with suppress(OSError):
            self.connection.recv(1)
        with suppress(OSError):
            upstream.shutdown(socket.SHUT_RDWR)

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in (headers | {"Connection": "close"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def in_the_present(self, move):
        action = move["action"]
        if action.pop("future", None) != {"since": None}:
            self.server.count("an action that did not go back as it came")
        if action["type"].startswith("future_"):
            self.server.count("an unknown action")
        action["type"] = action["type"].removeprefix("future_")
        return json.dumps(move).encode()

    def log_message(self, *arguments):
        pass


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
