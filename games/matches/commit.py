"""The one function that saves a change to a match, and then runs the reactions to it."""

from collections.abc import Callable
from functools import cache

import store
from accounts.hints import posting as hints
from accounts.notifications import outbox
from games.matches.change import LockedMatch, MatchChange, Unsaved
from games.models import Checkpoint, Invitation, JournalEntry, Match, Move, Seat
from turnpost import subjects

store.check(Match, Seat, Move, Checkpoint, JournalEntry)


_COLUMNS = {
    model: tuple(field.attname for field in model._meta.concrete_fields if not field.primary_key)
    for model in (Match, Seat)
}
_TURN = ("since", "deadline", "remind_at", "counted_from", "lent_for_quiet_hours", "bank_from")
"""All that most moves change in a seat. Other changes write it whole: two statements to prepare."""
_DUE = {"due_at", "pause_due_at", "call_off_due_at", "retry_at", "remind_at"}
_SCHEDULE = _DUE | {"clock_failures", "reminded"}
_CLOCKWORK = {"counted_from", "stopped_deadline", "lent_for_quiet_hours"}
_CLOCKWORK |= {"back_by", "given_to_return"}
_PRIVATE = {"orders", "plan", "phrases_heard", "is_muted"}
_UNSEEN = _SCHEDULE | _CLOCKWORK | _PRIVATE | {"merge_tried_at"}
"""The columns that change no ETag. A change to any other changes every viewer's."""


@cache
def reactions() -> list[Callable[[MatchChange], object]]:
    return [react for subject in subjects.installed() for react in subject.reactions]


def commit(locked: LockedMatch) -> None:
    """Save whatever differs from what was read, and run the reactions. No caller names a column."""
    with hints.merged():
        if locked.by:
            outbox.mark_read(locked.by, match_id=locked.match.id, device_id=locked.device_id)
        while change := _save(locked):
            for react in reactions():
                react(change)


def _save(locked: LockedMatch) -> MatchChange | None:
    match, unsaved = locked.match, locked.unsaved
    by_seat = [(seat, _changed(locked, seat)) for seat in match.roster]
    changed = set(_changed(locked, match)).union(*(names for _, names in by_seat))
    is_new, is_reseated = match._state.adding, match.roster != locked.saved_roster
    if not (changed or is_reseated or unsaved != Unsaved()):
        return None

    if "status" in changed or unsaved.asks_again:
        _start_or_end(locked)
    has_invitations = unsaved.invitations or unsaved.ended_invitations
    if changed - _UNSEEN or is_reseated or has_invitations or unsaved.looks_different:
        match.revision, match.updated_at = match.revision + 1, locked.now

    store.insert(unsaved.moves)
    store.insert(unsaved.checkpoints)
    if is_new:
        match.save(force_insert=True)
    elif columns := _changed(locked, match):
        store.update(match, columns)
    if is_reseated:
        # Renumbering in place would trip a unique constraint.
        match.seats.all().delete()
        Seat.objects.bulk_create(match.roster)
    else:
        for seat, names in by_seat:
            if names:
                store.update(seat, _TURN if set(names).issubset(_TURN) else _COLUMNS[Seat])
    if has_invitations:
        _save_invitations(locked)
    store.insert(unsaved.journal)

    change = _describe(locked)
    locked.mark_saved()
    return change


def _changed(locked: LockedMatch, row: Match | Seat) -> tuple[str, ...]:
    before, after = locked.saved(row), vars(row)
    if before == after:  # Far quicker, and true of most rows.
        return ()
    return tuple([name for name in _COLUMNS[type(row)] if before.get(name) != after[name]])


def _start_or_end(locked: LockedMatch) -> None:
    """Record that a match has started or ended, whether by a move, a closed lobby or a repair."""
    match = locked.match
    if match.version:
        match.started_at = match.started_at or locked.now
    match.ended_at = (match.ended_at or locked.now) if match.is_over else None
    if match.is_over:
        match.due_at, match.clock_failures, match.retry_at = None, 0, None


def _save_invitations(locked: LockedMatch) -> None:
    match, unsaved = locked.match, locked.unsaved
    Invitation.objects.bulk_create(
        unsaved.invitations,
        update_conflicts=True,
        unique_fields=["match", "user"],
        update_fields=["status", "sender", "created_at"],
    )
    for user_id, status in unsaved.ended_invitations.items():
        when = {"declined_at": locked.now} if status == Invitation.Status.DECLINED else {}
        match.invitations.filter(user=user_id).update(status=status, **when)


def _describe(locked: LockedMatch) -> MatchChange:
    match, unsaved, before = locked.match, locked.unsaved, locked.saved(locked.match)
    change = MatchChange(
        locked,
        unsaved.moves,
        started=bool(unsaved.moves) and unsaved.moves[0].number == 1,
        ended=bool(match.ended_at and not before["ended_at"]),
        is_visible=match.revision != before["revision"],
        people={s.user_id for s in (*locked.saved_roster, *match.roster) if not s.user.is_bot}
        | {*(user.id for user in match.invited), *unsaved.ended_invitations},
    )
    for seat in match.roster:
        was = locked.saved(seat)
        since, deadline = was.get("since"), was.get("deadline")
        is_asked_again = unsaved.asks_again and seat.deadline
        if seat.since is not None and (seat.since != since or is_asked_again):
            change.asked.append(seat)
        if since is not None and (seat.since != since or (deadline and not seat.deadline)):
            change.closed.append((seat, since))
        elif deadline and seat.deadline != deadline:
            change.extended.append(seat)
        if is_asked_again and seat.since is not None:
            change.closed.append((seat, seat.since))
        if was.get("timeouts") and not seat.timeouts:
            change.returned.append(seat)
    return change
