from msgspec import Struct

from accounts.devices.callers import Caller
from games.lobby import hosting
from games.lobby.creation import Names
from games.matches.inputs import MatchId, PlayerId
from games.matches.problems import MatchNotOpen, TooFewPlayers
from games.matches.reading.schemas import Match
from games.matches.reading.showing import show_match
from webapi.problems import Forbidden, Invalid, QuotaExceeded
from webapi.routing.inputs import Body
from webapi.routing.routes import operation

HOST_ERRORS = (Forbidden, MatchNotOpen)


class NewInvitations(Struct):
    invite: Names


@operation("Start early, as the host", errors=[*HOST_ERRORS, TooFewPlayers], compress=True)
def start_match(user: Caller, match_id: MatchId) -> Match:
    """`seat_count` becomes the number who are seated, and invitations lapse."""
    return show_match(hosting.start(match_id=match_id, user=user), viewer=user)


@operation(
    "Fill the free seats with bots, as the host", errors=[*HOST_ERRORS, Invalid], compress=True
)
def fill_with_bots(user: Caller, match_id: MatchId) -> Match:
    """That starts the match, unless a seat is held for somebody."""
    return show_match(hosting.fill_with_bots(match_id=match_id, user=user), viewer=user)


@operation(
    "Invite people by username or id, as the host",
    errors=[*HOST_ERRORS, QuotaExceeded],
    compress=True,
)
def invite(user: Caller, match_id: MatchId, body: Body[NewInvitations]) -> Match:
    """Somebody who is seated or invited already is passed over."""
    return show_match(hosting.invite(match_id=match_id, user=user, names=body.invite), viewer=user)


@operation("Withdraw an invitation, as the host", errors=HOST_ERRORS, compress=True)
def withdraw_invitation(user: Caller, match_id: MatchId, player_id: PlayerId) -> Match:
    match = hosting.withdraw_invitation(match_id=match_id, user=user, player_id=player_id)
    return show_match(match, viewer=user)


@operation("Remove a player before the start, as the host", errors=HOST_ERRORS, compress=True)
def remove_player(user: Caller, match_id: MatchId, player_id: PlayerId) -> Match:
    """They cannot join again unless they are invited."""
    match = hosting.remove(match_id=match_id, user=user, player_id=player_id)
    return show_match(match, viewer=user)


@operation("Replace the join code, as the host", errors=HOST_ERRORS, compress=True)
def renew_join_code(user: Caller, match_id: MatchId) -> Match:
    return show_match(hosting.renew_code(match_id=match_id, user=user), viewer=user)
