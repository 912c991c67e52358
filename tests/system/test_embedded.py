"""`turnpost serve` on its own, as a real process."""

import re
import socket
import subprocess
from functools import partial

import pytest

from harness.processes import free_port, is_listening, wait_until
from harness.programs import ROOT
from harness.servers import Turnpost
from tests.support import scenes
from tests.support.api import MANIACS, MONKEYS, Caller, start
from tests.support.push import Fcm
from tests.support.threads import together


def test_it_says_where_things_are_and_serves_them(server):
    for hint in (f"{server.url}/api/docs", f"{server.url}/admin/", "turnpost createsuperuser"):
        assert hint in server.output
    scenes.pages_come_with_their_static_files(server)


@pytest.mark.parametrize(("game", "table"), [(MANIACS, "Wild: "), (MONKEYS, "Round 1: ")])
@pytest.mark.slow
def test_the_demo_plays_to_a_winner(server, game, table):
    demo = server.run("turnpost", "demo", "--game", game, "--url", server.url)
    assert demo.returncode == 0, demo.stderr
    assert table in demo.stdout
    assert "Rank 1: " in demo.stdout
    assert server.run("turnpost", "verify_log").returncode == 0


@pytest.mark.needs("curl", "jq")
def test_the_readmes_walk_through_runs(server):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    [script] = [block for block in blocks if "curl" in block]
    result = server.run("bash", "-euo", "pipefail", "-c", script.replace("8000", str(server.port)))
    assert result.returncode == 0, result.stderr
    assert '"capture_tried"' in result.stdout


@pytest.mark.slow
@pytest.mark.needs("curl", "jq")
def test_the_server_apis_walk_through_runs(server):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/server-api.md").read_text(), re.DOTALL)
    script = "".join(blocks).replace("8000", str(server.port))
    script += 'curl -sS "$API/me" -H "Authorization: Bearer $TOKEN" | jq .username'
    result = server.run("bash", "-euo", "pipefail", "-c", script)
    assert result.stdout.split() == ['"active"', '"ada"'], result.stderr


@pytest.mark.slow
def test_mistakes_get_one_line(server):
    nowhere = f"127.0.0.1:{free_port()}"
    for command, cause in (
        (["turnpost", "serve", "--port", str(server.port)], "Cannot listen on"),
        (["turnpost", "serve", "--port", "70000"], "--port"),
        (["turnpost", "demo", "--url", nowhere], "No Turnpost server"),
        (
            [
                "env",
                f"DATABASE_URL=postgres://{nowhere}/x",
                "turnpost",
                "serve",
                "--port",
                nowhere[10:],
            ],
            "DATABASE_URL",
        ),
    ):
        result = server.run(*command)
        [line] = result.stderr.splitlines()
        assert (result.returncode, cause in line) == (1, True), line


def test_what_only_the_wire_can_carry(server):
    anyone = Caller(url=server.url)
    chunks = [b'{"username": "nobody", ', b'"password": "guess"}']
    anyone.post("/auth/login", raw=iter(chunks)).refused(401, "wrong_credentials")
    for huge in (b" " * 65537, b" " * 5_000_000, iter([b" " * 40000] * 2)):
        anyone.post("/auth/login", raw=huge).refused(413, "too_large")
    anyone.get("/me", headers={"Authorization": "Bearer \xff"}).refused(401, "unauthenticated")
    for charset in ("charset=hex", "charset*=nonsense''%41"):
        anyone.get("/games?a=b", headers={"Content-Type": f"application/json; {charset}"}).ok()
    anyone.get("/%ff%00").refused(404, "not_found")


def test_stalled_uploads_hold_up_nobody(server):
    head = (
        b"POST /api/v1/auth/login HTTP/1.1\r\nHost: localhost\r\n"
        b"Content-Type: application/json\r\nContent-Length: 100\r\n\r\n{"
    )
    stalled = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(4)]
    try:
        for connection in stalled:
            connection.sendall(head)
        for _ in range(3):
            Caller(url=server.url).get("/games").ok()
    finally:
        for connection in stalled:
            connection.close()


@pytest.mark.slow
def test_it_keeps_time_once_with_several_workers_and_loses_nothing_to_a_kill(tmp_path, smtp):
    command = ("turnpost", "serve", "--workers", "2")
    with Turnpost(tmp_path, command, EMAIL_URL=smtp.url, **scenes.QUICK_CLOCK) as server:
        ada, ben = scenes.a_silent_player_is_reminded_and_skipped(server, smtp)
        assert smtp.subjects("ada@example.com").count("Your turn in ANiMaL MaNiacS!") == 1

        matches = [start(ada, ben) for _ in range(8)]
        moves = [partial(ada.send, match, match["legal_actions"][-1]) for match in matches]
        acknowledged = [answer.ok(201)["match"] for answer in together(*moves)]
        server.child.kill()
        wait_until(lambda: not is_listening(server.port))
        server.start()
        assert [ada.see(match) for match in matches] == acknowledged

        server.child.terminate()
        assert server.child.wait(30) == 0


@pytest.mark.slow
def test_manage_py_is_the_same_command(server):
    result = subprocess.run(["python", ROOT / "manage.py", "verify_log"], **server.options)
    assert result.returncode == 0


@pytest.mark.slow
def test_with_no_sweep_a_commit_still_sends_at_once(folder, smtp):
    variables = {"EMAIL_URL": smtp.url, "TURNPOST_SWEEP_SECONDS": 86400}
    with Fcm() as fcm, Turnpost(folder, **variables, **fcm.variables(folder)) as web:
        scenes.a_commit_sends_with_no_sweep(web, smtp, fcm)
