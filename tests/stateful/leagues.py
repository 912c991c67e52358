"""The walk of families and clubs, with leagues."""

from itertools import combinations

from hypothesis.stateful import invariant, precondition, rule

from games.models import Match
from tests.stateful.club_model import League
from tests.stateful.clubs import Clubs, has_a_club
from tests.stateful.walking import one_of, picks, worked
from tests.support.api import MANIACS
from tests.support.clubs import league_form

has_a_league = precondition(lambda self: self.leagues)


class Leagues(Clubs):
    def __init__(self):
        """The club has a league, which all of its members have entered."""
        super().__init__()
        self.open_a_league(0)

    @property
    def leagues(self):
        return [league for club in self.world.open_clubs for league in club.leagues]

    @property
    def yet_to_start(self):
        return [each for each in self.leagues if each.entrants and not each.has_started]

    def send_entry(self, method, league, person):
        """A child acts alone only if no guardian can."""
        actor, form = self.acting_for(person)[0] or person, {"child": person.id}
        return worked(actor.call(method, f"{league.route}/entry", form))

    def enter(self, league, person):
        has_entered = self.send_entry("POST", league, person)
        assert has_entered == (person in league.club.members and not league.has_started)
        league.entrants += [person] if has_entered else []

    def would_pair(self, one, other):
        if one.is_child and other.is_child:
            return self.world.may_meet(one, other)
        return not (one.is_child or other.is_child or self.world.are_kept_apart(one, other))

    @has_a_club
    @precondition(lambda self: len(self.leagues) < 3 and not self.yet_to_start)
    @rule(pick=picks)
    def open_a_league(self, pick):
        club, leader = self.club_and(lambda club: club.leaders, pick)
        shown = leader.post("/leagues", league_form({"id": club.id}, game=MANIACS)).ok(201)
        club.leagues.append(league := League(shown, club))
        for member in club.members:
            self.enter(league, member)

    @has_a_league
    @rule(pick=picks, who=picks)
    def enter_or_withdraw(self, pick, who):
        league, person = one_of(self.leagues, pick), one_of(self.world.active, who)
        if league.club.leaders[0].get(league.route).ok()["status"] == "finished":
            assert not self.send_entry("DELETE", league, person)  # Its entries stand.
        elif person in league.entrants:
            assert self.send_entry("DELETE", league, person)
            league.take_out(person)
        else:
            self.enter(league, person)

    @precondition(lambda self: self.yet_to_start)
    @rule(pick=picks)
    def start_a_league(self, pick):
        league = one_of(self.yet_to_start, pick)
        if league.club.leaders[-1].post(f"{league.route}/start").ok(202)["starting"]:
            self.run_the_scheduler()
        pairs = (pair for pair in combinations(league.entrants, 2) if self.would_pair(*pair))
        league.has_started, league.pairs = True, {frozenset(p.id for p in pair) for pair in pairs}

    @invariant()
    def a_league_pairs_like_with_like_once_and_leavers_forfeit(self):
        for league in self.leagues:
            matches = Match.objects.filter(league=league.id).prefetch_related("seats")
            seated = {m: frozenset(str(seat.user_id) for seat in m.seats.all()) for m in matches}
            assert len(set(seated.values())) == len(seated), "a pair that plays twice"
            assert set(seated.values()) == league.pairs, "a wrong pairing"
            playing = {id for match, pair in seated.items() if not match.ended_at for id in pair}
            assert playing <= {each.id for each in league.entrants}, (
                "a match that was not forfeited"
            )
