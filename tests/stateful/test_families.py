import pytest

from accounts.contacts import names, rule
from accounts.friends import friend_requests, friends
from accounts.models import Block, Membership
from tests.stateful import walking
from tests.stateful.families import Families
from tests.stateful.leagues import Leagues
from tests.support.push import Fcm

pytestmark = pytest.mark.django_db


@pytest.fixture
def walk(configure, tmp_path, monkeypatch, settings):
    settings.TURNPOST_THROTTLE = False
    with Fcm() as fcm:
        configure(fcm.variables(tmp_path))
        monkeypatch.setattr(Families, "pushes", fcm.pushes, raising=False)
        yield walking.run


@pytest.mark.slow
def test_a_short_walk(walk):
    walk(Leagues, walks=2, steps=6)


@pytest.mark.slow
@pytest.mark.parametrize(("machine", "walks"), [(Families, 8), (Leagues, 4)])
def test_a_long_walk(walk, machine, walks):
    """Without clubs, a step costs half as much, and the families' own rules come twice as often."""
    walk(machine, walks=walks, steps=25)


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


def all_in_clubs_with(user):
    members = Membership.objects.admitted()
    return members.filter(club__in=members.filter(user=user).values("club"))


def let_a_club_admit_adults_to_children(monkeypatch):
    def known(user, really_known=rule.friends_and_family):
        return really_known(user) | {each.user_id for each in all_in_clubs_with(user)}

    monkeypatch.setattr(rule, "friends_and_family", known)


def let_a_club_ignore_refusals(monkeypatch):
    def clubmates(user, only=None):
        children = all_in_clubs_with(user).of_children() if user.is_child else ()
        return {each.user_id for each in children} - {user.id}

    monkeypatch.setattr(rule, "clubmates", clubmates)


def show_a_child_a_clubs_present_name(monkeypatch):
    monkeypatch.setattr(names, "of_club", lambda membership: membership.club.name)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("machine", "undo", "finding"),
    [
        (Families, show_a_child_present_names, "an outsider's text"),
        (Families, let_a_code_admit_at_once, "a friend whom no guardian chose"),
        (Families, let_a_block_cover_two_people, "a friend whom no guardian chose|refused co"),
        (Families, let_a_ban_cover_one_person, "refused co"),
        (Leagues, let_a_club_admit_adults_to_children, "an adult at a child's|refused co"),
        (Leagues, let_a_club_ignore_refusals, "refused co|a wrong pairing"),
        (Leagues, show_a_child_a_clubs_present_name, "a club's wrong name"),
    ],
)
def test_the_walk_finds_a_fix_that_is_undone(walk, monkeypatch, machine, undo, finding):
    undo(monkeypatch)
    with pytest.raises(AssertionError, match=finding):
        walk(machine, walks=40, steps=25)  # It stops at the first finding.
