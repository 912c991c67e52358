from typing import Annotated

from django.utils import timezone
from msgspec import Meta, Struct

from accounts.devices.callers import Caller
from accounts.models import User
from games.clocks import call_off as calling_off
from games.clocks import extra_time, vacation
from games.clocks import nudge as nudging
from games.clocks import pause as pausing
from games.engine.messages import SeatNumber
from games.matches.inputs import MatchId
from games.matches.problems import MatchNotActive, NotWaitedOn
from games.matches.reading.schemas import Match, TurnSeconds
from games.matches.reading.showing import show_match
from webapi.http.lanes import LONG_CHANGES
from webapi.problems import Forbidden, IdempotencyKeyReused, Throttled
from webapi.routing.answers import Repeatable
from webapi.routing.inputs import Body, IdempotencyKey, OptionalBody
from webapi.routing.routes import operation
from webapi.routing.schemas import Time

NOT_PLAYING = (Forbidden, MatchNotActive)


class Gift(Struct):
    """By default, a whole turn's time for each opponent who is waited on."""

    seat: SeatNumber | None = None
    seconds: Annotated[TurnSeconds, Meta(examples=[3600])] | None = None


class NewVacation(Struct):
    until: Time


class Vacation(Struct):
    """`until` is null when you are not away. `seconds_left` is the rest of your allowance."""

    until: Time | None
    seconds_left: int

    @classmethod
    def of(cls, user: User) -> "Vacation":
        left = vacation.vacation_left(viewer=user, now=timezone.now())
        return cls(user.vacation_until, int(left.total_seconds()))


@operation("Propose a pause, or agree to one", errors=NOT_PLAYING, compress=True)
def pause(user: Caller, match_id: MatchId) -> Match:
    """The match is paused when every person still playing has called this.

    Your consent lapses after three days, or when you next move. A pause lasts 30 days at most.
    """
    return show_match(pausing.agree(match_id=match_id, user=user), viewer=user)


@operation("End a pause, or turn down a proposed one", errors=NOT_PLAYING, compress=True)
def resume(user: Caller, match_id: MatchId) -> Match:
    return show_match(pausing.resume(match_id=match_id, user=user), viewer=user)


@operation("Call a match off, or agree to that", errors=[*NOT_PLAYING, Throttled], compress=True)
def call_off(user: Caller, match_id: MatchId) -> Match:
    """Until each person has moved, this aborts the match. Against strangers that is limited.

    Later, every person still playing must call it. Your consent lapses as for a pause.
    """
    return show_match(calling_off.agree(match_id=match_id, user=user), viewer=user)


@operation("Take your consent back", errors=NOT_PLAYING, compress=True)
def take_back_call_off(user: Caller, match_id: MatchId) -> Match:
    return show_match(calling_off.take_back(match_id=match_id, user=user), viewer=user)


@operation(
    "Add time to an opponent's turn",
    errors=[*NOT_PLAYING, NotWaitedOn, IdempotencyKeyReused],
    compress=True,
)
def give_time(
    user: Caller, match_id: MatchId, body: OptionalBody[Gift], key: IdempotencyKey
) -> Repeatable[Match]:
    """With the `Idempotency-Key` of an earlier gift in this match, it adds nothing more.

    The header `Idempotent-Replayed` is then `true`.
    """
    match, is_repeat = extra_time.give_time(
        match_id=match_id, user=user, to=body.seat, seconds=body.seconds, key=key
    )
    return Repeatable(show_match(match, viewer=user), is_repeat)


@operation(
    "Nudge whoever is waited on", errors=[*NOT_PLAYING, NotWaitedOn, Throttled], compress=True
)
def nudge(user: Caller, match_id: MatchId) -> Match:
    """A match allows one nudge in 12 hours."""
    return show_match(nudging.nudge(match_id=match_id, user=user), viewer=user)


@operation("Get your vacation")
def get_vacation(user: Caller) -> Vacation:
    return Vacation.of(user)


@operation("Go on vacation now, or move its end", lane=LONG_CHANGES)
def set_vacation(user: Caller, body: Body[NewVacation]) -> Vacation:
    """It stops your clocks in matches that allow it, for up to 30 days in any year."""
    return Vacation.of(vacation.begin(user_id=user.id, until=body.until))


@operation("Come back early", lane=LONG_CHANGES)
def end_vacation(user: Caller) -> None:
    vacation.come_back(user_id=user.id)
