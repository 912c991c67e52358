"""The one way to start a match, whoever asks for it."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from itertools import combinations
from secrets import token_bytes
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.contacts import rule
from accounts.models import User
from accounts.uniqueness import retry_on_clash
from games.engine import codec
from games.engine.chance import SEED_BYTES
from games.lobby import invitations, join_codes, limits, offers, rated, seating, vacations
from games.lobby.match_settings import MatchSettings
from games.matches import loading
from games.matches.change import LockedMatch
from games.matches.idempotency import Attempt
from games.matches.locking import lock_new
from games.models import League, Match
from webapi.problems import Forbidden, Invalid, QuotaExceeded

LOBBY_LIFE = timedelta(days=14)


class Lobby(NamedTuple):
    """Makes the first player the host, who invites people and may leave seats free."""

    invited: Sequence[User] = ()
    guardian: User | None = None
    """Whoever opens it for their child. A refusal is worded for them."""
    chose_table: bool = True
    rematch_of: Match | None = None


# A twin of this call may use the key first, or another match may take the join code.
@retry_on_clash()
@transaction.atomic
def start(
    players: Sequence[User],
    settings: MatchSettings,
    *,
    source: Match.Source,
    key: str | Attempt = "",
    lobby: Lobby | None = None,
    league: League | None = None,
    before_saving: Callable[[LockedMatch], None] | None = None,
) -> tuple[Match, bool]:
    """Seat the players in a new match, and deal if it is full. Return it, and whether it is new.

        start([ada, ben], MatchSettings(slug, 2), source=source, key="round-1/table-4")

    With no `lobby` nobody hosts: the players and bots fill every seat, and each player must be free
    to meet all the others. That refusal can reveal a block, so show it to no player. A `league`
    tells its players itself, and has checked their limit of live matches.

    The same source, key and arguments give the same match again. A route passes an `Attempt`, whose
    key is its caller's own. A refusal stores nothing, and leaves the caller's transaction usable.
    """
    invited, guardian, chose_table, rematch_of = lobby or Lobby(chose_table=False)
    # Before the key is read, so that a twin waits here and then finds this call's match.
    fresh = User.objects.lock_all([user.id for user in (*players, *invited)])
    if isinstance(key, str):
        arguments = [user.id for user in players], [user.id for user in invited], settings
        key = Attempt(None, source, key, arguments)
    if earlier := key.earlier_match():
        return earlier, False

    match = new_match(players, settings, source, after=rematch_of)
    match.league = league
    if not lobby:
        _require_full_table(players, fresh, settings)
        for user in fresh:
            _require_free(user, match)
    with lock_new(match) as locked:
        locked.is_announced = league is None
        for user in players:
            seating.seat_person(
                locked, user, chose_table=chose_table, asker=guardian, is_placed=not lobby
            )
        invitations.send(locked, invited, sender=players[0], asker=guardian)
        if rematch_of:
            seating.seat_bots_again(locked, rematch_of)
        else:
            seating.seat_bots(locked, settings.bots, level=settings.bot_level)
        if match.is_public and not (match.version or rematch_of):
            hosted = offers.public_lobbies().filter(host=match.host)
            limits.PUBLIC_LOBBIES.require_room(held=hosted.count())
        if not lobby:
            locked.present = None  # No player sees the deal in an answer, so each is told.
        if before_saving:
            before_saving(locked)
    key.remember(match)
    return match, True


def _require_full_table(
    players: Sequence[User], fresh: list[User], settings: MatchSettings
) -> None:
    """Refuse a table that cannot be dealt at once. `fresh` has the players as they are now."""
    if len(players) + settings.bots != settings.seat_count:
        raise Invalid.field("players", "invalid", "With no host, players and bots fill every seat.")
    active = {user.id for user in fresh if user.is_active}
    if closed := [user.id for user in players if user.id not in active]:
        raise Forbidden("One of these accounts is closed.", reason="account_closed", players=closed)
    for user, other in combinations(sorted(fresh, key=players.index), 2):
        if not rule.may_reach(user, other, rule.Way.MEET):
            raise Forbidden(
                f"{user} and {other} may not meet. One has blocked the other or their family, or "
                "one is a child, who plays only with family, friends and clubmates.",
                reason="may_not_meet",
                players=[user.id, other.id],
            )


def _require_free(user: User, match: Match) -> None:
    """Refuse a player whom somebody else places, in words for that caller."""
    if vacations.is_kept_out(match, user):
        text = f"{user} is on vacation, and so plays no public or rated match."
        raise Forbidden(text, reason="on_vacation", players=[user.id])
    quota = limits.LIVE_MATCHES
    if not (match.league_id or quota.has_room(held=loading.live_seats(viewer=user).count())):
        text = f"{user} has {quota.most} matches open or under way, which is the most."
        raise QuotaExceeded(text, players=[user.id])


def new_match(
    players: Sequence[User], settings: MatchSettings, source: str, *, after: Match | None
) -> Match:
    """Check the settings, and build a match that has no seat taken and is not stored yet."""
    game = after.rules if after else settings.checked_game()  # A rematch keeps even a short clock.
    if not 0 < len(set(players)) == len(players) <= settings.seat_count - settings.bots:
        raise Invalid.field(
            "players", "invalid", "Expected different players, and a seat for each."
        )
    now, options = timezone.now(), settings.checked_options(game)
    match = Match(
        source=source,
        game=game.slug,
        rules_version=game.rules_version,
        options=codec.dump(game.options_type() if settings.rated else options),
        rated=settings.rated,
        seat_count=settings.seat_count,
        seating=settings.seating,
        visibility=settings.visibility,
        join_code=join_codes.unused(),
        host=players[0],  # The API always names one. After the deal, a host has no powers.
        rematch_of=after,
        earlier_players=[str(user.id) for user in after.people] if after else None,
        **settings.clock.columns(),
        due_at=now + LOBBY_LIFE,
        seed=settings.chosen_seed or token_bytes(SEED_BYTES),
        seed_is_chosen=bool(settings.chosen_seed),
        created_at=now,
        updated_at=now,
    )
    if settings.rated:
        rated.require_standard(match, game, options)
    return match
