"""A pause stops all of a match's clocks. The players agree on one, or staff impose it."""

from datetime import timedelta
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import User
from games.clocks import coming_back
from games.clocks.consent import TO_PAUSE
from games.matches import lost_time, recording, seat_clock
from games.matches.access import playing_seat
from games.matches.change import LockedMatch, MatchChange
from games.matches.locking import lock
from games.models import JournalEntry, Match
from games.notices import pauses as notices
from webapi.problems import Forbidden

LONGEST_PAUSE = timedelta(days=30)
WARNING = timedelta(days=3)


def agree(*, match_id: UUID, user: User) -> Match:
    with lock(match_id, by=user) as locked:
        seat = playing_seat(match := locked.match, user)
        if match.league_id:
            raise Forbidden(
                _("A league's match cannot be paused, since the league has an end date.")
            )
        if match.status == Match.Status.ACTIVE:
            TO_PAUSE.drop_lapsed(locked)
            if not seat.wants_pause_at:
                seat.wants_pause_at = locked.now
                notices.proposed(locked, by=seat, to=TO_PAUSE.missing(match))
    return match


def resume(*, match_id: UUID, user: User) -> Match:
    """End a pause, or turn down one that has only been proposed."""
    with lock(match_id, by=user) as locked:
        match = locked.match
        locked.present = playing_seat(match, user)
        if match.is_held_by_staff:
            raise Forbidden(_("Staff paused this match, and only they can resume it."))
        if match.status == Match.Status.PAUSED:
            locked.note(JournalEntry.Kind.RESUMED, actor=user)
            end(locked)
            notices.resumed(locked)
        else:
            TO_PAUSE.drop_all(match)
    return match


def follow_change(change: MatchChange) -> None:
    """Review a proposal: the last person may have agreed, or the last who had not may have left."""
    locked, match = change.locked, change.locked.match
    if match.pause_due_at or any(seat.wants_pause_at for seat in match.roster):
        if match.status == Match.Status.ACTIVE:
            _review_proposal(locked)
        elif match.is_over:
            _clear(locked)


def apply_due(locked: LockedMatch) -> None:
    match = locked.match
    if not (match.pause_due_at and match.pause_due_at <= locked.now):
        return
    if not match.paused_until:
        _review_proposal(locked)
    elif match.paused_until > locked.now:
        match.pause_due_at = match.paused_until
        notices.ending(locked, at=match.paused_until)
    else:
        locked.note(JournalEntry.Kind.PAUSE_RAN_OUT)
        end(locked)
        notices.resumed(locked)


def begin(locked: LockedMatch) -> None:
    """Pause the match with no set end, as staff do."""
    locked.match.status, locked.match.due_at = Match.Status.PAUSED, None
    _clear(locked)
    stop_or_start_clocks(locked)


def end(locked: LockedMatch) -> None:
    match, until = locked.match, locked.match.paused_until
    match.status, match.paused_by_staff = Match.Status.ACTIVE, False
    locked.unsaved.asks_again = True
    _clear(locked)
    TO_PAUSE.drop_all(match)
    for seat in match.roster:
        # No player brings a pause about alone, so its end always allows for quiet hours.
        seat.lent_for_quiet_hours = seat.lent_for_quiet_hours and timedelta()
        seat_clock.allow_for_quiet_hours(locked, seat)
    coming_back.allow_time(
        locked, agreed_for=locked.now - (until - LONGEST_PAUSE) if until else None
    )
    stop_or_start_clocks(locked)
    recording.record_automatic(locked)


def stop_or_start_clocks(locked: LockedMatch) -> None:
    """Make each clock suit a pause or a vacation that has begun or ended."""
    lost_time.give_back(locked)
    for seat in locked.match.roster:
        seat_clock.stop_or_start(locked, seat)


def _review_proposal(locked: LockedMatch) -> None:
    TO_PAUSE.drop_lapsed(locked)
    match = locked.match
    if not (lapses_at := TO_PAUSE.lapses_at(match)):
        _clear(locked)
    elif TO_PAUSE.missing(match):
        match.pause_due_at = lapses_at
    else:
        locked.note(JournalEntry.Kind.PAUSED)
        begin(locked)
        match.paused_until = until = locked.now + LONGEST_PAUSE
        match.pause_due_at = until - WARNING
        notices.paused(locked, until=until)


def _clear(locked: LockedMatch) -> None:
    locked.match.paused_until = locked.match.pause_due_at = None
    notices.withdraw(locked.match.roster)
