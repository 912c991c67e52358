"""Setting and reading a seat's plan."""

from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.models import User
from games.engine import automation, codec
from games.matches import plans, recording
from games.matches.access import playing_seat
from games.matches.idempotency import Attempt
from games.matches.loading import own_seat
from games.matches.locking import lock
from games.matches.plans import StoredPlan
from games.matches.problems import StaleVersion
from games.matches.reading import dropped_plans, schemas
from games.matches.reading.dropped_plans import DroppedPlan
from games.models import Match, Move
from webapi.routing.validation import read_one_of


class Plan(Struct):
    """`turns` are those still to be played. `choices` are what you could plan at this `version`.

    `dropped` says why a turn could not be played, until you move, set a plan or dismiss it.
    """

    version: int
    turns: list[list[schemas.Action]]
    choices: list[schemas.Action]
    dropped: DroppedPlan | None


def set_plan(
    *, match_id: UUID, user: User, turns: Sequence[Sequence[object]], version: int | None, key: str
) -> Match:
    """Replace a seat's plan, checking only its shape. A waited-on seat plays it at once."""
    with lock(match_id, by=user) as locked:
        seat = playing_seat(match := locked.match, user)
        User.objects.lock_active(user.id)  # Or the plan or its key could outlive a deletion.
        kinds = match.rules.action_types
        planned = [
            [read_one_of(kinds, action, at=f"turns.{t}.{a}") for a, action in enumerate(turn)]
            for t, turn in enumerate(turns)
        ]
        plan = StoredPlan(codec.dump(planned))
        attempt = Attempt(user, f"plan/{match.id}", key, plan)
        if attempt.earlier_match():
            return match
        by_plan = match.moves.filter(seat=seat.number, by=Move.By.PLAN)
        if version is not None and by_plan.filter(number__gt=version).exists():
            text = _("A plan has moved for you since version {version}. Look again.")
            raise StaleVersion(text.format(version=version))
        attempt.remember(match)
        plans.start_anew(seat, plan.turns)
        if match.status == Match.Status.ACTIVE:
            recording.record_automatic(locked)
        return match


def dismiss_drop(*, match_id: UUID, user: User, version: int | None) -> Match:
    """Stop showing why a plan was dropped, unless that happened after `version`."""
    with lock(match_id, by=user) as locked:
        seat = own_seat(locked.match, viewer=user)
        if (drop := plans.of(seat).dropped) and (version is None or drop.version <= version):
            plans.mark_drop_seen(seat)
        return locked.match


def show_plan(match: Match, *, viewer: User) -> Plan:
    seat = own_seat(match, viewer=viewer)
    stored = plans.of(seat)
    choices = (
        automation.plan_choices(match.rules, match.state, seat.number) if match.version else []
    )
    dropped = dropped_plans.show(match, seat, stored.dropped) if stored.dropped else None
    return Plan(match.version, stored.turns, choices, dropped)
