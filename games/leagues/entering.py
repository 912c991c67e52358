"""Entering a league, and leaving it."""

from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.families import children
from accounts.models import Membership, User
from games.leagues import access
from games.leagues.drawing import LARGEST_GROUP
from games.lobby.limits import LIVE_MATCHES
from games.matches import loading, recording
from games.matches.catch_up import Steps
from games.matches.locking import lock
from games.models import Entry, League, Move, Pairing
from games.players import leaving
from webapi.problems import Forbidden, QuotaExceeded

MOST_MATCHES = LARGEST_GROUP - 1


@transaction.atomic
def enter(league_id: UUID, *, by: User, child_id: UUID | None) -> bool:
    """Enter oneself or one's child, and say whether the entry is new."""
    access.visible(league_id, viewer=by)
    league = access.lock(league_id)
    User.objects.lock_with_families([by.id])
    user = _entrant(User.objects.lock_active(by.id), child_id)
    if league.entries.filter(user=user, left_at=None).exists():
        return False
    access.require_open(league)
    if not league.club.members().filter(user=user).exists():
        raise Forbidden(_("Only a member of the club can enter its league."))
    withdrawn_by_a_guardian = league.entries.filter(user=user)
    if user.is_child and user == by and withdrawn_by_a_guardian.exists():
        raise Forbidden(_("Your grown-up took you out of this league. Ask them to enter you."))
    withdrawn_by_a_guardian.delete()
    _require_room(user)
    league.entries.create(user=user, is_child=user.is_child, created_at=timezone.now())
    return True


@transaction.atomic
def withdraw(league_id: UUID, *, by: User, child_id: UUID | None) -> None:
    """Withdraw oneself or one's child. It can be sent twice."""
    access.visible(league_id, viewer=by)
    league = access.lock(league_id)
    if league.is_over:
        access.require_open(league)
    if entry := league.entries.filter(user=_entrant(by, child_id), left_at=None).first():
        take_out(league, entry, for_good=entry.user != by)


def review(user: User) -> Steps:
    """Withdraw a user from the leagues of the clubs that they are no longer in."""
    # A closed club's leagues are cancelled, so nobody forfeits.
    live = user.league_entries.filter(league__ended_at=None, league__club__closed_at=None)
    for league_id in list(lapsed(live).values_list("league", flat=True)):
        with transaction.atomic():
            league = access.lock(league_id)
            for entry in lapsed(live).filter(league=league):
                take_out(league, entry)
        yield


def lapsed(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Pick the entries that have yet to end, of people who have left the club or grown up."""
    own = Membership.objects.admitted().filter(user=OuterRef("user"), club=OuterRef("league__club"))
    return entries.filter(~Exists(own) | Q(is_child=True, user__guardian=None), left_at=None)


def concede(entry: Entry, pairings: Q) -> None:
    """Give the opponents in these pairings a walkover, where no move can say so."""
    Pairing.objects.filter(pairings, first=entry).update(walkover=1)
    Pairing.objects.filter(pairings, second=entry).update(walkover=0)


def take_out(league: League, entry: Entry, *, for_good: bool = False) -> None:
    """Take an entrant out of a locked league. Once it has groups, they forfeit what is left.

    Before that, the entry stays only `for_good`, to keep a child from undoing a guardian's choice.
    """
    if not (league.drawn_at or for_good):
        entry.delete()
        return
    entry.left_at = timezone.now()
    entry.save(update_fields=["left_at"])
    concede(entry, Pairing.WAITS)
    theirs = Pairing.objects.filter(Q(first=entry) | Q(second=entry))
    live = theirs.filter(match__isnull=False, match__ended_at=None).order_by("match")
    for match_id in live.values_list("match", flat=True):
        with lock(match_id) as locked:
            locked.present = locked.match.seat_of(entry.user)
            leaving.give_up_seat(locked, entry.user, by=Move.By.SYSTEM)
            if not locked.match.is_over:  # Its game is gone, or it is beyond repair.
                recording.abort_without_rules(locked, by=Move.By.SYSTEM)
                concede(entry, Q(match=match_id))


def _entrant(caller: User, child_id: UUID | None) -> User:
    if child_id is None or child_id == caller.id:
        return caller
    if caller.is_child:
        raise Forbidden(_("Only a guardian can do that for a child."))
    return children.find(child_id, guardian=caller)


def _require_room(user: User) -> None:
    """Check the limit of live matches now, so that no deal has to. Earlier entries count."""
    undrawn = Q(left_at=None, league__drawn_at=None, league__ended_at=None)
    to_come = user.league_entries.filter(undrawn).count()
    held = loading.live_seats(viewer=user).count() + MOST_MATCHES * to_come
    if held + min(MOST_MATCHES, LIVE_MATCHES.most) > LIVE_MATCHES.most:
        text = _("A league brings up to {count} matches, and a player can have {most} at once.")
        raise QuotaExceeded(text.format(count=MOST_MATCHES, most=LIVE_MATCHES.most))
