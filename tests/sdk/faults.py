"""A proxy that drops, delays and replaces the answers that a scenario tells it to."""

import math
import re
import threading
import time
from typing import NamedTuple

from tests.sdk.relay import Relay, RelayHandler

PATIENCE = 25
"""Seconds. It is less than the SDKs' default timeout, and than a live watch's poll."""


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return found


class Request(NamedTuple):
    route: str
    headers: dict
    body: bytes


class Fault:
    """What happens to the next `times` requests whose method and path match `route`."""

    def __init__(self, route, times, act):
        self.route, self.times, self.act = route, times, act
        self.hits = self.ended = 0
        self.mended = threading.Event()

    def wait(self, hits=1):
        until(lambda: self.hits >= hits)

    def mend(self):
        """Lets through what is held, and all that follows."""
        self.mended.set()


class FaultyProxy(Relay):
    def __init__(self, server):
        super().__init__(server, Handler)
        self.faults, self.requests, self.lock = [], [], threading.Lock()

    def __exit__(self, *error):
        for fault in self.faults:
            fault.mend()
        super().__exit__(*error)

    def seen(self, route):
        return [request for request in self.requests if re.fullmatch(route, request.route)]

    def drop(self, route=".*", times=math.inf):
        """The request never arrives."""
        return self._add(route, times, lambda *_: None)

    def silence(self, route=".*", times=math.inf):
        """The connection stays open, and nothing comes, until the client hangs up."""
        return self._add(route, times, lambda handler, *_: handler.wait_for_hang_up())

    def lose_answer(self, route, times=1):
        def act(handler, body, fault):
            with handler.forwarding(body):
                pass

        return self._add(route, times, act)

    def hold_request(self, route):
        def act(handler, body, fault):
            fault.mended.wait()
            handler.pass_on(body)

        return self._add(route, 1, act)

    def hold_answer(self, route):
        def act(handler, body, fault):
            with handler.forwarding(body) as response:
                fault.mended.wait()
                handler.pass_back(response)

        return self._add(route, 1, act)

    def replace(self, route, status, body, headers=None, times=math.inf):
        headers = {"Content-Length": len(body)} | (headers or {})
        return self._add(route, times, lambda it, *_: it.answer(status, headers, body.encode()))

    def stall_stream(self):
        """It begins well, and then dies without a sign, as it does while a phone sleeps."""

        def act(handler, body, fault):
            handler.answer(
                200, {"Content-Type": "text/event-stream"}, b"event: ready\ndata: {}\n\n"
            )
            handler.wait_for_hang_up()

        return self._add("GET /me/events", 1, act)

    def _add(self, route, times, act):
        self.faults.append(fault := Fault(route, times, act))
        return fault

    def fault_for(self, request):
        with self.lock:
            self.requests.append(request)
            for fault in self.faults:
                is_due = fault.hits < fault.times and not fault.mended.is_set()
                if is_due and re.fullmatch(fault.route, request.route):
                    fault.hits += 1
                    return fault
        return None


class Handler(RelayHandler):
    def respond(self, route, body):
        if fault := self.server.fault_for(Request(route, self.headers, body)):
            fault.act(self, body, fault)
            with self.server.lock:
                fault.ended += 1
        else:
            self.pass_on(body)

    def pass_on(self, body):
        with self.forwarding(body) as response:
            self.pass_back(response)
