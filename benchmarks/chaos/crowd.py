"""Players who behave as an app should: they send again until they get an answer."""

import http.client
import json
import random
import secrets
import threading
import time
from typing import Any, NamedTuple

from accounts.models import Device
from benchmarks import bulk
from benchmarks.scripts import MANIACS, MONKEYS, Player, new_player

TURN_SECONDS = 3
GIVE_UP_SECONDS = 120
RATED_PLAYERS = 12
"""How many play the rated matches. All tables share them, so one's matches can end together."""


class Acknowledged(NamedTuple):
    match: str
    number: int
    action: dict[str, Any]


class Answer(NamedTuple):
    status: int
    json: Any
    seconds: float


def ask(port: int, path: str, token: str, body: object = None, key: str = "") -> Answer:
    """Send a request once. Status 0 means that no answer came."""
    connection, began = http.client.HTTPConnection("127.0.0.1", port, timeout=30), time.monotonic()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    try:
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, f"/api/v1{path}", data, headers | {"Idempotency-Key": key})
        response = connection.getresponse()
        return Answer(response.status, json.loads(response.read()), time.monotonic() - began)
    except (OSError, http.client.HTTPException):
        return Answer(0, None, time.monotonic() - began)
    finally:
        connection.close()


class Crowd:
    def __init__(self, port: int, tables: int) -> None:
        self.port = port
        self.acknowledged: list[Acknowledged] = []
        self.move_seconds: list[tuple[float, float]] = []
        """When each move was answered, and how long that took."""
        self.left_at: dict[str, int] = {}
        """The version at which each match was walked away from."""
        self.sent_late: set[tuple[str, int]] = set()
        """The moves that were sent late on purpose, by match and number."""
        self.retried = 0
        self.refused = 0
        """How many requests got a 503."""
        self.errors: list[str] = []
        self._stopping = threading.Event()
        pairs = [[new_player(), new_player()] for _ in range(tables)]
        self._rated_players = [new_player() for _ in range(RATED_PLAYERS)]
        bulk.make_phones(Device.objects.all())
        self.token = pairs[0][0].token
        self._threads = [threading.Thread(target=self._keep_playing, args=[pair]) for pair in pairs]

    def __enter__(self) -> "Crowd":
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join()

    def _keep_playing(self, pair: list[Player]) -> None:
        try:
            while not self._stopping.is_set():
                self._play_rated(random.sample(self._rated_players, 2))
                self._play(pair)
        except Exception as error:
            self.errors.append(repr(error))

    def _play_rated(self, pair: list[Player]) -> None:
        form = {"game": MANIACS, "seat_count": 2, "rated": True}
        clock = {"turn_seconds": 10 * TURN_SECONDS, "max_timeouts": 1}
        match = self._insist("/matches", pair[0], form | {"clock": clock}, secrets.token_hex()).json
        match = self._insist("/matches/join", pair[1], {"code": match["join_code"]}).json
        # Leaving before each has moved would call it off.
        while match["status"] == "active" and not all(s["has_moved"] for s in match["seats"]):
            match = self._move(match, pair)
        answer = self._insist(f"/matches/{match['id']}/resign", pair[1], {})
        if answer.status == 200 and "resigned" in [seat["status"] for seat in answer.json["seats"]]:
            resignation = Acknowledged(match["id"], answer.json["version"], {"type": "resign"})
            self.acknowledged.append(resignation)

    def _play(self, pair: list[Player]) -> None:
        form = {"game": random.choice([MANIACS, MONKEYS]), "seat_count": 2, "seating": "joined"}
        clock = {"turn_seconds": TURN_SECONDS, "max_timeouts": 2}
        match = self._insist("/matches", pair[0], form | {"clock": clock}, secrets.token_hex()).json
        match = self._insist("/matches/join", pair[1], {"code": match["join_code"]}).json
        # Each match is walked away from at some point, and the clock has to end it.
        for _ in range(random.randrange(60)):
            if match["status"] != "active" or self._stopping.is_set():
                break
            match = self._move(match, pair, races_clock=random.random() < 0.01)
        self.left_at[match["id"]] = match["version"]

    def _move(self, match: Any, pair: list[Player], *, races_clock: bool = False) -> Any:
        """Play for whoever is asked, and return the match as it then stands."""
        route = f"/matches/{match['id']}"
        asked = match["seats"][match["waiting_on"][0]["seat"]]
        player = pair[asked["player"]["id"] != match["host"]["id"]]
        if not (match := self._insist(route, player).json)["legal_actions"]:
            return match
        if races_clock:
            self.sent_late.add((match["id"], match["version"] + 1))
            time.sleep(TURN_SECONDS + random.random() / 2)
        time.sleep(0.05)
        move = {"version": match["version"], "action": random.choice(match["legal_actions"])}
        answer = self._insist(f"{route}/moves", player, move)
        if answer.status == 409:
            return self._insist(route, player).json
        self.acknowledged.append(Acknowledged(match["id"], move["version"] + 1, move["action"]))
        self.move_seconds.append((time.monotonic(), answer.seconds))
        self.retried += answer.status == 200
        return answer.json["match"]

    def _insist(self, path: str, player: Player, body: object = None, key: str = "") -> Answer:
        give_up_at = time.monotonic() + GIVE_UP_SECONDS
        while (answer := ask(self.port, path, player.token, body, key)).status in (0, 503):
            assert time.monotonic() < give_up_at, f"{path} was never answered"
            self.refused += answer.status == 503
            time.sleep(0.1)
        assert answer.status in (200, 201, 409), answer
        return answer
