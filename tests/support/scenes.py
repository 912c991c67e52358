"""What a running server must do, however it was started."""

import re
from urllib.request import urlopen

from harness.processes import wait_until
from tests.support.api import MONKEYS, Caller, start

QUICK_CLOCK = {
    "TURNPOST_EMAIL_DELAY_SECONDS": 0,
    "TURNPOST_MIN_TURN_SECONDS": 1,
    "TURNPOST_SWEEP_SECONDS": 0.25,
}
NEVER_STANDING_IN = ("env", "TURNPOST_SWEEP_SECONDS=3600")
"""Before a web server's command, so that it cannot cover for a broken Celery."""


def link_mailed_to(smtp, address):
    [mail] = wait_until(lambda: [mail for mail in smtp.messages if mail["To"] == address])
    smtp.messages.remove(mail)
    return re.search(r"http\S+", mail.get_body(["plain"]).get_content())[0]


def verified_player(server, smtp, name):
    player = Caller(url=server.url).register(name)
    player.post("/auth/verify_email", {"token": link_mailed_to(smtp, f"{name}@example.com")}).ok(
        204
    )
    return player


def a_silent_player_is_reminded_and_skipped(server, smtp):
    ada, ben = (verified_player(server, smtp, name) for name in ("ada", "ben"))
    match = start(ada, ben, clock={"turn_seconds": 6})

    # No request is made from here until the skip has been mailed to the next player.
    wait_until(lambda: smtp.subjects("ben@example.com"))
    assert smtp.subjects("ada@example.com")[:2] == [
        "Your turn in ANiMaL MaNiacS!",
        "Reminder: time is running out in ANiMaL MaNiacS!",
    ]
    skip = ada.log(match)[1]
    assert (skip["seat"], skip["by"], skip["action"]) == (0, "clock", {"type": "timeout"})
    assert skip["at"] >= match["waiting_on"][0]["deadline"]
    ada.do("resign", match).ok()
    return ada, ben


def pages_come_with_their_static_files(server):
    for page in ("/api/docs", "/admin/login/", "/play"):
        with urlopen(server.url + page) as response:
            files = re.findall(r'"(/static/[^"]+)"', response.read().decode())
        assert files
        for file in files:
            with urlopen(server.url + file) as response:
                assert response.read()
    with urlopen(f"{server.url}/static/play/games/{MONKEYS}/table.js") as response:
        assert response.headers.get_content_type() == "text/javascript"


def a_commit_sends_with_no_sweep(server, smtp, fcm):
    gus, hal = (verified_player(server, smtp, name) for name in ("gus", "hal"))
    hal.put("/me/push", {"provider": "fcm", "token": "hal"}).ok(204)
    gus.move(start(gus, hal), "borrow")
    wait_until(
        lambda: ("hal", "your_turn") in [(p["token"], p["data"]["kind"]) for p in fcm.pushes]
    )
    Caller(url=server.url).post("/auth/forgot_password", {"email": "gus@example.com"}).ok(204)
    wait_until(lambda: "Choose a new password" in smtp.subjects("gus@example.com"))
