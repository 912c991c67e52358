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

    def befriend(self, one, other, *, sees, is_seen_as):
        self.friends |= {(one, other): sees, (other, one): is_seen_as}
        for pair in ((one, other), (other, one)):
            self.asked.pop(pair, None)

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
        if self.are_kept_apart(child, other):
            return False
        if other in child.family:
            return True
        guardians = {each for each in (*child.family, *other.family) if not each.is_child}
        has_ban = any(each in self.banned and len(each.family) > 1 for each in guardians)
        return (child, other) in self.friends and not has_ban

    def names_allowed_to(self, child):
        approved = {name for (one, _), name in self.friends.items() if one is child}
        return approved | {member.name for member in child.family}
