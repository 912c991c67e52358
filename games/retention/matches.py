"""Deletes matches and lobbies that are long over, each whole and in one transaction."""

from datetime import datetime
from functools import partial
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.hints import posting as hints
from accounts.models import Report, User
from accounts.notifications import outbox
from games.leagues import standings
from games.matches.loading import with_rosters
from games.models import JournalEntry, League, Match, Seat
from games.models.leagues import LIVE_LEAGUE
from games.models.matches import AWAITS_RATING, LINKS
from games.ratings import opening
from games.retention import pacing, records

MATCHES_A_SWEEP = 100


def delete_some() -> None:
    if (delete_after := settings.TURNPOST_DELETE_MATCHES_AFTER) is None:
        return
    cutoff = (now := timezone.now()) - delete_after
    oldest = due(cutoff).exclude(retry_at__gt=now).order_by("ended_at")
    batch = list(oldest.only("game", "rating_number", "void_number")[:MATCHES_A_SWEEP])
    for game in {match.game for match in batch}:
        of_game = [match for match in batch if match.game == game]
        with pacing.put_off_if_it_fails(Match, [match.id for match in of_game]):
            opening.take_in(game, of_game)
    pacing.work_on(Match, [match.id for match in batch], partial(delete, cutoff=cutoff))


def ended_by(cutoff: datetime) -> QuerySet[Match]:
    return Match.objects.filter(ended_at__lte=cutoff)


def due(cutoff: datetime) -> QuerySet[Match]:
    """Find the matches that had ended by then, and that nothing still needs."""
    reports, id = Report.objects.filter(closed_at=None), OuterRef("id")
    needed_by = [
        reports.filter(match=id),
        Seat.objects.filter(match=id, user__in=reports.values("user")),
        League.objects.filter(LIVE_LEAGUE | Q(is_due=True), id=OuterRef("league")),
        # The balances move past its void, and no rebuild can correct what came before that.
        JournalEntry.objects.filter(match=id, kind=JournalEntry.Kind.RATING_VOIDED, at__gt=cutoff),
        # A rematch takes its order of seats from the earlier match, at its deal.
        Match.objects.filter(rematch_of=id, status=Match.Status.OPEN),
    ]
    return ended_by(cutoff).exclude(AWAITS_RATING).filter(*(~Exists(each) for each in needed_by))


@transaction.atomic
def delete(match_id: UUID, *, cutoff: datetime) -> None:
    """Delete a match if it is due. One that is busy is left for the next sweep."""
    if not (linked := _lock_with_linked(match_id)):
        return
    [match] = with_rosters(Match.objects.filter(id=match_id).defer("snapshot"))
    people = User.objects.lock_all([user.id for user in match.people])
    # Asked under the users' locks, which a new report takes too.
    if not (due(cutoff).filter(id=match_id).exists() and opening.includes(match)):
        return

    records.keep(match, [user for user in people if not user.erased_at])
    opening.note_deletion(match)
    standings.keep_result(match)
    if match.version:
        # Its start counted as a use, and its seats were the only record of that.
        idle = User.objects.filter(id__in=[u.id for u in people], used_at__lt=match.started_at)
        idle.filter(erased_at=None).update(used_at=match.started_at)
        # A guest who has played does not expire, and their seat was the only sign of it.
        User.objects.filter(id__in=[u.id for u in people if u.expires_at]).update(expires_at=None)

    invited = match.invitations.values_list("user", flat=True)
    outbox.forget_match(
        User.objects.with_families([*(user.id for user in people), *invited]), match_id=match_id
    )
    shown_it = Seat.objects.filter(match__in=linked, user__is_active=True, user__is_bot=False)
    hints.post(set(shown_it.values_list("user", flat=True)), resync=True)
    Match.objects.filter(id__in=linked - {match_id}).update(revision=F("revision") + 1)
    match.delete()  # The database deletes its moves.


def _lock_with_linked(match_id: UUID) -> set[UUID]:
    """Lock a match and those that link to it, and give their ids, or none if any is busy.

    A rematch locks the earlier match first, so waiting for either could deadlock.
    """
    if not Match.objects.filter(id=match_id).select_for_update(skip_locked=True).values("id"):
        return set()
    links = Q(*((name, match_id) for name in LINKS), _connector=Q.OR)
    linking = Match.objects.filter(links).values_list("id", flat=True)
    locked = set(linking.select_for_update(no_key=True, skip_locked=True))
    return {match_id, *locked} if locked >= set(linking) else set()
