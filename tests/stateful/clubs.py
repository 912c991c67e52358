"""The families' walk, with clubs. A club lets its children meet, and lets no adult near them."""

from itertools import permutations

from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from games.leagues import running
from games.models import Match
from games.scheduler import sweeps
from tests.stateful.club_model import Club
from tests.stateful.families import Families
from tests.stateful.walking import one_of, picks, worked
from tests.support.api import MANIACS
from tests.support.families import shown_in_club

has_a_club = precondition(lambda self: self.world.open_clubs)


class Clubs(Families):
    most_children = 4

    def __init__(self):
        """The adult friend leads a club of both children, a third child and the guest.

        It has been renamed since they joined, and the third child's guardian has refused one.
        """
        super().__init__()
        world = self.world
        _mum, _neighbour, uncle, guest = world.adults
        tom = world.add_child(world.add_adult())
        club = self.found(uncle)
        for each in (*world.children, guest):
            self.ask(club, each)
            self.admit(club, each)
        self.rename_a_club(0)
        self.refuse(club, tom, world.children[0], is_refused=True)
        self.seen_to_start = set(self.started)

    def club_and(self, people_of, pick):
        """One of the open clubs, with one of the people whom a function finds for it."""
        found = [(club, each) for club in self.world.open_clubs for each in people_of(club)]
        return one_of(found, pick) or (None, None)

    # Joining

    def found(self, founder):
        if worked(answer := founder.post("/clubs", {"name": self.world.new_name()})):
            assert not founder.is_child
            assert not founder.is_guest
            self.world.clubs.append(club := Club(answer.json, founder))
            return club
        return None

    def ask(self, club, person, club_name=None):
        actor, form = self.acting_for(person)[0], {"code": club.code}
        form |= {"child": person.id, "club_name": club_name} if person.is_child else {}
        if actor and worked(actor.post("/clubs/join", form)) and person not in club.waiting:
            club.waiting.append(person)
            if person.is_child:
                self.agree_to_name(club, person, club_name or club.name)

    def agree_to_name(self, club, child, name):
        club.known_as[child] = name
        child.club_names.add(name)

    def admit(self, club, person):
        if worked(club.leaders[-1].post(f"{club.route}/requests/{person.id}")):
            club.waiting.remove(person)
            club.members.append(person)
            for other in club.children if person.is_child else ():
                if self.world.are_kept_apart(person, other):
                    self.world.refusals |= {(person, other), (other, person)}

    @precondition(lambda self: len(self.world.open_clubs) < 2)
    @rule(who=picks, with_children=st.booleans())
    def make_a_club(self, who, with_children):
        club = self.found(one_of(self.world.active, who))
        for child in self.world.children if club and with_children else ():
            self.ask(club, child)
            self.admit(club, child)

    @has_a_club
    @rule(pick=picks, has_own_name=st.booleans(), is_admitted=st.booleans())
    def ask_to_join(self, pick, has_own_name, is_admitted):
        world = self.world
        club, person = self.club_and(
            lambda c: (p for p in world.active if p not in c.members), pick
        )
        if club:
            self.ask(club, person, world.new_name() if has_own_name else None)
            if is_admitted:
                self.admit(club, person)

    @precondition(lambda self: any(club.waiting for club in self.world.open_clubs))
    @rule(pick=picks)
    def admit_somebody(self, pick):
        self.admit(*self.club_and(lambda club: club.waiting, pick))

    # Leading

    @has_a_club
    @rule(pick=picks)
    def rename_a_club(self, pick):
        club, leader = self.club_and(lambda club: club.leaders, pick)
        club.name = leader.patch(club.route, {"name": self.world.new_name()}).ok()["name"]

    @has_a_club
    @rule(pick=picks)
    def name_a_leader(self, pick):
        club, member = self.club_and(lambda c: (m for m in c.members if m not in c.leaders), pick)
        if club:
            is_named = worked(club.leaders[0].put(f"{club.route}/leaders/{member.id}"))
            assert is_named == (not (member.is_child or member.is_guest))
            club.leaders += [member] if is_named else []

    @has_a_club
    @rule(pick=picks, how=st.sampled_from(["is removed", "leaves", "closes it"]))
    def part_with_a_club(self, pick, how):
        club, member = self.club_and(lambda club: reversed(club.members), pick)
        actor = club.leaders[0] if how == "is removed" else self.acting_for(member)[0]
        if how == "closes it":
            club.is_open = not worked(member.delete(club.route))
            assert club.is_open == (member is not club.leaders[0])
        elif actor:
            actor.delete(f"{club.route}/members/{member.id}").ok(204)
            club.take_out(member)

    @rule()
    def run_the_scheduler(self):
        for _ in range(2):  # The first empties closed clubs, and the second parts their children.
            sweeps.sweep_people(sweeps.process_people)
            running.sweep(running.process)
        self.world.clubs = self.world.open_clubs
        live = Match.objects.filter(league__isnull=False, ended_at=None)
        left = live.exclude(league__club__in=[club.id for club in self.world.clubs])
        assert not left.exists(), "a league that outlives its club"

    # What guardians decide

    @has_a_club
    @rule(pick=picks, names=st.sampled_from(["as shown", "of their own", "for the club"]))
    def approve_names(self, pick, names):
        world, (club, child) = self.world, self.club_and(lambda club: club.children, pick)
        if not (club and (guardian := self.acting_for(child)[0])):
            return
        route = child.route + club.route
        if names == "for the club":
            self.agree_to_name(club, child, world.new_name())
            guardian.patch(route, {"name": club.known_as[child]}).ok(204)
            return
        form = []
        for shown in (each["player"] for each in guardian.list(f"{route}/clubmates")):
            if name := shown["nickname"] if names == "as shown" else world.new_name():
                form.append({"player": shown["id"], "name": name})
                world.approve_name(club, child, world.find(shown["id"]), name)
        guardian.patch(f"{route}/clubmates", {"names": form}).ok(204)

    def refuse(self, club, child, other, *, is_refused):
        route = f"{child.route}{club.route}/clubmates/{other.id}/refusal"
        self.acting_for(child)[0].call("PUT" if is_refused else "DELETE", route).ok(204)
        if is_refused:
            self.world.refuse(child, other)
        else:
            self.world.refusals.discard((child, other))

    @has_a_club
    @rule(pick=picks, answers=st.sampled_from([[True], [False], [True, False]]))
    def refuse_or_allow(self, pick, answers):
        club, pair = self.club_and(lambda club: permutations(club.children, 2), pick)
        if club and pair[1] not in pair[0].family and self.world.guardians_of(pair[0]):
            for is_refused in answers:
                self.refuse(club, *pair, is_refused=is_refused)
            self.invite(*reversed(pair))

    # Matches

    def invite(self, host, other, seat_count=2):
        form = {"game": MANIACS, "seat_count": seat_count, "invite": [other.id]}
        answer = host.post("/matches", form)
        if self.world.may_meet(*((host, other) if host.is_child else (other, host))):
            assert worked(answer), ("an invitation that should work", answer.json)
            return answer.json
        assert not worked(answer), "refused company"
        return None

    @has_a_club
    @rule(pick=picks, whom=picks, by_child=st.booleans(), seats=st.sampled_from([2, 3]))
    def invite_in_a_club(self, pick, whom, by_child, seats):
        club, child = self.club_and(lambda club: club.children, pick)
        if club:
            other = one_of([each for each in club.members if each is not child], whom)
            host, invited = (child, other) if by_child else (other, child)
            if lobby := self.invite(host, invited, seats):
                invited.do("join", lobby).ok()

    # What must hold after every step

    @invariant()
    def no_adult_sits_with_a_child_but_family_and_friends(self):
        for match in Match.objects.exclude(id__in=self.seen_to_start).exclude(status="aborted"):
            people = [self.world.find(str(user.id)) for user in match.people]
            for child, other in permutations(people, 2):
                if child.is_child and not other.is_child:
                    is_known = other in child.family or (child, other) in self.world.friends
                    assert is_known, "an adult at a child's table"
            self.seen_to_start |= {match.id} if match.version else set()

    @invariant()
    def a_child_has_the_clubs_and_names_that_a_guardian_chose(self):
        world = self.world
        for child in world.children:
            clubs = [club for club in world.open_clubs if child in club.members]
            shown = {each["id"]: each["name"] for each in child.list("/clubs")}
            assert shown == {each.id: each.known_as[child] for each in clubs}, "a club's wrong name"
            for club in clubs:
                players = [each["player"] for each in child.list(f"{club.route}/members")]
                names = {world.find(each["id"]): each["nickname"] for each in players}
                hidden = {
                    other
                    for other in club.children
                    if world.are_kept_apart(child, other) or (child, other) in world.refusals
                }
                assert set(names) == set(club.members) - hidden, "a member who should not be"
                for other in set(club.children) - hidden:
                    if other not in child.family and (child, other) not in world.blocks:
                        assert names[other] == world.approved_for(child).get(other), "a wrong name"

    @invariant()
    def only_leaders_and_guardians_are_shown_a_clubs_children(self):
        for club in self.world.open_clubs:
            for adult in (each for each in club.members if not each.is_child):
                if not club.lists_children_for(adult):
                    shown = str(shown_in_club(adult, club.id))
                    assert not any(c.id in shown for c in self.world.children), "a child on show"
