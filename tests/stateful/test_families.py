from functools import partial

import pytest

from accounts.contacts import names, rule
from accounts.friends import friend_requests, friends
from accounts.models import Block
from tests.stateful import walking
from tests.stateful.families import Families
from tests.support.push import Fcm

pytestmark = pytest.mark.django_db


@pytest.fixture
def walk(configure, tmp_path, monkeypatch, settings):
    settings.TURNPOST_THROTTLE = False
    with Fcm() as fcm:
        configure(fcm.variables(tmp_path))
        monkeypatch.setattr(Families, "pushes", fcm.pushes, raising=False)
        yield partial(walking.run, Families)


def test_a_short_walk(walk):
    walk(walks=2, steps=12)


@pytest.mark.slow
def test_a_long_walk(walk):
    walk(walks=10, steps=25)


def show_a_child_present_names(monkeypatch):
    monkeypatch.setattr(names, "standing_in", lambda user, name: names.Name(names.offered(user)))


def let_a_code_admit_at_once(monkeypatch):
    def admit(*, child, asker, name_of_asker, name_of_child):
        agreed = {asker: name_of_asker, child: name_of_child}
        return friends.make(asker, child, names=agreed, by=asker)

    monkeypatch.setattr(friend_requests, "leave_waiting", admit)


def let_a_block_cover_two_people(monkeypatch):
    def kept_from(user):
        blocked = Block.objects.filter(user=user).values_list("blocked", flat=True)
        return {*blocked, *Block.objects.filter(blocked=user).values_list("user", flat=True)}

    monkeypatch.setattr(rule, "kept_from", kept_from)


def let_a_ban_cover_one_person(monkeypatch):
    monkeypatch.setattr(rule, "has_banned_guardian", lambda user: False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("undo", "finding"),
    [
        (show_a_child_present_names, "an outsider's text"),
        (let_a_code_admit_at_once, "a friend whom no guardian chose"),
        (let_a_block_cover_two_people, "a friend whom no guardian chose|refused co"),
        (let_a_ban_cover_one_person, "refused co"),
    ],
)
def test_the_walk_finds_a_fix_that_is_undone(walk, monkeypatch, undo, finding):
    undo(monkeypatch)
    with pytest.raises(AssertionError, match=finding):
        walk(walks=40, steps=25)  # It stops at the first finding.
