"""A studio's own server, which calls with a key."""

from io import StringIO

from django.core.management import call_command

from tests.support.api import MANIACS, Caller


class Studio(Caller):
    def __init__(self, name="login"):
        call_command("create_server_key", name, stdout=(printed := StringIO()))
        super().__init__(printed.getvalue().strip())

    def sign_in(self, external_id, **account):
        assert self.put(f"/server/users/{external_id}", account).status in (200, 201)
        return self.signed_in(self.post(f"/server/users/{external_id}/token").ok(201))

    def start(self, *players, headers=None, **fields):
        form = {"game": MANIACS, "players": [player.id for player in players]} | fields
        return self.post("/server/matches", form, headers=headers)
