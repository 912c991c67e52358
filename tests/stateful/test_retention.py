"""People play, stay away and come back in any order, while retention erases and deletes."""

from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.utils import timezone
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from accounts.models import User
from games.matches.locking import lock
from games.models import Match, Rating
from games.models.ratings import BALANCE
from games.players import profiles
from games.ratings import counting, opening
from games.retention import accounts, matches, pacing, records
from games.scheduler import sweeps
from tests.stateful import walking
from tests.stateful.walking import Walk, one_of, picks
from tests.support.api import Caller
from tests.support.ratings import assert_a_rebuild_changes_nothing, win

pytestmark = pytest.mark.django_db

UNUSED, WARNING = timedelta(days=120), timedelta(days=30)


class Retention(Walk):
    def __init__(self, clock):
        super().__init__()
        self.clock = clock
        self.players = [Caller().register(name) for name in ("ada", "ben", "cleo")]
        self.child = self.players[0].add_child("Mia")
        self.used = dict.fromkeys([*self.players, self.child], timezone.now())
        """The last use of each account that is left."""
        self.warned = {}
        self.play(0, 2)

    def note_use(self, *players):
        self.used |= dict.fromkeys(players, timezone.now())

    @rule(pick=picks, seats=st.sampled_from([2, 3]))
    def play(self, pick, seats):
        left = [each for each in self.players if each in self.used]
        if len(left) >= seats:
            table = (left * 12)[pick : pick + seats]
            sweeps.process_matches([win(*table)["id"]])
            self.note_use(*table)

    @rule(pick=picks)
    def void(self, pick):
        rated = Match.objects.order_by("rating_number")
        if match := one_of((each for each in rated if each.rating_status == "counted"), pick):
            with lock(match.id) as locked:
                counting.void(locked)

    @rule(pick=picks)
    def open_the_app(self, pick):
        if player := one_of(self.used, pick):
            player.get("/me").ok()
            self.note_use(player)

    @rule(days=st.sampled_from([1, 20, 31, 95]))
    def let_time_pass(self, days):
        self.clock.shift(timedelta(days=days))
        before = self.results()
        matches.delete_some()
        assert self.results() == before, "a result that changed"
        assert_a_rebuild_changes_nothing()
        accounts.review_some()
        connection.check_constraints()

    def results(self):
        users = list(User.objects.filter(id__in=[p.id for p in self.players if p in self.used]))
        shown = [profiles.profile(user, viewer=viewer) for user in users for viewer in users]
        return shown, list(Rating.objects.order_by("user").values_list(*BALANCE))

    @invariant()
    def nobody_is_erased_early(self):
        now = timezone.now()
        for player, used_at in list(self.used.items()):
            user = User.objects.get(id=player.id)
            if user.erased_at:
                assert now - used_at >= UNUSED, "an early erasure"
                assert now - self.warned.get(player, now) >= WARNING, "an early erasure"
                del self.used[player]
            elif not user.warned_at:
                self.warned.pop(player, None)
            else:
                self.warned.setdefault(player, now)


@pytest.fixture
def walk(now, monkeypatch, settings):
    settings.TURNPOST_THROTTLE = False
    settings.TURNPOST_ERASE_UNUSED_AFTER = UNUSED
    settings.TURNPOST_DELETE_MATCHES_AFTER = timedelta(days=30)
    monkeypatch.setattr(pacing, "SECONDS_A_SWEEP", 600)
    monkeypatch.setattr(opening, "CHANGES_A_STEP", 2)
    return partial(walking.run, lambda: Retention(now))


@pytest.mark.slow
def test_a_walk(walk):
    walk(walks=5, steps=25)


def keep_no_totals(monkeypatch):
    monkeypatch.setattr(records, "keep", lambda match, people: None)


def cut_the_warning_short(monkeypatch):
    monkeypatch.setattr(accounts, "_step", lambda *arguments: accounts.Step.ERASE)
    monkeypatch.setattr(accounts.notices, "everybody_was_warned", lambda user: True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("undo", "finding"),
    [(keep_no_totals, "a result that changed"), (cut_the_warning_short, "an early erasure")],
)
def test_the_walk_finds_a_promise_that_is_broken(walk, monkeypatch, undo, finding):
    undo(monkeypatch)
    with pytest.raises(AssertionError, match=finding):
        walk(walks=20, steps=25)
