"""Whether a password reset goes ahead of the turn mails that wait for a slow mail server."""

import time

from benchmarks import load, scripts
from benchmarks.sending.lobbies import Lobby, wait_at_most
from benchmarks.stack import Stack
from harness.processes import wait_until


def measure(stack: Stack, mails: int, *, delay: float, cap: float) -> dict[str, float]:
    smtp, lobbies = stack.smtp, [Lobby() for _ in range(mails)]
    forgetful = str(scripts.new_player().user.verified_email)
    smtp.delays["DATA"] = delay
    for lobby in lobbies:
        lobby.start(stack.port)
    wait_until(lambda: smtp.began, cap)

    path = "/api/v1/auth/forgot_password"
    with load.call(stack.port, "POST", path, "", {"email": forgetful}) as answer:
        if answer.status >= 300:
            raise RuntimeError(f"The reset was refused: {answer.read()!r}")
    asked = time.time()
    wait_at_most(cap, lambda: forgetful in smtp.began)
    smtp.delays.clear()

    began = smtp.began.copy()
    reset = began.pop(forgetful, None)
    if reset is None and len(began) == mails:
        raise RuntimeError("Every turn mail went, and the reset mail did not.")
    until = reset or time.time()
    return {
        "turn_mails_waiting_at_reset": mails - sum(at <= asked for at in began.values()),
        "turn_mails_ahead_of_reset": sum(asked < at < until for at in began.values()),
        "reset_mail_delay_s": max(until - asked, 0),
    }
