"""Why a move was made, when its player did not choose it. A replay says this first."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop as noop

from accounts.models import User
from games.matches import walking_out
from games.matches.reading.table_names import name_at
from games.models import Match, Move

# Each is for the seat's own player, and then for anybody else.
_BY_THE_CLOCK = {
    "timeout": (
        noop("Your time ran out, so the game went on without your choice."),
        noop("{name}'s time ran out, so the game went on without their choice."),
    ),
    "forfeit": (
        noop("Your time ran out, and no more timeouts were allowed."),
        noop("{name}'s time ran out, and no more timeouts were allowed."),
    ),
    "abort": (noop("Everybody's time ran out."),) * 2,
}
_BY_OTHERS: dict[str, tuple[str, ...]] = {
    Move.By.ORDERS: (
        noop("Your standing orders played."),
        noop("{name}'s standing orders played."),
    ),
    Move.By.PLAN: (noop("Your plan played."), noop("{name}'s plan played.")),
    Move.By.BOT: (
        noop("Your time ran out, so a bot played for you."),
        noop("{name}'s time ran out, so a bot played for them."),
    ),
    Move.By.STAFF: (noop("Staff stepped in."),) * 2,
}
_CALLED_OFF_EARLY: dict[str, tuple[str, ...]] = {
    Move.By.PLAYER: (
        noop("You left before everybody had moved."),
        noop("{name} left before everybody had moved."),
    ),
    Move.By.CLOCK: (
        noop("Your time ran out before everybody had moved."),
        noop("{name}'s time ran out before everybody had moved."),
    ),
}
_BY_A_LEAGUE = {
    "decide_by_score": (noop("The league reached its end date, so the score decided."),) * 2,
    "abort": (noop("The league ended before this match did."),) * 2,
    "forfeit": (noop("You left the league."), noop("{name} left the league.")),
}
_AGREED = (noop("Everybody agreed to stop."),) * 2


def cause(match: Match, move: Move, *, viewer: User) -> str:
    user = None if move.seat is None else match.roster[move.seat].user
    texts = _texts(match, move)
    if not texts or (user and user.is_bot and move.by == Move.By.BOT):
        return ""
    return _(texts[user != viewer]).format(name=name_at(match, user, viewer=viewer) if user else "")


def _texts(match: Match, move: Move) -> tuple[str, ...] | None:
    if move.by == Move.By.SYSTEM and match.league_id:
        return _BY_A_LEAGUE.get(move.action["type"])
    if move.action["type"] == "abort":
        if move.by in _CALLED_OFF_EARLY and walking_out.is_early(match):
            return _CALLED_OFF_EARLY[move.by]
        if move.by == Move.By.PLAYER:
            return _AGREED
    if move.by == Move.By.CLOCK:
        return _BY_THE_CLOCK.get(move.action["type"])
    return _BY_OTHERS.get(move.by)
