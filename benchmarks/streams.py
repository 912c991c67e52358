"""What idle live streams cost one worker, and how soon a hint comes among them."""

import socket
import statistics
import time
from contextlib import ExitStack

from benchmarks import bulk, load, scripts
from benchmarks.load import CLIENTS
from benchmarks.scripts import MANIACS, Player, Step
from config.server import connections
from config.server.streams import CHECK_SECONDS
from harness import processes
from harness.servers import Turnpost

MOVES_A_TURN = 5
"""Each client's moves in a turn: few, since the machine's speed changes within seconds."""


def measure(
    holder: Turnpost, plain: Turnpost, *, streams: int, rounds: int, moves: int
) -> dict[str, float]:
    """Compare two one-worker servers by turns. `holder` has the streams, each another user's."""
    connections.make_room_for(streams)
    bulk.add_people(scripts.new_player().user, range(streams))
    _moves_by_turns(holder, plain, rounds=1, moves=moves)  # The warm-up.
    [worker] = holder.workers()
    before = processes.megabytes(worker)
    with ExitStack() as sockets:
        idle = [sockets.enter_context(_open(holder, f"token{n}")) for n in range(streams)]
        ratio = _moves_by_turns(holder, plain, rounds=rounds, moves=moves)
        found = {
            "stream_kb": (processes.megabytes(worker) - before) * 1000 / streams,
            "moves_among_streams": ratio,
            **_hints(holder, rounds * moves),
        }
        for each in idle:
            assert not _read_until(each, b":\n\n").endswith(b"0\r\n\r\n"), "A stream has ended."
    return found


def _moves_by_turns(holder: Turnpost, plain: Turnpost, *, rounds: int, moves: int) -> float:
    """Return the holder's moves a second over the plain server's."""
    seconds = dict.fromkeys((holder, plain), 0.0)
    for _ in range(rounds):
        runs = {web: [_new_script(moves)[1] for _ in range(CLIENTS)] for web in seconds}
        for at in range(0, moves, MOVES_A_TURN):
            for web in seconds:
                rate, _ = load.send_moves(web.port, [r[at : at + MOVES_A_TURN] for r in runs[web]])
                seconds[web] += 1 / rate
    return seconds[plain] / seconds[holder]


def _hints(web: Turnpost, moves: int) -> dict[str, float]:
    """Time the hints of moves that come with no pause, so that most wait to be published."""
    players, steps = _new_script(moves)
    to_answer, to_hint = [], []
    with _open(web, players[0].token) as first, _open(web, players[1].token) as second:
        for version, step in enumerate(steps, start=2):
            to_answer += load.send_moves(web.port, [[step]])[1][0]
            answered = time.perf_counter()
            opponent = second if step.token == players[0].token else first
            _read_until(opponent, b'"version":%d}' % version)
            to_hint.append(time.perf_counter() - answered)
    return {
        "hint_ms_median": 1000 * statistics.median(to_hint),
        "hint_ms_p99": 1000 * statistics.quantiles(to_hint, n=100, method="inclusive")[-1],
        "lone_move_ms": 1000 * statistics.median(to_answer),
    }


def _new_script(moves: int) -> tuple[list[Player], list[Step]]:
    players = [scripts.new_player() for _ in range(2)]
    match = scripts.new_match(MANIACS, players, options=scripts.LONG_GAME[MANIACS])
    return players, scripts.script(match, players, moves)


def _open(web: Turnpost, token: str) -> socket.socket:
    stream = socket.create_connection(("127.0.0.1", web.port), timeout=2 * CHECK_SECONDS)
    stream.sendall(load.request("/api/v1/me/events", token))
    _read_until(stream, b"event: ready")
    return stream


def _read_until(stream: socket.socket, wanted: bytes) -> bytes:
    read = b""
    while wanted not in read:
        if not (more := stream.recv(65536)):
            raise RuntimeError(f"A stream ended after {read!r}.")
        read += more
    return read
