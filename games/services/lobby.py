"""Joining, leaving and starting. Each can be sent twice."""

import secrets
from uuid import UUID

import msgspec
from django.utils import timezone

from accounts.models import User
from games.engine import codec
from games.engine.server_actions import Start
from games.models import Match, Move, Seat
from games.selectors.loading import require_visible
from games.services import join_codes, play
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
        require_visible(match, viewer=user)
        if user.id != match.host_id:
            raise Forbidden(f"Only the host, {match.host.username}, can start the match.")
        if match.version == 0:
            _require_open(match)
            if len(match.roster) < match.rules.min_seats:
                needed = match.rules.min_seats
                raise TooFewPlayers(f"{match.rules.name} needs at least {needed} players.")
            _deal(match)
        return match


def leave(*, match_id: UUID, user: User) -> None:
    with locked(match_id) as match:
        require_visible(match, viewer=user)
        if not match.seat_of(user):
            return
        if match.version:
            raise MatchNotOpen("The match has started. To give it up, resign.")
        now = timezone.now()
        staying = [seat.user for seat in match.roster if seat.user != user]
        _reseat(match, staying)
        if not staying:
            match.status, match.ended_at = Match.Status.ABORTED, now
        elif match.host == user:
            match.host = staying[0]
        save_change(match, "status", "ended_at", "host", now=now)


def _take_seat(match: Match, user: User) -> None:
    if match.seat_of(user):
        return
    _require_open(match)
    match.roster.append(Seat.objects.create(match=match, number=len(match.roster), user=user))
    if len(match.roster) == match.seat_count:
        _deal(match)
    else:
        save_change(match, now=timezone.now())


def _require_open(match: Match) -> None:
    if match.status != Match.Status.OPEN:
        what = "has started without you" if match.version else "was called off"
        raise MatchNotOpen(f"The match {what}.")


def _deal(match: Match) -> None:
    if match.seating == Match.Seating.RANDOM:
        users = [seat.user for seat in match.roster]
        _reseat(match, secrets.SystemRandom().sample(users, len(users)))

    game = match.rules
    match.rules_version = game.rules_version
    match.seat_count = len(match.roster)
    options = msgspec.convert(match.options, game.options_type)
    if options.first_seat >= match.seat_count:
        options = msgspec.structs.replace(options, first_seat=0)
    match.options = codec.dump(game.settle(options, match.seat_count))
    match.save(update_fields=["rules_version", "seat_count", "options"])
    play.record(match, seat=None, action=Start(), by=Move.By.SYSTEM, now=timezone.now())


def _reseat(match: Match, users: list[User]) -> None:
    """Renumbering in place would trip the unique constraint, and these seats hold nothing yet."""
    match.seats.all().delete()
    match.roster = Seat.objects.bulk_create(
        Seat(match=match, number=number, user=user) for number, user in enumerate(users)
    )
