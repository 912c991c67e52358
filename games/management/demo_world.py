"""Two weeks of believable play, made through the real services with the clock wound back."""

import itertools
import random
from datetime import timedelta
from typing import Any
from unittest import mock

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db.models import F
from django.utils import timezone

from accounts.devices import sessions
from accounts.models import User
from accounts.moderation import reports
from accounts.notifications import routing
from accounts.notifications.models import Delivery
from games.clocks import extra_time, outages, pause, vacation
from games.engine import automation, codec
from games.engine.contract import Game
from games.leagues.terms import SEATS
from games.lobby.match_settings import ClockSettings, MatchSettings
from games.lobby.starting import Lobby, start
from games.management import demo_club
from games.matches.loading import with_rosters
from games.models import Match
from games.play import moves
from games.rules import all_games
from games.scheduler import timeouts

DOMAIN = "@demo.example"
NAMES = ("ada", "ben", "cleo", "dev", "Grandpa Joe", "Zoë", "mika", "noor", "Auntie Bea", "theo")
DEVICES = ("iPhone", "Android", "Kitchen tablet", "iPad")
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


class World:
    def __init__(self, password: str) -> None:
        self._luck = random.Random(0)
        self._password = make_password(password)
        self._present = self._now = timezone.now()
        self.matches: list[Match] = []

    def fill(self) -> None:
        outages.note_sweep()  # Or the time since the last one would be given back to the clocks.
        with mock.patch.object(timezone, "now", lambda: self._now):
            self.people = [self._person(name) for name in NAMES]
            games = [all_games()[slug] for slug in settings.TURNPOST_GAMES]
            for game in games:
                self._stories(game)
            self._club([game for game in games if game.min_seats <= SEATS <= game.max_seats])
            self._now = self._present
            vacation.begin(user_id=self.people[4].id, until=self._present + 6 * DAY)
            for reporter, reason in ((0, "stalling"), (2, "offensive_name")):
                by, about = self.people[reporter], self.people[-1 - reporter]
                reports.file(reporter=by, user=about, reason=reason, match_id=None)
            self._pretend_to_send()
        mail = Delivery.objects.filter(notice__user=self.people[1]).order_by("-id")[:2]
        Delivery.objects.filter(id__in=[each.id for each in mail]).update(
            status=Delivery.Status.FAILED, sent_at=None, error="550 The mailbox is full."
        )

    def _stories(self, game: Game[Any, Any]) -> None:
        for days in (13, 9):
            self._play(self._start(game, days), moves=5000, pace=HOUR / 3)
        for days in (12, 7, 3, 1):
            match = self._start(game, days, more_seats=days % 3)
            self._play(match, moves=days * 4, pace=4 * HOUR)
        self._play(self._start(game, 2, bots=1), moves=12, pace=3 * HOUR)

        # Somebody misses a turn; somebody stops coming; everybody does; somebody gives up.
        match = self._play(self._start(game, 3), moves=5, pace=HOUR)
        self._play(self._time_out(match), moves=9, pace=4 * HOUR)
        self._time_out(self._play(self._start(game, 6, on_timeout="forfeit"), moves=7, pace=HOUR))
        match = self._start(game, 11)
        for _ in range(6):
            self._time_out(match)
        match = self._play(self._start(game, 5), moves=14, pace=2 * HOUR)
        if not match.is_over:
            moves.resign(match_id=match.id, user=match.host)

        match = self._start(game, 4)
        for user in match.people:
            pause.agree(match_id=match.id, user=user)
        match = self._start(game, 0.5)
        idle = next(seat.user for seat in match.roster if seat.since is None or seat.number)
        extra_time.give_time(match_id=match.id, user=idle, to=None, seconds=None, key="")
        self._start(game, 1.1)  # Overdue, until the next sweep.

        self._now = self._present - 2 * HOUR
        host, guest, other = self._luck.sample(self.people, 3)
        self._add([host], MatchSettings(game.slug, game.min_seats), Lobby(invited=[guest]))
        self._add([other], MatchSettings(game.slug, game.max_seats, visibility="public"), Lobby())

    def _club(self, games_for_two: list[Game[Any, Any]]) -> None:
        """Add a club, unless an earlier run has, and play half of its league to the end."""
        if demo_club.has_one(leader := self.people[6]):
            return
        self._now = started = self._present - 2 * DAY
        club = demo_club.found(leader, guardians=self.people[2:4])
        if not games_for_two:
            return
        matches = list(demo_club.start_league(club, games_for_two[0]).matches.all())
        for number, match in enumerate(matches):
            self._now = started
            self._play(match, moves=5000 if number % 2 else number, pace=HOUR / 6)
        self.matches += matches

    def _person(self, name: str) -> User:
        """Make a demo player, or find the one of an earlier run. A real user keeps their name."""
        email = name.lower().replace(" ", ".").replace("ë", "e") + DOMAIN
        names = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
        user = User.objects.owner(email) or User(
            username=next(n for n in names if not User.objects.filter(username_key=n.casefold())),
            email=email,
            verified_email=email,
            created_at=self._present - 20 * DAY,
        )
        user.password, user.is_active = self._password, True
        user.save()
        sessions.add_device(user, name=self._luck.choice(DEVICES))
        return user

    def _add(self, players: list[User], chosen: MatchSettings, lobby: Lobby | None = None) -> Match:
        match, _ = start(players, chosen, source=Match.Source.DEMO, lobby=lobby)
        self.matches.append(match)
        return match

    def _start(
        self, game: Game[Any, Any], days: float, more_seats: int = 0, bots: int = 0, **clock: Any
    ) -> Match:
        self._now = self._present - days * DAY
        seats = min(game.min_seats + more_seats, game.max_seats)
        here = [user for user in self.people if user is not self.people[4] or days > 2]
        chosen = MatchSettings(game.slug, seats, bots=bots, clock=ClockSettings(**clock))
        match = self._add(self._luck.sample(here, seats - bots), chosen)
        self._pretend_to_send()
        return match

    def _play(self, match: Match, *, moves: int, pace: timedelta) -> Match:
        for _ in range(moves):
            match = _reloaded(match)
            later = self._now + pace * self._luck.uniform(0.2, 1.8)
            if match.is_over or later > self._present:
                break
            self._now = later
            _move(match, self._luck)
            self._pretend_to_send()
        return _reloaded(match)

    def _time_out(self, match: Match) -> Match:
        """Let the reminders come, and then the deadline."""
        for seat in _reloaded(match).waited_on[:1]:
            for moment in filter(None, (seat.remind_at, seat.deadline)):
                self._now = min(moment, self._present)
                timeouts.apply_due(match.id)
                self._pretend_to_send()
        return match

    def _pretend_to_send(self) -> None:
        while routing.route_batch():
            pass
        pending = Delivery.objects.filter(notice__user__in=self.people, status="pending")
        pending.update(status=Delivery.Status.SENT, attempts=1, sent_at=F("due_at"))


def _move(match: Match, luck: random.Random) -> None:
    seat = match.waited_on[0]
    action = codec.dump(automation.by_bot(match.rules, match.state, seat.number, luck.choice))
    moves.submit(match_id=match.id, user=seat.user, version=match.version, action=action)


def _reloaded(match: Match) -> Match:
    return with_rosters(Match.objects.filter(id=match.id))[0]
