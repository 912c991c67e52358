"""Real notices on demand: a guest takes the last seat, and it is the host's turn."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from accounts.models import Device
from benchmarks import bulk, load, scripts
from benchmarks.scripts import MANIACS, Player
from games.lobby import creation
from harness.processes import wait_until
from harness.receivers import Fcm


class Started(NamedTuple):
    match: str
    at: float
    deadline: float


class Lobby:
    def __init__(self, **fields: Any) -> None:
        self.host: Player = scripts.new_player()
        self._guest = scripts.new_player()
        form = creation.NewMatch(MANIACS, 2, seating="joined", **fields)
        self._match, _ = creation.create(host=self.host.user, form=form)

    def with_phones(self) -> "Lobby":
        """Make each of the host's devices a phone."""
        bulk.make_phones(Device.objects.filter(user=self.host.user))
        return self

    def start(self, port: int) -> Started:
        form = {"code": self._match.join_code}
        with load.call(port, "POST", "/api/v1/matches/join", self._guest.token, form) as answer:
            match = json.load(answer)
        if [each["seat"] for each in match.get("waiting_on", [])] != [0]:
            raise RuntimeError(f"It is not the host's turn: {match}")
        deadline = datetime.fromisoformat(match["waiting_on"][0]["deadline"])
        return Started(match["id"], time.time(), deadline.timestamp())


def first_pushes(fcm: Fcm, kind: str, since: int) -> dict[str, float]:
    """Return when each match first had a push of this kind, after the first `since` pushes."""
    return {push.match: push.at for push in reversed(fcm.pushes[since:]) if push.kind == kind}


def wait_at_most(seconds: float, condition: Callable[[], object]) -> None:
    with suppress(TimeoutError):
        wait_until(condition, seconds)
