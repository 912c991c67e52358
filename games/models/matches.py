import uuid
from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.functional import cached_property

from accounts.models import User
from games.engine import codec
from games.engine.chance import Chance
from games.engine.contract import Game
from games.engine.snapshot import Snapshot
from games.models.lobby import Invitation
from games.rules import all_games

PUBLIC_LOBBY = Q(status="open", visibility="public")


class Match(models.Model):
    """One playing of a game. Its row is the lock for its seats and its log."""

    class Status(models.TextChoices):
        OPEN = "open"
        ACTIVE = "active"
        PAUSED = "paused"
        FINISHED = "finished"
        ABORTED = "aborted"

    class Visibility(models.TextChoices):
        PRIVATE = "private"
        PUBLIC = "public"

    class Seating(models.TextChoices):
        RANDOM = "random"
        JOINED = "joined"

    class OnTimeout(models.TextChoices):
        SKIP = "skip"
        FORFEIT = "forfeit"
        BOT = "bot"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    game = models.CharField(max_length=64)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField()
    seat_count = models.PositiveSmallIntegerField()
    seating = models.CharField(max_length=16, choices=Seating)
    visibility = models.CharField(max_length=16, choices=Visibility)
    join_code = models.CharField(max_length=16, unique=True)
    host = models.ForeignKey(User, models.PROTECT, related_name="+")
    # No match is ever deleted or looked up by these, so they need no index.
    rematch = models.ForeignKey("self", models.PROTECT, "+", null=True, db_index=False)
    rematch_of = models.ForeignKey("self", models.PROTECT, "+", null=True, db_index=False)

    turn_seconds = models.PositiveIntegerField()
    on_timeout = models.CharField(max_length=16, choices=OnTimeout)
    max_timeouts = models.PositiveSmallIntegerField()
    allows_vacation = models.BooleanField()
    paused_by_staff = models.BooleanField(default=False)
    nudged_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(
        null=True, help_text="When a lobby expires, or automatic moves are left for the scheduler."
    )
    clock_failures = models.PositiveIntegerField(
        default=0, help_text="How many times in a row the scheduler has failed on this match."
    )
    put_off_until = models.DateTimeField(null=True, help_text="When it will try again.")

    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    version = models.PositiveIntegerField(default=0, help_text="The number of the last move.")
    revision = models.PositiveIntegerField(default=0, help_text="Counts every visible change.")
    seed = models.BinaryField(max_length=32)
    snapshot = models.JSONField(null=True, help_text="What the log folds to. Only a cache.")
    snapshot_format = models.PositiveSmallIntegerField(default=codec.FORMAT)

    created_at = models.DateTimeField(db_index=True)
    updated_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "matches"
        permissions = [
            ("extend_match", "Can extend a deadline"),
            ("remind_match", "Can send a reminder"),
            ("manage_match", "Can create, pause, skip, forfeit, abort and rebuild matches"),
            ("view_secrets", "Can see a live match's hands, decks and seed"),
        ]
        indexes = [
            models.Index(fields=["status", "created_at"], name="match_by_status"),
            models.Index(fields=["id"], condition=Q(clock_failures__gt=0), name="match_failing"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="match_due_at"),
            models.Index(fields=["created_at", "id"], condition=PUBLIC_LOBBY, name="lobby_by_age"),
            models.Index(
                fields=["game", "seat_count", "created_at", "id"],
                condition=PUBLIC_LOBBY,
                name="lobby_by_game",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.id}"

    @property
    def rules(self) -> Game[Any, Any]:
        return all_games()[self.game]

    @property
    def game_name(self) -> str:
        """Even if its game is no longer installed."""
        return self.rules.name if self.game in all_games() else self.game

    @property
    def chance(self) -> Chance:
        return Chance(bytes(self.seed))

    @property
    def turn_time(self) -> timedelta:
        return timedelta(seconds=self.turn_seconds)

    @property
    def is_under_way(self) -> bool:
        return self.status in (self.Status.ACTIVE, self.Status.PAUSED)

    @property
    def is_held_by_staff(self) -> bool:
        return self.paused_by_staff and self.status == self.Status.PAUSED

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.ABORTED)

    @cached_property
    def state(self) -> Snapshot[Any]:
        """The snapshot of a started match, decoded. It holds every secret."""
        return codec.load_snapshot(self.rules, self.snapshot, format=self.snapshot_format)

    @property
    def is_readable(self) -> bool:
        try:
            return bool(self.state)
        except (LookupError, ValueError):
            return False

    @cached_property
    def roster(self) -> list["Seat"]:
        """The seats with their users, indexed by number."""
        return list(self.seats.select_related("user").order_by("number"))

    @cached_property
    def invited(self) -> list[User]:
        """Those whom a seat is held for."""
        if self.status != self.Status.OPEN:
            return []
        pending = self.invitations.filter(Invitation.PENDING).select_related("user")
        return [invitation.user for invitation in pending.order_by("id")]

    @property
    def people(self) -> list[User]:
        """Those who are seated or invited, bots aside."""
        return [seat.user for seat in self.roster if not seat.user.is_bot] + self.invited

    @property
    def waited_on(self) -> list["Seat"]:
        return [seat for seat in self.roster if seat.since is not None]

    @property
    def free_seats(self) -> int:
        taken = len(self.roster) + len(self.invited)
        return self.seat_count - taken if self.status == self.Status.OPEN else 0

    def seat_of(self, user: User | None) -> "Seat | None":
        if user:
            for seat in self.roster:
                if seat.user_id == user.id:
                    return seat
        return None

    def is_for(self, user: User | None) -> bool:
        return self.seat_of(user) is not None or user in self.invited

    def is_visible_to(self, user: User) -> bool:
        return self.visibility == self.Visibility.PUBLIC or self.is_for(user)

    def vacation_of(self, seat: "Seat") -> datetime | None:
        """Until when the seat's player is away, if that counts in this match."""
        counts = self.allows_vacation and not self.is_over and seat.status == Seat.Status.PLAYING
        return seat.user.vacation_until if counts else None

    def forfeits_on_timeout(self, seat: "Seat") -> bool:
        """Whether the seat's next timeout would put it out of the match."""
        return self.on_timeout == self.OnTimeout.FORFEIT or seat.timeouts + 1 >= self.max_timeouts


class Seat(models.Model):
    """A player's place in a match. Before the start, seats are numbered in order of joining."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        RESIGNED = "resigned"
        FORFEITED = "forfeited"

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.PROTECT, related_name="seats", db_index=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.PLAYING)
    rank = models.PositiveSmallIntegerField(null=True)
    timeouts = models.PositiveSmallIntegerField(default=0, help_text="Timeouts in a row.")
    orders = models.JSONField(default=dict, help_text="Standing orders, which are private.")
    wants_pause = models.BooleanField(default=False)
    last_gift_key = models.CharField(max_length=255, blank=True)

    since = models.PositiveIntegerField(
        null=True, help_text="While the seat is waited on: the move that put its question."
    )
    deadline = models.DateTimeField(null=True)
    time_left = models.DurationField(null=True, help_text="While the clock is stopped.")
    counted_from = models.DateTimeField(
        null=True, help_text="While it runs: outages before this are already allowed for."
    )
    remind_at = models.DateTimeField(null=True)
    reminded = models.PositiveSmallIntegerField(
        default=0, help_text="The last reminder, as a percentage of the turn."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="seat_taken_once"),
            models.UniqueConstraint(fields=["user", "match"], name="user_seated_once"),
        ]
        indexes = [
            models.Index(
                fields=["deadline"], condition=Q(deadline__isnull=False), name="seat_deadline"
            ),
            models.Index(
                fields=["remind_at"], condition=Q(remind_at__isnull=False), name="seat_remind_at"
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number}"


class Move(models.Model):
    """One entry of a match's log. Database triggers refuse to change or delete it."""

    class By(models.TextChoices):
        PLAYER = "player"
        CLOCK = "clock"
        ORDERS = "orders"
        BOT = "bot"
        STAFF = "staff"
        SYSTEM = "system"

    pk = models.CompositePrimaryKey("match", "number")
    match = models.ForeignKey(Match, models.PROTECT, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField(null=True)
    by = models.CharField(max_length=16, choices=By)
    action = models.JSONField()
    events = models.JSONField()
    format = models.PositiveSmallIntegerField(default=codec.FORMAT)
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["at"], name="move_at")]

    def __str__(self) -> str:
        return f"Move {self.number}"


class IdempotencyKey(models.Model):
    """Which match a user's `Idempotency-Key` made, and from which request."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=255)
    request_hash = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="key_used_once")]

    def __str__(self) -> str:
        return self.key
