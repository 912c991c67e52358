"""Joining, leaving and starting. Each can be sent twice."""

from uuid import UUID

from django.utils import timezone

from accounts.models import User
from games.models import Match
from games.selectors.loading import require_visible
from games.services import join_codes, seating
from games.services.locking import locked, save_change
from games.services.refusals import MatchNotOpen, TooFewPlayers
from webapi.problems import Forbidden, NotFound


def join_by_code(*, code: str, user: User) -> Match:
    found = Match.objects.filter(join_code=join_codes.normalize(code))
    match_id = found.values_list("id", flat=True).first()
    if match_id is None:
        raise NotFound("No match has that join code.")
    with locked(match_id) as match:
        _take_seat(match, user)
        return match


def join(*, match_id: UUID, user: User) -> Match:
    with locked(match_id) as match:
        require_visible(match, viewer=user)
        _take_seat(match, user)
        return match


def start(*, match_id: UUID, user: User) -> Match:
    with locked(match_id) as match:
        _require_host(match, user)
        if match.version == 0:
            _require_open(match)
            if len(match.roster) < match.rules.min_seats:
                needed = match.rules.min_seats
                raise TooFewPlayers(f"{match.rules.name} needs at least {needed} players.")
            seating.deal(match, now=timezone.now())
        return match


def fill_with_bots(*, match_id: UUID, user: User) -> Match:
    with locked(match_id) as match:
        _require_host(match, user)
        if match.version == 0:
            _require_open(match)
            seating.seat_bots(match, match.seat_count - len(match.roster), now=timezone.now())
        return match


def leave(*, match_id: UUID, user: User) -> None:
    with locked(match_id) as match:
        require_visible(match, viewer=user)
        if not match.seat_of(user) or (match.is_over and not match.version):
            return
        if match.version:
            raise MatchNotOpen("The match has started. To give it up, resign.")
        staying = [seat for seat in match.roster if seat.user != user]
        people = [seat.user for seat in staying if not seat.user.is_bot]
        seating.reseat(match, staying if people else [])
        if people:
            match.host = people[0]
            save_change(match, "host", now=timezone.now())
        else:
            seating.close(match, now=timezone.now())


def _take_seat(match: Match, user: User) -> None:
    if not match.seat_of(user):
        _require_open(match)
        seating.seat_person(match, user, now=timezone.now())


def _require_host(match: Match, user: User) -> None:
    require_visible(match, viewer=user)
    if user.id != match.host_id:
        raise Forbidden(f"Only the host, {match.host.username}, can do that.")


def _require_open(match: Match) -> None:
    if match.status != Match.Status.OPEN:
        what = "has started without you" if match.version else "was called off"
        raise MatchNotOpen(f"The match {what}.")
