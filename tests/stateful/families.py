"""Guardians, children, guests, staff and strangers act in any order, and every child stays safe.

To add a feature, give it a rule here. The invariants then cover it.
"""

from functools import partial

from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from accounts.devices import sessions
from accounts.models import Report, User
from accounts.moderation import actions
from accounts.notifications import inbox
from accounts.notifications.models import Delivery, Notice
from games.models import Invitation, Match
from games.phrases.models import Phrase
from games.players import deletion
from tests.stateful.walking import Walk, one_of, picks, worked
from tests.stateful.world import CHOSEN_NAME, World
from tests.support.api import MANIACS, start
from tests.support.families import PROOF, all_that_is_shown
from tests.support.sending import send_all
from tests.support.studio import Studio

VERBS = ["join", "start", "leave", "resign", "call_off", "rematch"]


class Families(Walk):
    pushes: list
    """What the stand-in for FCM has been sent."""
    most_children = 3

    def __init__(self):
        """Two families whose children are friends and at play, an adult friend, and a guest."""
        super().__init__()
        self.world = world = World()
        self.staff = User.objects.create_superuser("staff")
        mum, neighbour, uncle = (world.add_adult() for _ in range(3))
        world.add_guest()
        mia, lily = world.add_child(mum), world.add_child(neighbour)
        self.type_code(mia, uncle)
        self.type_code(mia, lily)
        self.type_code(lily, mia)
        start(mia, uncle), start(mia, lily), uncle.create(seat_count=4, invite=[mia.id])
        self.started = {match.id for match in Match.objects.exclude(version=0)}
        self.last_seen = {Phrase: 0, Notice: 0}

    def acting_for(self, person):
        """Whoever decides for somebody, and the start of their routes."""
        if person.is_child:
            return one_of(self.world.guardians_of(person), 0), person.route
        return person, "/me"

    def own_match(self, person, pick):
        held = [each["match"] for each in person.list("/me/invitations")]
        return one_of(held + person.list("/matches"), pick)

    # Friends

    def type_code(self, asker, owner):
        world = self.world
        (typist, route), (holder, its_route) = self.acting_for(asker), self.acting_for(owner)
        if not (typist and holder):
            return
        answer = typist.post(f"{route}/friends", holder.get(f"{its_route}/friend_code").ok())
        if not worked(answer) or (asker, owner) in world.friends:
            return
        assert not world.are_kept_apart(asker, owner)
        if names := world.asked.get((asker, owner)):
            world.befriend(asker, owner, sees=names[1], is_seen_as=names[0])
        elif owner.is_child and typist not in owner.family:
            world.asked.setdefault((owner, asker), (owner.name, asker.name))
        else:
            world.befriend(asker, owner, sees=owner.name, is_seen_as=asker.name)

    @rule(asker=picks, owner=picks)
    def use_a_code(self, asker, owner):
        self.type_code(one_of(self.world.active, asker), one_of(self.world.active, owner))

    @precondition(lambda self: self.world.asked)
    @rule(pick=picks, answer=st.sampled_from(["yes", "yes, with a name", "no"]))
    def answer_a_request(self, pick, answer):
        child, asker = one_of(self.world.asked, pick)
        if not (guardian := self.acting_for(child)[0]):
            return
        route = f"{child.route}/friend_requests/{asker.id}"
        childs_name, askers_name = self.world.asked[child, asker]
        name = self.world.new_name() if answer == "yes, with a name" else None
        if answer == "no":
            guardian.delete(route).ok(204)
            del self.world.asked[child, asker]
            self.world.refusals.add((child, asker))
        elif worked(guardian.post(route, {"name": name})):
            self.world.befriend(child, asker, sees=name or askers_name, is_seen_as=childs_name)

    @rule(pick=picks)
    def end_a_friendship(self, pick):
        pairs = [pair for pair in self.world.friends if pair[0] in self.world.active]
        if pair := one_of(pairs, pick):
            pair[0].delete(f"/me/friends/{pair[1].id}").ok(204)
            self.world.refuse(*pair)

    @rule(who=picks, whom=picks, is_undone=st.booleans())
    def block(self, who, whom, is_undone):
        world = self.world
        blocker, blocked = one_of(world.active, who), one_of(world.active, whom)
        if worked(blocker.put(f"/me/blocks/{blocked.id}")):
            assert not (blocker.is_child and blocked in world.guardians_of(blocker))
            world.blocks.add((blocker, blocked))
            world.cut_ties(blocker.family)
            if is_undone:
                blocker.delete(f"/me/blocks/{blocked.id}").ok(204)
                world.blocks.remove((blocker, blocked))

    # Names

    @rule(who=picks)
    def rename(self, who):
        person, name = one_of(self.world.active, who), self.world.new_name()
        actor, route = self.acting_for(person)
        if actor and worked(
            actor.patch(route, {"nickname" if person.is_child else "username": name})
        ):
            person.name = name

    @rule(pick=picks)
    def name_a_friend(self, pick):
        pair = one_of([pair for pair in self.world.friends if pair[0].is_child], pick)
        if pair and (guardian := self.acting_for(pair[0])[0]):
            self.world.friends[pair] = name = self.world.new_name()
            guardian.patch(f"{pair[0].route}/friends/{pair[1].id}", {"name": name}).ok()

    # Matches

    @rule(who=picks, whom=st.lists(picks, max_size=2), is_public=st.booleans(), spare=st.booleans())
    def open_a_match(self, who, whom, is_public, spare):
        host, invite = one_of(self.world.active, who), {one_of(self.world.active, p) for p in whom}
        form = {"game": MANIACS, "seat_count": max(2, 1 + len(invite) + spare)}
        form |= {"invite": [each.id for each in self.world.people if each in invite - {host}]}
        guardian, route = self.acting_for(host)
        if host.is_child and guardian and is_public:
            worked(guardian.post(f"{route}/matches", form))
        else:
            worked(
                host.post("/matches", form | {"visibility": "public" if is_public else "private"})
            )

    @rule(who=st.lists(picks, min_size=2, max_size=3))
    def let_the_studio_start_a_match(self, who):
        players = dict.fromkeys(one_of(self.world.people, pick) for pick in who)
        worked(Studio().start(*players, bots=1))

    @rule(who=picks, pick=picks)
    def try_a_join_code(self, who, pick):
        if lobby := one_of(Match.objects.filter(status="open").order_by("created_at"), pick):
            worked(one_of(self.world.active, who).join({"join_code": lobby.join_code}))

    @rule(who=picks, pick=picks, verb=st.sampled_from(VERBS))
    def act_at_a_table(self, who, pick, verb):
        if match := self.own_match(person := one_of(self.world.active, who), pick):
            worked(person.do(verb, match))

    @rule(who=picks)
    def play_and_pester(self, who):
        for match in (person := one_of(self.world.active, who)).list("/matches?status=active"):
            if person.see(match)["legal_actions"]:
                person.move(match)
            worked(person.post(f"/matches/{match['id']}/phrases", {"phrase": "hello"}))
            for verb in ("nudge", "pause", "resume"):
                worked(person.do(verb, match))

    # Families

    @precondition(lambda self: len(self.world.children) < self.most_children)
    @rule(who=picks)
    def add_a_child(self, who):
        adults = [each for each in self.world.adults if not each.is_guest]
        if guardian := one_of(adults, who):
            self.world.add_child(guardian)

    @rule(who=picks, whose=picks)
    def join_a_family(self, who, whose):
        joiner, host = (one_of(self.world.adults, pick) for pick in (who, whose))
        if not worked(made := host.post("/me/family/code", PROOF)):
            return
        if worked(joiner.post("/me/family/join", {"code": made.json["code"]} | PROOF)):
            for member in list(joiner.family):
                self.world.move(member, host.family)
            self.world.cut_ties(host.family)

    @rule(who=picks)
    def leave_a_family(self, who):
        leaver = one_of(self.world.adults, who)
        if leaver and worked(leaver.delete(f"/me/family/guardians/{leaver.id}", PROOF)):
            family = leaver.family
            self.world.move(leaver, [])
            children = {each for each in family if each.is_child}
            self.world.part(lambda *pair: leaver in pair and not children.isdisjoint(pair))
            self.sign_children_in_again(family)

    @precondition(lambda self: len(self.world.children) > 1)
    @rule(who=picks)
    def grow_up(self, who):
        world, child = self.world, one_of(self.world.children, who)
        if guardian := self.acting_for(child)[0]:
            guardian.post(f"{child.route}/grow_up", PROOF).ok()
            world.grow_up(child)

    @rule(who=picks)
    def delete_an_account(self, who):
        world, person = self.world, one_of(self.world.active, who)
        actor, route = self.acting_for(person)
        is_last_adult = [each for each in person.family if not each.is_child] == [person]
        going, family = list(person.family) if is_last_adult else [person], person.family
        if actor and set(world.children) - set(going) and set(world.adults) - set(going):
            actor.delete(route, PROOF).ok(204)
            for each in going:
                world.remove(each)
            self.sign_children_in_again(family)

    def sign_children_in_again(self, family):
        for child in (each for each in family if each.is_child and each.get("/me").status == 401):
            # Not by the API, since the only guardian who is left may be banned.
            child.token = sessions.add_device(User.objects.get(id=child.id), name="Tablet")

    # Staff

    @rule(who=picks, whom=picks)
    def report(self, who, whom):
        reporter, reported = (one_of(self.world.active, pick) for pick in (who, whom))
        worked(reporter.post(f"/users/{reported.id}/report", {"reason": "child_safety"}))

    @rule(who=picks)
    def ban_or_pardon(self, who):
        world = self.world
        adult = one_of([each for each in world.people if not (each.is_child or each.is_guest)], who)
        if adult in world.banned:
            actions.reactivate(adult.id)
            adult.token = sessions.add_device(User.objects.get(id=adult.id), name="Phone")
            world.banned.remove(adult)
        elif adult and len(world.adults) > 1:
            deletion.finish(*deletion.begin_deactivation(adult.id, staff=self.staff, reason="No."))
            world.ban(adult)

    @rule(who=picks)
    def staff_rename(self, who):
        person = one_of(self.world.active, who)
        # Text from staff is no outsider's, so it has not the shape of a chosen name.
        self.world.rename_for_staff(person, self.world.new_name().replace("Zq", "Player "))
        actions.rename(person.id, to=person.name)

    # What must hold after every step

    @invariant()
    def a_child_reads_no_outsiders_text(self):
        self.pushes.clear()
        send_all()
        for child in self.world.children:
            pushed = [push for push in self.pushes if push["token"] == child.id]
            shown = set(CHOSEN_NAME.findall(all_that_is_shown(child) + str(pushed)))
            assert shown <= self.world.names_allowed_to(child), "an outsider's text"

    @invariant()
    def a_child_has_only_the_friends_that_a_guardian_chose(self):
        for child in self.world.children:
            friends = {self.world.find(each["player"]["id"]) for each in child.list("/me/friends")}
            chosen = {other for one, other in self.world.friends if one is child}
            assert friends == chosen, "a friend whom no guardian chose"

    @invariant()
    def nobody_sits_with_a_child_whom_the_rule_refuses(self):
        """A match that has started goes on, so it is judged as it starts."""
        for match in Match.objects.exclude(id__in=self.started).exclude(status="aborted"):
            people = [self.world.find(str(user.id)) for user in match.people]
            may_sit = self.world.may_meet if match.version else self.world.may_wait_together
            for child in (each for each in people if each.is_child):
                assert not match.is_public
                others = [each for each in people if each is not child]
                assert all(map(partial(may_sit, child), others)), "refused company"
            self.started |= {match.id} if match.version else set()

    @invariant()
    def nobody_reaches_a_child_whom_the_rule_refuses(self):
        phrases, notices = (model.objects.filter(id__gt=id) for model, id in self.last_seen.items())
        pairs = [(each.reader_id, each.sender_id) for each in phrases]
        pairs += [(each.user_id, each.params["by"]) for each in notices if "by" in each.params]
        for reader, sender in ([self.world.find(str(id)) for id in pair] for pair in pairs):
            if reader and reader.is_child and sender not in (reader, None):
                assert self.world.may_meet(reader, sender), "refused contact"
        for model in self.last_seen:
            self.last_seen[model] = max(model.objects.values_list("id", flat=True), default=0)

    @invariant()
    def every_notice_goes_out_and_no_dead_invitation_stays(self):
        assert not Delivery.objects.exclude(error="").exists(), "a notice that failed"
        shown = inbox.shown().filter(kind="invited").values_list("user", "match")
        pending = Invitation.objects.filter(Invitation.PENDING).values_list("user", "match")
        assert set(shown) <= set(pending), "an invitation that is over"

    @invariant()
    def no_export_shows_a_childs_report_of_a_guardian(self):
        for child in self.world.children if Report.objects.exists() else ():
            reports = child.get("/me/export").ok()["reports"]
            reported = {self.world.find(each["player"]) for each in reports}
            assert not reported & set(self.world.guardians_of(child))
