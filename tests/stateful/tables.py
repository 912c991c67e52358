"""Players move, plan, stall, pause, leave and cheat in any order, and every match stays fair.

To add a feature, give it a rule here. The invariants then cover it.
"""

from datetime import datetime, timedelta

from django.core.management import call_command
from django.utils import timezone
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from games.matches.locking import lock
from games.models import JournalEntry, Match, Rating
from games.ratings import counting
from games.scheduler import sweeps
from tests.stateful.walking import Walk, one_of, picks, worked
from tests.support.api import DAY, HOUR, MANIACS, MONKEYS, Caller, start

SLOW = {"turn_seconds": DAY, "bank_seconds": 6 * HOUR, "max_timeouts": 10}
BRISK = {"turn_seconds": HOUR, "bank_seconds": HOUR, "max_timeouts": 2}
RATED = {"rated": True, "seating": "random"}
OPTIONS = {MANIACS: {"turns_each": 5}, MONKEYS: {"row_size": 2}}
games = st.sampled_from([MANIACS, MONKEYS])


def is_under_way(match):
    return match["status"] in ("active", "paused")


def people_in(match):
    return [seat for seat in match["seats"] if not seat["player"]["bot"]]


def values_of(seat):
    return [each["value"] for each in seat["score"]]


class Tables(Walk):
    def __init__(self, clock):
        """Three players, with a rated match, one of three seats, and one against an easy bot."""
        super().__init__()
        self.clock = clock
        self.players = ada, ben, cleo = [Caller().register(n) for n in ("ada", "ben", "cleo")]
        cleo.prefer(quiet_hours={"start": "22:00", "end": "07:00"}).ok()
        start(ada, ben, clock=SLOW, **RATED)
        start(cleo, ada, ben, clock=SLOW, options=OPTIONS[MANIACS])
        ben.create(MONKEYS, bots=1, bot_level="easy", clock=BRISK, options=OPTIONS[MONKEYS])
        self.shown = {}
        """Each match by its id, as it was last shown to a player."""
        self.deadlines = {}
        """By match and seat: the question's `since`, and the latest deadline shown for it."""
        self.last_timeout = 0
        self.look()

    def look(self):
        """Fetch every match again, and return each that changed, before and after."""
        listed = {m["id"]: m for player in self.players for m in player.list("/matches")}
        changed = [
            (self.shown.get(id, m), m) for id, m in listed.items() if m != self.shown.get(id)
        ]
        self.shown |= listed
        return changed

    def player_at(self, seat):
        return next(each for each in self.players if each.id == seat["player"]["id"])

    def one_match(self, fits, pick):
        """Ids are random, but the commitments are seeded."""
        found = filter(fits, self.shown.values())
        return one_of(sorted(found, key=lambda match: match["fairness"]["commitment"]), pick)

    def table(self, pick, who):
        """Choose a match that is under way, and one of its people."""
        if not any(map(is_under_way, self.shown.values())):
            start(*self.players[:2], clock=SLOW)
            self.everything_is_fair()
        match = self.one_match(is_under_way, pick)
        return match, self.player_at(one_of(people_in(match), who))

    def pass_time(self, seconds):
        self.clock.shift(seconds)
        for _ in range(2):
            sweeps.sweep_people(sweeps.process_people)
            sweeps.sweep_matches(sweeps.process_matches)

    # Finding a match

    @rule(who=picks, game=games, rated=st.booleans(), clock=st.sampled_from([SLOW, BRISK]))
    def meet_strangers(self, who, game, rated, clock):
        form = {"game": game, "seat_count": 2, "rated": rated, "clock": clock}
        for player in (one_of(self.players, who), one_of(self.players, who + 1)):
            if worked(answer := player.post("/matches/quick", form)):
                match = answer.json
                assert (match["rated"], match["clock"] | clock) == (rated, match["clock"])
                assert not (rated and player.get("/me/vacation").ok()["until"])

    # Playing

    @rule(pick=picks, turns=st.sampled_from([1, 2, 4, 16]))
    def play(self, pick, turns):
        match, _ = self.table(pick, 0)
        while match["status"] == "active" and turns:
            player = self.player_at(match["seats"][match["waiting_on"][0]["seat"]])
            own, hint = player.see(match), player.get(f"/matches/{match['id']}/suggestion")
            assert worked(hint) != match["rated"]
            action = own["legal_actions"][-1] if match["rated"] else hint.json["action"]
            match, turns = player.send(own, action).ok(201)["match"], turns - 1

    @rule(pick=picks, who=picks, choices=st.lists(picks, min_size=1, max_size=3))
    def plan(self, pick, who, choices):
        match, player = self.table(pick, who)
        route = f"/matches/{match['id']}/plan"
        if offered := player.get(route).ok()["choices"]:
            worked(player.put(route, {"turns": [[one_of(offered, each)] for each in choices]}))

    # Clocks

    @rule(seconds=st.sampled_from([60, 5 * HOUR, 27 * HOUR, 3 * DAY]))
    def wait(self, seconds):
        self.pass_time(seconds)

    @rule(pick=picks, margin=st.sampled_from([-600, -1, 0]))
    def wait_for_a_deadline(self, pick, margin):
        if deadline := one_of(sorted(each for _, each in self.deadlines.values()), pick % 2):
            self.pass_time(max((deadline - timezone.now()).total_seconds() + margin, 0))

    @rule(pick=picks, who=picks, seconds=st.sampled_from([0, 2 * DAY]))
    def pause(self, pick, who, seconds):
        match, resumer = self.table(pick, who)
        for seat in people_in(match):
            worked(self.player_at(seat).do("pause", match))
        self.everything_is_fair()
        self.pass_time(seconds)
        worked(resumer.do("resume", match))

    @rule(pick=picks, who=picks, verb=st.sampled_from(["pause", "resume", "give_time"]))
    def touch_the_clock(self, pick, who, verb):
        match, player = self.table(pick, who)
        worked(player.do(verb, match))

    @rule(who=picks, seconds=st.sampled_from([0, 60, 2 * DAY]))
    def go_away_or_come_back(self, who, seconds):
        player, until = one_of(self.players, who), timezone.now() + timedelta(seconds=seconds)
        if seconds:
            worked(player.put("/me/vacation", {"until": until.isoformat()}))
        else:
            player.delete("/me/vacation").ok(204)

    # Leaving

    @rule(pick=picks, who=picks, is_taken_back=st.booleans())
    def call_off(self, pick, who, is_taken_back):
        match, player = self.table(pick, who)
        playing = [seat for seat in people_in(match) if seat["status"] == "playing"]
        may = not all(seat["has_moved"] for seat in playing) or all(
            seat["wants_call_off"] or self.player_at(seat) is player for seat in playing
        )
        if worked(answer := player.do("call_off", match)):
            assert (answer.json["status"] == "aborted") == may, "a call-off with no consent"
            if is_taken_back and not may:
                player.delete(f"/matches/{match['id']}/call_off").ok()

    @rule(pick=picks, who=picks)
    def resign(self, pick, who):
        match, player = self.table(pick, who)
        player.do("resign", match).ok()
        self.pass_time(0)

    @rule(pick=picks)
    def void(self, pick):
        if match := self.one_match(lambda match: match["rating_status"] == "counted", pick):
            with lock(match["id"]) as locked:
                counting.void(locked)

    # What must hold after every step

    @invariant()
    def everything_is_fair(self):
        self.nobody_timed_out_before_the_deadline_that_they_were_shown()
        for before, after in self.look():
            self.note_deadlines(after)
            self.no_bank_grows(before, after)
            self.only_a_played_match_is_rated(after)
            self.scores_agree_with_ranks(after)

    def note_deadlines(self, match):
        """A deadline holds for as long as its question, even while the clock is stopped."""
        asked = {each["seat"]: each for each in match["waiting_on"]}
        for number in range(match["seat_count"]):
            key, question = (match["id"], number), asked.get(number, {"since": None})
            since, promised = self.deadlines.get(key, (None, None))
            if since != question["since"]:
                self.deadlines.pop(key, None)
            if question.get("deadline"):
                deadline = datetime.fromisoformat(question["deadline"])
                assert since != question["since"] or deadline >= promised, "an early timeout"
                self.deadlines[key] = question["since"], deadline

    def nobody_timed_out_before_the_deadline_that_they_were_shown(self):
        new = JournalEntry.objects.filter(kind="timed_out", id__gt=self.last_timeout)
        for entry in new.order_by("id"):
            _, promised = self.deadlines.get((str(entry.match_id), entry.seat), (0, entry.deadline))
            assert entry.at >= promised, "an early timeout"
            self.last_timeout = entry.id

    def no_bank_grows(self, before, after):
        had = {seat["player"]["id"]: seat["bank_seconds"] for seat in before["seats"]}
        for seat in after["seats"]:
            most = had.get(seat["player"]["id"], after["clock"]["bank_seconds"])
            assert 0 <= seat["bank_seconds"] <= most, "a bank that grew"

    def only_a_played_match_is_rated(self, match):
        if match["rated"] and match["ended_at"] and match["version"]:
            log = self.player_at(match["seats"][0]).log(match)
            own = [m for m in log if m["by"] in ("player", "orders", "plan")]
            moved = {m["seat"] for m in own if m["action"]["type"] not in ("resign", "abort")}
            if len(moved) < match["seat_count"]:
                assert match["rating_status"] != "counted", "an unplayed match"
                statuses = {seat["status"] for seat in match["seats"]}
                assert statuses == {"playing"}, "an unplayed match"

    def scores_agree_with_ranks(self, match):
        if match["status"] == "finished":
            stayed = [seat for seat in match["seats"] if seat["status"] == "playing"]
            by_rank = [values_of(seat) for seat in sorted(stayed, key=lambda seat: seat["rank"])]
            assert by_rank == sorted(by_rank, reverse=True), "a score that disagrees"

    def teardown(self):
        """Check that the log and a rebuild give what was kept along the way."""
        ratings = Rating.objects.exclude(matches=0).order_by("user", "game")
        try:
            kept = list(ratings.values_list("user", "game", "value", "matches"))
            call_command("rebuild_ratings", verbosity=0)
            assert list(ratings.values_list("user", "game", "value", "matches")) == kept
            call_command("verify_log", verbosity=0)
            assert not Match.objects.exclude(clock_failures=0).exists()
        finally:
            super().teardown()
