"""Quick match: a seat in the oldest public lobby on the terms asked for, or else a new lobby."""

from contextlib import suppress
from typing import Annotated, Any

from django.db import transaction
from msgspec import Meta, Struct

from accounts.models import User
from games.engine import codec
from games.lobby import joining, merging, offers, pairing, seating, terms
from games.lobby.creation import SeatCount, Slug
from games.lobby.match_settings import ClockSettings, MatchSettings
from games.lobby.starting import Lobby, new_match, start
from games.matches.idempotency import Attempt
from games.matches.loading import with_rosters
from games.matches.locking import lock
from games.matches.problems import MatchNotOpen
from games.matches.reading import schemas
from games.models import Match
from webapi.problems import Forbidden, Invalid

PresetSlug = Annotated[
    str,
    Meta(max_length=100, description="Gives the options that are left out.", examples=["standard"]),
]


class QuickMatch(Struct, omit_defaults=True):
    """You are seated only on these terms. Whatever is left out has its usual value."""

    game: Slug
    seat_count: SeatCount
    clock: ClockSettings | None = None
    rated: bool = False
    options: schemas.Options = {}
    preset: PresetSlug | None = None


@transaction.atomic
def find(*, user: User, form: QuickMatch, key: str) -> Match:
    settings = _settings(form)
    wanted = new_match([user], settings, Match.Source.QUICK, after=None)
    pairing.lock_queue(wanted.game)

    attempt = Attempt(user, "quick", key, form)
    if earlier := attempt.earlier_match():
        return joining.moved_to(earlier, user)
    if not (match := _move_or_stay(user, wanted) or _join(user, wanted)):
        match, _ = start([user], settings, source=Match.Source.QUICK, lobby=Lobby())
    User.objects.lock_active(user.id)
    attempt.earlier_match()  # A twin for another game may have used the key meanwhile.
    attempt.remember(match)
    return match


def _settings(form: QuickMatch) -> MatchSettings:
    clock = form.clock or ClockSettings()
    settings = MatchSettings(
        form.game, form.seat_count, form.options, clock, visibility="public", rated=form.rated
    )
    if form.preset is not None:
        presets = {each.slug: each for each in settings.checked_game().presets}
        if not (preset := presets.get(form.preset.strip().lower())):
            expected = f"Expected one of: {', '.join(presets)}." if presets else "It has none."
            raise Invalid.field("preset", "invalid_choice", expected)
        options: dict[str, Any] = codec.dump(preset.options)
        settings.options = options | form.options
    return settings


def _move_or_stay(user: User, wanted: Match) -> Match | None:
    """Keep a waiting user where they are, or merge their lobby. If it is held up, they leave."""
    if not (waiting := _waiting_in(user, wanted)):
        return None
    with lock(waiting.id, by=user) as locked:
        own = locked.match
        if own.is_over or not own.seat_of(user):
            return None
        if own.version:
            return own
        if _is_held_up(user, own):
            seating.unseat(locked, user)
            return None
        return merging.merge(locked, by=user) or own


def _is_held_up(user: User, match: Match) -> bool:
    """Say whether nobody can come to fill it. A host with company can remove the absent instead."""
    if user.id != match.host_id:
        return not offers.is_on_offer(match, to=user)
    absent = offers.count_absent(match, viewer=user)
    return not match.invited and 0 < absent == len(match.people) - 1


def _waiting_in(user: User, wanted: Match) -> Match | None:
    own = terms.lobbies_like(wanted).filter(id__in=user.seats.values("match"))
    waiting = (match for match in with_rosters(own) if match.free_seats)
    return min(waiting, key=lambda match: match.created_at, default=None)


def _join(user: User, wanted: Match) -> Match | None:
    for lobby in pairing.candidates(wanted, [user]):
        # A lobby may have changed since. Rolling back lets go of its lock, which keeps the order.
        with suppress(Forbidden, MatchNotOpen), lock(lobby.id, by=user) as locked:
            joining.take_seat(locked, user, as_stranger=True)
            return locked.match
    return None
