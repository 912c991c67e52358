"""Reminding an opponent that it is their turn."""

import math
from datetime import timedelta
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.contacts import rule
from accounts.contacts.rule import Way
from accounts.models import User
from games.matches.access import not_active, playing_seat
from games.matches.locking import lock
from games.matches.problems import NotWaitedOn
from games.models import Match
from games.notices import turns as notices
from webapi.problems import Forbidden, Throttled

NUDGE_EVERY = timedelta(hours=12)


def nudge(*, match_id: UUID, user: User) -> Match:
    with lock(match_id, by=user) as locked:
        match, now = locked.match, locked.now
        own = playing_seat(match, user)
        if match.status != Match.Status.ACTIVE:
            raise not_active(match)
        seats = [seat for seat in match.waited_on if seat is not own and seat.deadline]
        if not seats:
            raise NotWaitedOn(_("No opponent is waited on with a running clock."))
        in_reach = rule.reachable(user, [seat.user for seat in seats], Way.MEET)
        if not (seats := [seat for seat in seats if seat.user in in_reach]):
            raise Forbidden(_("You cannot nudge that player."))
        if match.nudged_at and (wait := match.nudged_at + NUDGE_EVERY - now) > timedelta():
            detail = _("A match allows one nudge in 12 hours.")
            raise Throttled(detail, retry_after=math.ceil(wait.total_seconds()))
        match.nudged_at = now
        notices.nudge(locked, seats, by=user)
        return match
