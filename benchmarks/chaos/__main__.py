import argparse
import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from benchmarks import setup
from benchmarks.chaos.outside import Outside
from harness.disk import Disk, can_mount
from harness.proxy import Proxy
from harness.servers import Postgres, Redis, Turnpost

MODES = ("full", "embedded")
QUICK = {
    "TURNPOST_EMAIL_DELAY_SECONDS": 0,
    "TURNPOST_LIMITS": setup.HIGH_LIMITS,
    "TURNPOST_LOG_LEVEL": "warning",
    "TURNPOST_MIN_TURN_SECONDS": 1,
    "TURNPOST_SWEEP_SECONDS": 0.5,
}


def main() -> int:
    parser = argparse.ArgumentParser(description="Kill parts of the server under play.")
    parser.add_argument("--mode", choices=MODES, help="default: one after the other")
    parser.add_argument("--tiny", action="store_true", help="each kind of fault once")
    asked = parser.parse_args()
    if asked.mode is None:
        # Django can be set up for only one database in a process.
        command = [sys.executable, "-m", "benchmarks.chaos", *sys.argv[1:], "--mode"]
        return max(subprocess.run([*command, mode]).returncode for mode in MODES)
    print(f"Mode: {asked.mode}", flush=True)
    with ExitStack() as running:
        result = (_full if asked.mode == "full" else _embedded)(running, asked.tiny)
    print(json.dumps(result))
    return bool(result["wrong"])


def _full(running: ExitStack, tiny: bool) -> dict[str, Any]:
    setup.require("postgres", "redis-server")
    folder, outside = running.enter_context(setup.scratch_folder()), Outside(running)
    postgres, redis = Postgres(durable=True), running.enter_context(Redis())
    # The tables alone. With no room for its WAL, PostgreSQL stops, which is another fault.
    disk = _on_a_small_disk(running, Path(postgres.folder, "data/base"))
    running.enter_context(postgres)
    setup.use_database(postgres.url, folder)
    from benchmarks.chaos import crowd, faults, run  # They need Django to be set up.

    proxy = running.enter_context(Proxy(redis.port))
    redis_url = redis.url.replace(str(redis.port), str(proxy.port))
    variables = {"DATABASE_URL": postgres.url, "REDIS_URL": redis_url} | outside.variables(folder)
    front = running.enter_context(Proxy(target_port=0))
    variables |= {"TURNPOST_PUBLIC_URL": f"http://127.0.0.1:{front.port}", "TURNPOST_PROBE": "on"}
    web = Turnpost(folder, ("turnpost", "serve", "--workers", 2), **variables, **QUICK)
    front.target_port = web.port
    workers = [web.celery("worker", "--concurrency", 1, "-n", name) for name in "ab"]
    for process in (web, *workers, beat := web.celery("beat")):
        running.enter_context(process)
    players = crowd.Crowd(front.port, tables=4)
    stack = faults.FullStack(web, workers, beat, postgres, redis, proxy, front, disk, players)
    kinds = stack.faults()
    result = run.play_through(
        web, outside, stack.crowd, kinds, count=len(kinds) if tiny else 65, hurry=tiny
    )
    figures, wrong = run.without_redis(stack.crowd, stack.redis_outages)
    return figures | result | {"wrong": result["wrong"] + wrong}


def _embedded(running: ExitStack, tiny: bool) -> dict[str, Any]:
    folder, outside = running.enter_context(setup.scratch_folder()), Outside(running)
    (folder / "data").mkdir()
    disk = _on_a_small_disk(running, folder / "data")
    setup.use_database("", folder)
    from benchmarks.chaos import crowd, faults, run

    variables = outside.variables(folder)
    web = Turnpost(folder, ("turnpost", "serve", "--workers", 2), **variables, **QUICK)
    running.enter_context(web)
    players = crowd.Crowd(web.port, tables=4)
    kinds = faults.embedded(web, disk, players)
    return run.play_through(
        web, outside, players, kinds, count=len(kinds) if tiny else 21, hurry=tiny
    )


def _on_a_small_disk(running: ExitStack, folder: Path) -> Disk | None:
    if not can_mount():
        print("  Left out: the full disk, which needs the right to mount a tmpfs.", flush=True)
        return None
    disk = running.enter_context(Disk())
    disk.take(folder)
    return disk


sys.exit(main())
