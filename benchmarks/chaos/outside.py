"""Stand-ins for mail, push and a webhook. No fault hits them, so what they lack was never sent."""

from contextlib import ExitStack
from pathlib import Path

from harness.receivers import Fcm, WebhookReceiver
from harness.servers import Smtp

ANSWER_SECONDS = 0.02
"""How long a stand-in takes, so that some faults come between a send and its record."""


class Outside:
    def __init__(self, running: ExitStack) -> None:
        self.smtp = running.enter_context(Smtp())
        self.fcm = running.enter_context(Fcm(ANSWER_SECONDS))
        self.webhook = running.enter_context(WebhookReceiver(ANSWER_SECONDS))

    def variables(self, folder: Path) -> dict[str, object]:
        return self.fcm.variables(folder) | {"EMAIL_URL": self.smtp.url}
