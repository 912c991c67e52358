"""The invitations that wait for a viewer, each with its lobby."""

from msgspec import Struct

from accounts.models import User
from games import models
from games.matches.reading import schemas
from games.models import Match
from webapi.routing.schemas import Time


class Invitation(Struct):
    match: schemas.MatchSummary
    sender: schemas.Player
    created_at: Time


def show_invitations(
    invitations: list[models.Invitation], lobbies: list[schemas.MatchSummary], *, viewer: User
) -> list[Invitation]:
    """Show the invitations whose lobby is among these, and is still open."""
    by_id = {lobby.id: lobby for lobby in lobbies}
    return [
        Invitation(
            lobby,
            schemas.Player.of(each.sender, viewer=viewer) if each.sender else lobby.host,
            each.created_at,
        )
        for each in invitations
        if (lobby := by_id.get(each.match_id)) and lobby.status == Match.Status.OPEN
    ]
