"""The limit that the database sets: a real move's own statements, replayed by pgbench."""

import json
import re
import subprocess
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from psycopg.types.json import Jsonb

from benchmarks import scripts
from harness.programs import find


def commands(url: str, folder: Path, *, clients: int, seconds: int) -> list[list[str]]:
    """One process for each client, since each has its own match and so its own values."""
    found = []
    for client in range(clients):
        text, values = _script(_statements_of_a_move())
        (path := folder / f"client{client}.sql").write_text(text)
        defines = [f"--define={name}={value}" for name, value in values.items()]
        flags = ["--no-vacuum", "--protocol=prepared", f"--time={seconds}", f"--file={path}"]
        found.append([str(find("pgbench")), *flags, *defines, url])
    return found


def moves_a_second(commands: list[list[str]]) -> float:
    running = [
        subprocess.Popen(each, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        for each in commands
    ]
    reports = [process.communicate()[0] for process in running]
    if any(process.returncode for process in running):
        raise RuntimeError(f"pgbench failed: {reports[0]}")
    return sum(float(re.findall(r"tps = ([\d.]+)", report)[0]) for report in reports)


def _statements_of_a_move() -> list[tuple[str, Any]]:
    players = [scripts.new_player() for _ in range(2)]
    [step] = scripts.script(scripts.new_match(scripts.MANIACS, players), players, 1)
    statements = []

    def record(execute: Callable[..., Any], sql: str, values: Any, *rest: Any) -> Any:
        statements.append((sql, values))
        return execute(sql, values, *rest)

    with CaptureQueriesContext(connection), connection.execute_wrapper(record):
        headers = {"Authorization": f"Bearer {step.token}"}
        answer = Client().post(step.path, step.body, "application/json", headers=headers)
    assert answer.status_code == 201, answer.content
    return statements


def _script(statements: list[tuple[str, Any]]) -> tuple[str, dict[str, str]]:
    variables, lines = {"number": "2"}, []
    for sql, values in statements:
        names = []
        for value in values:
            if value is None or value == "":
                names.append("NULL" if value is None else "''")
            elif sql.startswith('INSERT INTO "games_move"') and len(names) == 1:
                names.append(":number")
            else:
                names.append(f":v{len(variables)}")
                variables[names[-1][1:]] = _literal(value)
        lines.append(f"{sql % tuple(names)};")
    # In the same three round trips as the server's.
    token, lock, seats, *writes = lines
    trips = [token]
    for trip in (["BEGIN;", lock, seats], [*writes, "COMMIT;"]):
        trips += [r"\startpipeline", *trip, r"\endpipeline"]
    return "\n".join([r"\set number :number + 1", *trips, ""]), variables


def _literal(value: object) -> str:
    if isinstance(value, Jsonb):
        return json.dumps(value.obj)
    if isinstance(value, timedelta):
        return f"{value.total_seconds()} seconds"
    # With one key for the notice that is written and the one withdrawn, each move ends the last's.
    return re.sub(r"/seat/\d+/since/\d+$", "/turn", str(value))
