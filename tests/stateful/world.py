"""What the walk believes: who is whose family, and what each guardian has agreed to.

It is kept from the requests that succeeded, and never asks the server's rule of contact.
"""

import re
from itertools import count

from tests.support.api import PASSWORD, Caller

CHOSEN_NAME = re.compile(r"Zq\d+z")


class World:
    def __init__(self):
        self.people, self.blocks, self.banned = [], set(), set()
        self.friends = {}
        """By pairs, both ways round: the name that the first sees, if they are a child."""
        self.asked = {}
        """By child and asker: the names that the two had at the asking."""
        self.refusals = set()
        """Pairs in which the first's side has said no to the second."""
        self.clubs = []
        """A closed club stays here until the scheduler has emptied it."""
        self._numbers = count()

    def new_name(self):
        """Any text that a person chooses can be told by its shape, and is used once."""
        return f"Zq{next(self._numbers)}z"

    def add_adult(self):
        form = {"username": (name := self.new_name()), "password": PASSWORD}
        return self._add(Caller().post("/auth/register", form).ok(201), name, [])

    def add_guest(self):
        guest = self._add(Caller().post("/auth/guest").ok(201), None, [])
        guest.is_guest = True
        return guest

    def add_child(self, guardian):
        form = {"nickname": (name := self.new_name()), "password": PASSWORD}
        child = self._add(guardian.post("/me/children", form).ok(201), name, guardian.family)
        child.is_child, child.route = True, f"/me/children/{child.id}"
        child.put("/me/push", {"provider": "fcm", "token": child.id}).ok(204)
        return child

    def _add(self, session, name, family):
        person = Caller().signed_in(session)
        person.name, person.family, person.is_child, person.is_guest = name, family, False, False
        person.club_names = set()  # All that a guardian has agreed to, since notices keep them.
        family.append(person)
        self.people.append(person)
        return person

    @property
    def active(self):
        return [person for person in self.people if person not in self.banned]

    @property
    def children(self):
        return [person for person in self.active if person.is_child]

    @property
    def adults(self):
        return [person for person in self.active if not person.is_child]

    @property
    def open_clubs(self):
        return [club for club in self.clubs if club.is_open]

    def find(self, id):
        return next((person for person in self.people if person.id == id), None)

    def guardians_of(self, person):
        return [each for each in person.family if not each.is_child and each not in self.banned]

    def move(self, person, family):
        person.family.remove(person)
        person.family = family
        family.append(person)

    def remove(self, person):
        self.move(person, [])
        self.people.remove(person)
        self.blocks = {pair for pair in self.blocks if person not in pair}
        self.part(lambda one, other: person in (one, other))
        self._end_memberships(person)

    def ban(self, adult):
        self.banned.add(adult)
        self._end_memberships(adult)

    def grow_up(self, child):
        siblings = {each: child.name for each in child.family if each is not child}
        self.move(child, [])
        child.is_child, child.is_guest, child.name = False, True, None
        names = siblings | {
            one: name for (one, other), name in self.friends.items() if other is child
        }
        self.asked = {pair: each for pair, each in self.asked.items() if child not in pair}
        self.part(lambda *pair: child in pair and any(each.is_child for each in pair))
        self.asked |= {
            (one, child): (None, name)
            for one, name in names.items()
            if one.is_child and not self.are_kept_apart(one, child)
        }
        self._end_memberships(child)

    def _end_memberships(self, person):
        for club in self.clubs:
            club.take_out(person)

    def befriend(self, one, other, *, sees, is_seen_as):
        self.friends |= {(one, other): sees, (other, one): is_seen_as}
        for pair in ((one, other), (other, one)):
            self.asked.pop(pair, None)
            self.refusals.discard(pair)

    def refuse(self, one, other):
        self.refusals.add((one, other))
        self.part(lambda *pair: set(pair) == {one, other})

    def cut_ties(self, family):
        """A friendship or a request that a block ends counts as refused by this family."""
        for one, other in (*self.friends, *self.asked):
            if one in family and self.are_kept_apart(one, other):
                self.refusals.add((one, other))
        self.part(self.are_kept_apart)

    def approve_name(self, club, child, clubmate, name):
        """A child has one name for a person, so this replaces any other."""
        pair = child, clubmate
        for names in (self.friends, *(each.approved for each in self.clubs)):
            if pair in names or names is club.approved:
                names[pair] = name

    def rename_for_staff(self, person, name):
        """Whoever was given the name that staff have replaced gets the new one."""
        new = {person.name: name} if person.name else {}
        for names in (self.friends, *(club.approved for club in self.clubs)):
            names |= {pair: new.get(each, each) for pair, each in names.items()}
        self.asked = {pair: [new.get(n, n) for n in both] for pair, both in self.asked.items()}
        person.name = name

    def part(self, should):
        self.friends = {pair: name for pair, name in self.friends.items() if not should(*pair)}
        self.asked = {pair: names for pair, names in self.asked.items() if not should(*pair)}

    def are_kept_apart(self, one, other):
        def covers(blocker, blocked, near, far):
            if blocked in blocker.family:
                return (blocker, blocked) == (near, far)
            is_protected = near is blocker or (not blocker.is_child and near in blocker.family)
            return is_protected and far in blocked.family

        return any(covers(*each, one, other) or covers(*each, other, one) for each in self.blocks)

    def may_meet(self, child, other):
        return self._allows(child, other, self.open_clubs)

    def may_wait_together(self, child, other):
        """A lobby outlasts a closed club until the scheduler runs, though it may not start."""
        return self._allows(child, other, self.clubs)

    def _allows(self, child, other, clubs):
        if self.are_kept_apart(child, other):
            return False
        if other in child.family:
            return True
        guardians = {each for each in (*child.family, *other.family) if not each.is_child}
        has_ban = any(each in self.banned and len(each.family) > 1 for each in guardians)
        are_clubmates = any({child, other} <= set(club.children) for club in clubs)
        is_refused = not self.refusals.isdisjoint([(child, other), (other, child)])
        is_chosen = (child, other) in self.friends or (are_clubmates and not is_refused)
        return is_chosen and not has_ban

    def approved_for(self, child):
        """The name that a child sees for each outsider who has one. A friend's comes first."""
        sources = (*(club.approved for club in self.clubs), self.friends)
        return {two: name for each in sources for (one, two), name in each.items() if one is child}

    def names_allowed_to(self, child):
        family = {member.name for member in child.family}
        return {*self.approved_for(child).values(), *family, *child.club_names}
