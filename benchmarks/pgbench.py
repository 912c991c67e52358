"""The limit that the database sets: a real move's own statements, replayed by pgbench."""

import re
import subprocess
from datetime import timedelta
from pathlib import Path
from unittest import mock

from django.test import Client

from benchmarks import scripts
from harness.programs import find
from store.pipeline import Pipeline, Statement


def commands(url: str, folder: Path, *, clients: int, seconds: int) -> list[list[str]]:
    """Return a pgbench command for each client, since each has its own match and values."""
    found = []
    for client in range(clients):
        text, values = _script(_round_trips_of_a_move())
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


def _round_trips_of_a_move() -> list[list[Statement]]:
    players = [scripts.new_player() for _ in range(2)]
    [step] = scripts.script(scripts.new_match(scripts.MANIACS, players), players, 1)
    with mock.patch.object(Pipeline, "run", autospec=True, side_effect=Pipeline.run) as run:
        headers = {"Authorization": f"Bearer {step.token}"}
        answer = Client().post(step.path, step.body, "application/json", headers=headers)
    assert answer.status_code == 201, answer.content
    return [call.args[1] for call in run.call_args_list]


def _script(trips: list[list[Statement]]) -> tuple[str, dict[str, str]]:
    variables, lines = {"number": "2"}, [r"\set number :number + 1"]
    for trip in trips:
        texts = [_with_variables(statement, variables) for statement in trip]
        lines += texts if len(texts) == 1 else [r"\startpipeline", *texts, r"\endpipeline"]
    return "\n".join([*lines, ""]), variables


def _with_variables(statement: Statement, variables: dict[str, str]) -> str:
    sql, values = statement
    names: list[str] = []
    for value in values:
        if value is None or value == "":
            names.append("NULL" if value is None else "''")
        elif sql.startswith('INSERT INTO "games_move"') and len(names) == 1:
            names.append(":number")
        else:
            names.append(f":v{len(variables)}")
            variables[names[-1][1:]] = _literal(value)
    return f"{sql % tuple(names)};"


def _literal(value: object) -> str:
    if isinstance(value, timedelta):
        return f"{value.total_seconds()} seconds"
    # With one key for the notice that is written and the one withdrawn, each move ends the last's.
    return re.sub(r"/seat/\d+/since/\d+$", "/turn", str(value))
