"""Closing an account as staff. To its matches, that is the same as the player leaving."""

from uuid import UUID

from accounts.services import sessions
from games.models import Move
from games.services import leaving
from games.services.journal import Kind
from games.services.locking import locked_player
from games.services.staff import Warrant


def deactivate(user_id: UUID, *, by: Warrant) -> None:
    """Unlike erasing, this keeps the name and the data, and can be undone."""
    with locked_player(user_id) as (user, matches):
        user.is_active = False
        user.save(update_fields=["is_active"])
        sessions.sign_out_all(user=user)
        for match in matches:
            by.note(match, Kind.ACCOUNT_CLOSED)
        leaving.give_up_seats(user_id, matches, by=Move.By.STAFF)


def erase(user_id: UUID, *, by: Warrant) -> None:
    with locked_player(user_id) as (_, matches):
        for match in matches:
            by.note(match, Kind.ACCOUNT_CLOSED)
        leaving.erase(user_id, by=Move.By.STAFF)
