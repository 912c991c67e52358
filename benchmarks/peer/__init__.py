"""Runs boardgame.io and plays on it, speaking just enough socket.io to keep the client light."""

import asyncio
import json
import shutil
import struct
import subprocess
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

import uvloop

from benchmarks import load
from harness.processes import Process, free_port
from harness.programs import environment


def install(folder: Path) -> None:
    for name in ("package.json", "server.js"):
        shutil.copy(Path(__file__).with_name(name), folder)
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=folder, check=True)


class Peer(Process):
    """A boardgame.io server. With no database, it keeps its matches in memory."""

    def __init__(self, folder: Path, database_url: str = "") -> None:
        port = free_port()
        options = {"cwd": folder, "env": environment(NODE_ENV="production")}
        super().__init__(["node", "server.js", port, database_url], port=port, **options)

    def moves_a_second(self, *, clients: int, matches: int, moves: int) -> float:
        """Play `matches` for each client, and time the moves but not the making and joining."""

        async def play(turns: Iterable[tuple[list[_Seat], int]]) -> None:
            for seats, number in turns:
                await seats[number % 2].move(number)
                await seats[1 - number % 2].expect("update")

        async def run() -> float:
            tables = [await self._table() for _ in range(clients * matches)]
            runs = [[(seats, number) for number in range(moves)] for seats in tables]
            load.settle()
            began = time.perf_counter()
            await asyncio.wait_for(asyncio.gather(*map(play, load.share_out(runs, clients))), 600)
            rate = len(tables) * moves / (time.perf_counter() - began)
            for seat in (seat for seats in tables for seat in seats):
                seat.writer.close()
            return rate

        return uvloop.run(run())

    async def _table(self) -> list["_Seat"]:
        match = self._post("create", {"numPlayers": 2})["matchID"]
        seats = []
        for player in "01":
            joined = self._post(f"{match}/join", {"playerID": player, "playerName": player})
            seats.append(_Seat(match, player, joined["playerCredentials"]))
        for seat in seats:
            await seat.connect(self.port)
        return seats

    def _post(self, route: str, body: object) -> Any:
        url = f"http://127.0.0.1:{self.port}/games/cards/{route}"
        with urlopen(
            Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
        ) as answer:
            return json.load(answer)


class _Seat:
    def __init__(self, match: str, player: str, credentials: str) -> None:
        self.match, self.player, self.credentials = match, player, credentials

    async def connect(self, port: int) -> None:
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        self.writer.write(
            b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            b"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        await self.reader.readuntil(b"\r\n\r\n")
        await self._receive()
        self._send("40/cards,")
        await self._receive()
        self._emit("sync", self.match, self.player, self.credentials, 2)
        await self.expect("sync")
        await self.expect("matchData")

    async def move(self, number: int) -> None:
        payload = {"type": "swap", "args": [number % 6], "playerID": self.player}
        action = {"type": "MAKE_MOVE", "payload": payload | {"credentials": self.credentials}}
        self._emit("update", action, number, self.match, self.player)
        await self.expect("update")

    async def expect(self, event: str) -> None:
        while not (await self._receive()).startswith(f'42/cards,["{event}"'.encode()):
            pass

    def _emit(self, *parts: object) -> None:
        self._send(f"42/cards,{json.dumps(parts)}")

    def _send(self, text: str) -> None:
        size = len(text)
        length = bytes([128 | size]) if size < 126 else struct.pack("!BH", 254, size)
        self.writer.write(b"\x81" + length + bytes(4) + text.encode())

    async def _receive(self) -> bytes:
        size = (await self.reader.readexactly(2))[1]
        if size > 125:
            size = int.from_bytes(await self.reader.readexactly(2 if size == 126 else 8))
        return await self.reader.readexactly(size)
