"""A match."""

import uuid
from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine import codec
from games.engine.chance import Chance
from games.engine.contract import Game
from games.engine.snapshot import Snapshot
from games.models.lobby import Invitation
from games.models.seats import Seat, people_by_match
from games.models.webhooks import Webhook
from games.rules import all_games
from webapi.problems import Problem

PUBLIC_LOBBY = Q(status="open", visibility="public")
NOT_HELD = Q(status__in=["active", "paused"], lacks_game=False)
LIVE_IN_A_LEAGUE = Q(league__isnull=False, ended_at=None)
AWAITS_RATING = Q(rated=True, status="finished", rating_number=None)
LINKS = ("rematch", "rematch_of", "successor")
"""The fields that lead from one match to another."""


class GameUnavailable(Problem, LookupError):
    """This game is not available on this server now."""

    status, code = 409, "game_unavailable"

    def __init__(self) -> None:
        super().__init__(_("This game is not available on this server now."))


class Match(models.Model):
    """One playing of a game. Its row is the lock for its seats and its log."""

    class Status(models.TextChoices):
        OPEN = "open"
        ACTIVE = "active"
        PAUSED = "paused"
        FINISHED = "finished"
        ABORTED = "aborted"

    class Source(models.TextChoices):
        PLAYER = "player", "A player"
        QUICK = "quick", "Quick match"
        REMATCH = "rematch", "A rematch"
        LEAGUE = "league", "A league"
        SERVER = "server", "The server API"
        STAFF = "staff", "Staff"
        DEMO = "demo", "The demo"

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
    source = models.CharField(max_length=16, choices=Source, default=Source.PLAYER)
    game = models.CharField(max_length=64)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField()
    unsettled_options = models.JSONField(
        null=True, help_text="Those that the game settled at the deal, as they were before it."
    )
    seat_count = models.PositiveSmallIntegerField()
    seating = models.CharField(max_length=16, choices=Seating)
    visibility = models.CharField(max_length=16, choices=Visibility)
    join_code = models.CharField(max_length=16, unique=True)
    host = models.ForeignKey(User, models.PROTECT, related_name="+")
    rematch = models.ForeignKey("self", models.SET_NULL, "+", null=True, db_index=False)
    rematch_of = models.ForeignKey("self", models.SET_NULL, "+", null=True, db_index=False)
    earlier_players = models.JSONField(null=True, help_text="The ids of those in `rematch_of`.")
    successor = models.ForeignKey("self", models.SET_NULL, "+", null=True, db_index=False)
    league = models.ForeignKey("games.League", models.PROTECT, "matches", null=True, db_index=False)
    merge_tried_at = models.DateTimeField(null=True, help_text="Null after a lobby's seats change.")

    rated = models.BooleanField(default=False)
    rating_number = models.BigIntegerField(null=True, help_text="Its place in `RatingOrder`.")
    void_number = models.BigIntegerField(null=True, help_text="The place where it was taken back.")

    turn_seconds = models.PositiveIntegerField()
    bank_seconds = models.PositiveIntegerField(default=0, help_text="Each seat's reserve.")
    on_timeout = models.CharField(max_length=16, choices=OnTimeout)
    max_timeouts = models.PositiveSmallIntegerField()
    allows_vacation = models.BooleanField()
    paused_by_staff = models.BooleanField(default=False)
    lacks_game = models.BooleanField(default=False, help_text="It is held until its game is back.")
    lost_log = models.BooleanField(default=False, help_text="It was aborted, being beyond repair.")
    paused_until = models.DateTimeField(null=True, help_text="When a players' pause ends.")
    pause_due_at = models.DateTimeField(
        null=True, help_text="When a consent lapses, or a pause's warning or end is due."
    )
    call_off_due_at = models.DateTimeField(null=True, help_text="When a consent to one lapses.")
    nudged_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(
        null=True, help_text="When a lobby expires, or automatic moves are left for the scheduler."
    )
    clock_failures = models.PositiveIntegerField(
        default=0, help_text="How many times in a row the server has failed on this match."
    )
    retry_at = models.DateTimeField(null=True, help_text="When it will try again.")

    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    version = models.PositiveIntegerField(default=0, help_text="The number of the last move.")
    revision = models.PositiveIntegerField(default=0, help_text="Counts every visible change.")
    seed = models.BinaryField(max_length=32)
    seed_is_chosen = models.BooleanField(default=False, help_text="Its maker knew every card.")
    snapshot = models.JSONField(null=True, help_text="What the log folds to. Only a cache.")
    snapshot_format = models.PositiveSmallIntegerField(default=codec.FORMAT)
    scores = models.JSONField(
        null=True, help_text="Kept from the snapshot, for lists. Null if its last move kept none."
    )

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
            models.Index(fields=["game"], condition=NOT_HELD, name="match_not_held"),
            models.Index(fields=["game"], condition=Q(lacks_game=True), name="match_lacks_game"),
            models.Index(fields=["ended_at"], condition=AWAITS_RATING, name="match_awaits_rating"),
            *(
                models.Index(fields=["game", name], condition=Q(**{f"{name}__gt": 0}), name=name)
                for name in ("rating_number", "void_number")
            ),
            *(
                models.Index(fields=[name], condition=Q(**{f"{name}__isnull": False}), name=name)
                for name in ("ended_at", *LINKS)
            ),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="match_due_at"),
            models.Index(
                fields=["pause_due_at"], condition=Q(pause_due_at__isnull=False), name="pause_due"
            ),
            models.Index(
                fields=["call_off_due_at"],
                condition=Q(call_off_due_at__isnull=False),
                name="call_off_due",
            ),
            models.Index(fields=["created_at", "id"], condition=PUBLIC_LOBBY, name="lobby_by_age"),
            models.Index(
                fields=["game", "seat_count", "created_at", "id"],
                condition=PUBLIC_LOBBY,
                name="lobby_by_game",
            ),
            models.Index(fields=["host"], condition=PUBLIC_LOBBY, name="lobby_by_host"),
            models.Index(fields=["league"], condition=LIVE_IN_A_LEAGUE, name="live_by_league"),
            models.Index(
                fields=["league", "created_at", "id"],
                condition=Q(league__isnull=False),
                name="match_by_league",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game_name} {self.id.hex[:8]}"

    @property
    def rules(self) -> Game[Any, Any]:
        if game := all_games().get(self.game):
            return game
        raise GameUnavailable

    @property
    def has_rules(self) -> bool:
        return self.game in all_games()

    @property
    def game_name(self) -> str:
        """The game's name, or its slug if it is no longer installed."""
        return self.rules.name if self.has_rules else self.game

    @property
    def chance(self) -> Chance:
        return Chance(bytes(self.seed))

    @property
    def turn_time(self) -> timedelta:
        return timedelta(seconds=self.turn_seconds)

    @property
    def is_public(self) -> bool:
        return self.visibility == self.Visibility.PUBLIC

    @property
    def is_under_way(self) -> bool:
        return self.status in (self.Status.ACTIVE, self.Status.PAUSED)

    @property
    def is_held_by_staff(self) -> bool:
        return self.paused_by_staff and self.status == self.Status.PAUSED

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.ABORTED)

    @property
    def awaits_rating(self) -> bool:
        return self.rated and self.status == self.Status.FINISHED and self.rating_number is None

    @property
    def rating_status(self) -> str | None:
        if not (self.rated and self.is_over):
            return None
        if self.void_number:
            return "voided"
        if self.awaits_rating:
            return "pending"
        return "counted" if any(s.mu_after is not None for s in self.roster) else "not_counted"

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

    @property
    def can_be_shown(self) -> bool:
        """Whether its table and log can be shown. Unrepaired damage counts, so it is noticed."""
        return self.has_rules and not self.lost_log

    @cached_property
    def roster(self) -> list[Seat]:
        """The seats with their users, indexed by number."""
        return list(self.seats.select_related("user").order_by("number"))

    @cached_property
    def invited(self) -> list[User]:
        """The people whom a seat is held for."""
        if self.status != self.Status.OPEN:
            return []
        pending = self.invitations.filter(Invitation.PENDING).select_related("user")
        return [invitation.user for invitation in pending.order_by("id")]

    @cached_property
    def has_webhooks(self) -> bool:
        """Whether any webhook is on. The lock reads it too, so a move takes no statement for it."""
        return Webhook.objects.filter(is_active=True).exists()

    @cached_property
    def rematch_people(self) -> set[uuid.UUID]:
        return people_by_match([self.rematch_id])[self.rematch_id] if self.rematch_id else set()

    @property
    def people(self) -> list[User]:
        """The people who are seated or invited, bots aside."""
        return [seat.user for seat in self.roster if not seat.user.is_bot] + self.invited

    @property
    def playing_people(self) -> list[Seat]:
        return [s for s in self.roster if s.status == Seat.Status.PLAYING and not s.user.is_bot]

    @property
    def everybody_moved(self) -> bool:
        """Whether each person has made a move of their own. Until then it cannot be rated."""
        return all(seat.has_moved or seat.user.is_bot for seat in self.roster)

    @property
    def waited_on(self) -> list[Seat]:
        return [seat for seat in self.roster if seat.since is not None]

    @property
    def free_seats(self) -> int:
        taken = len(self.roster) + len(self.invited)
        return self.seat_count - taken if self.status == self.Status.OPEN else 0

    def seat_of(self, user: User | None) -> Seat | None:
        if user:
            for seat in self.roster:
                if seat.user_id.int == user.id.int:  # A UUID's own `==` is slow.
                    return seat
        return None

    def is_for(self, user: User | None) -> bool:
        return self.seat_of(user) is not None or user in self.invited

    def is_visible_to(self, user: User) -> bool:
        return self.is_public or self.is_for(user) or self.child_of(user) is not None

    def child_of(self, user: User | None) -> User | None:
        """Return a child of the user's who is seated or invited. Their guardians may watch."""
        if user and user.is_guardian:
            return next((each for each in self.people if user.looks_after(each)), None)
        return None

    def rematch_for(self, user: User | None) -> uuid.UUID | None:
        """Return the rematch's id to a player who is in both. Others may be unable to open it."""
        if not self.rematch_id:
            return None
        is_in_both = user and self.seat_of(user) and user.id in self.rematch_people
        return self.rematch_id if is_in_both else None

    def earlier_match_for(self, user: User | None) -> uuid.UUID | None:
        if not (self.rematch_of_id and user and self.is_for(user)):
            return None
        played_in_it = str(user.id) in (self.earlier_players or ())
        return self.rematch_of_id if self.is_public or played_in_it else None

    def vacation_of(self, seat: Seat) -> datetime | None:
        """Return until when the seat's player is away, if that counts in this match."""
        counts = self.allows_vacation and not self.is_over and seat.status == Seat.Status.PLAYING
        return seat.user.vacation_until if counts else None

    def forfeits_on_timeout(self, seat: Seat) -> bool:
        """Whether the seat's next timeout would put it out of the match."""
        return self.on_timeout == self.OnTimeout.FORFEIT or seat.timeouts + 1 >= self.max_timeouts
