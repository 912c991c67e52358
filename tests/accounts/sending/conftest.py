import threading
from functools import partial

import pytest

from accounts.notifications import channels
from accounts.notifications.channels.fcm import Fcm
from accounts.sending import loop


@pytest.fixture
def fcm(settings, monkeypatch):
    """A sender that notes each push's address, where one to `stuck` hangs until it is let go."""
    settings.TURNPOST_PUSH = {"fcm": {"url": "http://127.0.0.1:1", "account": {"project_id": ""}}}
    channels.get.cache_clear()
    sender = channels.get("fcm")
    sender.sent, sender.let_go = [], threading.Event()

    async def send(self, push, delivery):
        if push.address.startswith("stuck"):
            await loop.on_a_thread(partial(sender.let_go.wait, 60))
        sender.sent.append(push.address)

    monkeypatch.setattr(Fcm, "send", send)
    yield sender
    sender.let_go.set()
    channels.get.cache_clear()
