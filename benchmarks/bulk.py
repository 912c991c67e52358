"""Loads live matches in bulk, as copies of a few that were really dealt."""

import hashlib
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import connection, transaction
from django.db.models import F, Model, QuerySet
from django.utils import timezone

from accounts.models import Device, User
from accounts.notifications.models import Notice
from benchmarks import scripts
from games.lobby import creation
from games.models import Match, Move, Rating, RatingOrder, RatingSpread, Seat
from games.ratings import leaderboards

MATCHES_A_PAIR = 10
"""How many matches two players share, so that a player has as many rows at any size."""
LOBBY_EVERY = 50
CHUNK = 50_000


def match_id(number: int) -> UUID:
    return UUID(hashlib.md5(f"match{number}".encode()).hexdigest())


def token(number: int, seat: int) -> str:
    """Return the token of the player in this seat of this match."""
    return f"token{number // MATCHES_A_PAIR * 2 + seat}"


class Templates:
    """The real rows that are copied. Match `n` copies `dealt[n % 2]`, and every fiftieth also
    has a copy of a public lobby beside it.

    There are as many people as matches, and each has a rating.
    """

    def __init__(self) -> None:
        players = [scripts.new_player() for _ in range(2)]
        self._user = players[0].user
        self.dealt = [scripts.new_match(g, players) for g in (scripts.MANIACS, scripts.MONKEYS)]
        self.first_moves = [scripts.script(match, players, 1)[0].body for match in self.dealt]
        lobby = creation.NewMatch(scripts.MANIACS, 2, visibility="public")
        self._lobby, _ = creation.create(host=self._user, form=lobby)
        # Its copies all share their terms, so an idle sweep would spend its time merging them.
        Match.objects.update(merge_tried_at=timezone.now() + timedelta(days=1))
        self._rating = Rating.objects.create(user=self._user, game=scripts.MANIACS)
        RatingOrder.objects.create(game=scripts.MANIACS)

    def load(self, start: int, stop: int) -> None:
        for first in range(start, stop, CHUNK):
            last = min(first + CHUNK, stop)
            with transaction.atomic(), connection.cursor() as cursor:
                # The copies refer to each other correctly, and checking that doubles the time.
                cursor.execute("SET LOCAL session_replication_role = replica")
                add_people(self._user, range(first, last))
                _ratings(self._rating, range(first, last))
                for offset, match in enumerate(self.dealt):
                    _matches(match, "match", range(first + offset, last, 2))
                _matches(self._lobby, "lobby", range(first, last, LOBBY_EVERY))
            print(f"  {last:,} of {stop:,} matches", flush=True)
        RatingSpread.objects.all().delete()
        leaderboards.refresh_spreads()
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")


def add_people(template: User, numbers: range) -> None:
    """Add copies of a user. Person `n` has the token `token<n>`."""
    name, address = "'player' || n", "'player' || n || '@example.com'"
    user = "md5('user' || n)::uuid"
    columns = {"id": user, "username": name, "username_key": name}
    columns |= {"username_skeleton": name, "generated_skeleton": "'generated' || n"}
    columns |= {"verified_email": address, "verified_email_key": address}
    columns |= {"is_guest": "n % 5 = 0"}
    _copy(User, f"id = '{template.id}'", numbers, **columns)
    hashed = "encode(sha256(('token' || n)::bytea), 'hex')"
    own = {"id": "gen_random_uuid()", "user_id": user, "token_hash": hashed}
    _copy(Device, f"user_id = '{template.id}'", numbers, **own)


def add_devices(user: User, count: int) -> None:
    """Add devices for someone who has one. Signing in would not allow so many."""
    own = {"id": "gen_random_uuid()", "token_hash": f"md5('{user.id}' || n)"}
    _copy(Device, f"user_id = '{user.id}'", range(count), **own)


def make_phones(devices: QuerySet[Device]) -> None:
    """Give each device an FCM address, which is the hash of its token."""
    fcm = {"push_channel": "fcm", "push_variant": "token", "push_address": F("token_hash")}
    devices.update(**fcm, push_registered_at=timezone.now())


def add_copies(template: Match, count: int) -> None:
    """Add matches like this one, between the same people."""
    match, numbers = f"md5('{template.id}' || n)::uuid", range(count)
    code = f"left({match}::text, 8)"
    _copy(Match, f"id = '{template.id}'", numbers, id=match, join_code=code)
    for model in (Seat, Move):
        _copy(model, f"match_id = '{template.id}'", numbers, match_id=match)


def _ratings(template: Rating, numbers: range) -> None:
    """Add ratings on a bell curve. About half are provisional or have not played lately."""
    columns = {
        "user_id": "md5('user' || n)::uuid",
        "value": "600 + 600 * (random() + random() + random())",
        "matches": "1 + 80 * random()",
        "played_at": "now() - random() * interval '135 days'",
    }
    _copy(Rating, f"id = {template.id}", numbers, **columns)


def _matches(template: Match, kind: str, numbers: range) -> None:
    def player(seat: str) -> str:
        return f"md5('user' || (n / {MATCHES_A_PAIR} * 2 + {seat}))::uuid"

    match, of_it = f"md5('{kind}' || n)::uuid", f"match_id = '{template.id}'"
    own = {"id": match, "join_code": f"'{kind[0]}' || n", "host_id": player("0")}
    spread = "t.created_at - n * interval '50 ms'"
    _copy(Match, f"id = '{template.id}'", numbers, **own, created_at=spread)
    _copy(Seat, of_it, numbers, match_id=match, user_id=player("t.number"))
    _copy(Move, of_it, numbers, match_id=match)
    key = f"replace(t.key, '{template.id}', {match}::text)"
    notice = {"user_id": player("0"), "match": match, "key": key, "routed": "TRUE"}
    _copy(Notice, f"match = '{template.id}' AND kind = 'your_turn'", numbers, **notice)


def _copy(model: type[Model], where: str, numbers: range, **changed: str) -> None:
    fields: Any = model._meta.concrete_fields
    columns = [field.column for field in fields if field is not model._meta.auto_field]
    values = ", ".join(changed.get(column, f't."{column}"') for column in columns)
    names, table = ", ".join(f'"{column}"' for column in columns), model._meta.db_table
    series = f"generate_series({numbers.start}, {numbers.stop - 1}, {numbers.step}) n"
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({names}) SELECT {values} "
            f"FROM {series}, (SELECT * FROM {table} WHERE {where}) t"
        )
