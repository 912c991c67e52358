"""What a club allows its children, and what it does not allow adults."""

from types import SimpleNamespace

import pytest

from accounts.moderation import actions
from games.players import deletion
from tests.support.api import MANIACS, start
from tests.support.clubs import admit, approve_all, ask, clubmates_route, new_club, refuse
from tests.support.families import PROOF, called, code_of, heard, say_hello, texts

pytestmark = pytest.mark.django_db


@pytest.fixture
def at(now, ada, ben, cleo):
    """Ada leads a club with Ben's Mia and Cleo's Tom."""
    mia, tom = ben.add_child("Mia"), cleo.add_child("Tom")
    return SimpleNamespace(mia=mia, tom=tom, club=new_club(ada, mia, tom))


def invite(host, guest):
    return host.post("/matches", {"game": MANIACS, "seat_count": 3, "invite": [guest.id]})


def name_of(other, *, for_, club):
    rows = for_.list(f"{club['route']}/members")
    return next((called(m["player"]) for m in rows if m["player"]["id"] == other.id), None)


def test_a_child_joins_through_a_guardian_who_sees_the_leaders_first(ada, ben, cleo):
    club, mia = new_club(ada), ben.add_child("Mia")
    mia.post("/clubs/join", {"code": club["code"]}).refused(403, "forbidden")
    cleo.post("/clubs/join", {"code": club["code"], "child": mia.id}).refused(404, "not_found")
    shown = ben.get(f"/club_codes/{club['code']}").ok()
    assert [called(each) for each in shown["leaders"]] == ["ada"]
    assert any("No adult can invite" in line for line in shown["allows"])

    ada.patch(club["route"], {"name": "Meet me at the gate"}).ok()
    ask(club, mia, club_name=shown["name"]).ok(202)
    [request] = ada.list(f"{club['route']}/requests")
    assert (called(request["player"]), called(request["guardians"][0])) == ("Mia", "ben")
    ada.post(f"{club['route']}/requests/{mia.id}").ok(201)
    assert "gate" not in str([mia.list("/clubs"), mia.inbox(), mia.get("/me/export").json])
    ben.patch(f"{mia.route}/clubs/{club['id']}", {"name": "School"}).ok(204)
    assert mia.get(club["route"]).ok()["name"] == "School"


def test_clubmates_can_play_and_speak(at):
    match = start(at.mia, at.tom)
    say_hello(at.mia, match)
    assert heard(at.tom, match) == [at.mia.name]
    at.tom.prefer(invites_from="friends").ok()
    invite(at.mia, at.tom).refused(403, "forbidden")


def test_no_adult_gains_a_way_to_a_child(anyone, at, ada, cleo):
    admit(ada, at.club, dev := anyone.register("dev"))
    lobby = invite(at.tom, at.mia).ok(201)
    for adult in (ada, dev):
        invite(adult, at.mia).refused(403, "forbidden")
        invite(at.mia, adult).refused(403, "forbidden")
        adult.join(lobby).refused(403, "forbidden")
    cleo.join(lobby).refused(403, "forbidden")
    names = [name_of(at.mia, for_=each, club=at.club) for each in (ada, cleo, dev)]
    assert names == ["Mia", "Mia", None]
    assert name_of(ada, for_=at.mia, club=at.club) != "ada"


def test_a_clubmate_has_the_generated_name_until_a_guardian_approves_one(at, cleo):
    assert name_of(at.tom, for_=at.mia, club=at.club) == at.tom.name
    approve_all(at.mia, at.club)
    cleo.patch(at.tom.route, {"nickname": "Come outside"}).ok()
    assert name_of(at.tom, for_=at.mia, club=at.club) == "Tom"
    assert name_of(at.mia, for_=at.tom, club=at.club) == at.mia.name
    assert called(at.mia.create(invite=["tom"])["invited"][0]) == "Tom"

    names = {"names": [{"player": at.tom.id, "name": "0170 5551234"}]}
    answer = at.mia.guardian.patch(clubmates_route(at.mia, at.club), names)
    answer.refused(400, "invalid", field="names.0.name")


def test_a_child_has_one_name_for_a_person(at, ada, ben):
    other = new_club(ada, at.mia, at.tom, name="Chess")
    ben.introduce(at.mia, at.tom)
    for club, name in ((at.club, "Tommy"), (other, "Thomas"), (at.club, "Tom B")):
        names = {"names": [{"player": at.tom.id, "name": name}]}
        ben.patch(clubmates_route(at.mia, club), names).ok(204)
        assert name_of(at.tom, for_=at.mia, club=other) == name


def test_staff_change_an_approved_name_too(at):
    approve_all(at.mia, at.club)
    actions.rename(at.tom.id, to="Kim")
    assert name_of(at.tom, for_=at.mia, club=at.club) == "Kim"


def test_guardians_are_told_of_each_child_and_mailed_once_for_a_class(wait, at, anyone, ada, ben):
    dev = anyone.register("dev")
    for nickname in ("Zed", "Uma"):
        admit(ada, at.club, dev.add_child(nickname))
    assert [text.partition(", has")[0] for text in texts(ben, "clubmate")] == [
        "Tom, a child of cleo",
        "Zed, a child of dev",
        "Uma, a child of dev",
    ]
    assert wait(5).count(("ben", "A child h")) == 1
    behind = ben.list(clubmates_route(at.mia, at.club))
    assert sorted(called(each["guardians"][0]) for each in behind) == ["cleo", "dev", "dev"]

    wait(3600)
    admit(ada, at.club, dev.add_child("Kim"))
    assert ("ben", "A child h") in wait(5)


def refusal(at):
    refuse(at.mia, at.club, at.tom).ok(204)


def a_refused_friend_request(at):
    at.tom.guardian.post(f"{at.tom.route}/friends", code_of(at.mia)).ok(202)
    at.mia.guardian.delete(f"{at.mia.route}/friend_requests/{at.tom.id}").ok(204)


def an_ended_friendship(at):
    at.mia.guardian.introduce(at.mia, at.tom)
    at.mia.guardian.delete(f"{at.mia.route}/friends/{at.tom.id}").ok(204)


def refusing_a_friend(at):
    at.mia.guardian.introduce(at.mia, at.tom)
    refusal(at)


def a_block(at):
    at.mia.guardian.put(f"/me/blocks/{at.tom.guardian.id}").ok(204)


def a_ban(at):
    deletion.finish(*deletion.begin_deactivation(at.tom.guardian.id, staff=None, reason=""))


def leaving(at):
    at.tom.delete(f"{at.club['route']}/members/{at.tom.id}").ok(204)


def growing_up(at):
    at.tom.guardian.post(f"{at.tom.route}/grow_up", PROOF).ok()
    assert at.tom.list("/clubs") == []


def closing(at):
    at.leader.delete(at.club["route"]).ok(204)
    at.wait(5)


ENDS = [refusal, a_refused_friend_request, an_ended_friendship, refusing_a_friend]
ENDS += [a_block, a_ban, leaving, growing_up, closing]


@pytest.mark.parametrize("end", ENDS)
def test_what_ends_contact_ends_it_everywhere(wait, at, ada, end):
    at.leader, at.wait = ada, wait
    match, lobby = start(at.mia, at.tom), invite(at.tom, at.mia).ok(201)
    at.tom.do("nudge", match).ok()
    end(at)
    assert (at.mia.list("/me/invitations"), at.mia.inbox("nudge")) == ([], [])
    at.mia.join(lobby).refused(403, "forbidden")
    invite(at.tom, at.mia).refused(403, "forbidden")
    invite(at.mia, at.tom).refused(403, "forbidden")
    say_hello(at.tom, match)
    assert (heard(at.mia, match), at.mia.see(match)["status"]) == ([], "active")


def test_only_the_guardian_who_refused_can_allow_again(at, ben, cleo):
    refusal(at)
    assert name_of(at.tom, for_=at.mia, club=at.club) is None
    assert name_of(at.mia, for_=at.tom, club=at.club) == at.mia.name
    assert [each["refused"] for each in cleo.list(clubmates_route(at.tom, at.club))] == [False]
    cleo.delete(f"{clubmates_route(at.tom, at.club)}/{at.mia.id}/refusal").ok(204)
    invite(at.tom, at.mia).refused(403, "forbidden")
    ben.delete(f"{clubmates_route(at.mia, at.club)}/{at.tom.id}/refusal").ok(204)
    invite(at.tom, at.mia).ok(201)


def test_leaving_takes_the_names_away(at, ada, ben):
    approve_all(at.mia, at.club)
    match = start(at.mia, at.tom)
    leaving(at)
    for viewer in (at.mia, ben):
        assert called(viewer.see(match)["seats"][1]["player"]) == at.tom.name
    assert called(ada.get(f"/users/{at.tom.id}").ok()["player"]) == at.tom.name


def test_a_child_who_has_come_and_gone_can_be_traced_and_refused(at, ada, ben):
    leaving(at)
    assert texts(ben, "clubmate")[0].startswith(f"{at.tom.name}, a child of cleo, has joined")
    refusal(at)
    admit(ada, at.club, at.tom)
    invite(at.tom, at.mia).refused(403, "forbidden")


def test_the_club_is_told_of_a_childs_new_guardian(anyone, at, ada, ben, cleo):
    cleo.share_family_with(dev := anyone.register("dev"))
    dev.put(f"/me/blocks/{anyone.guest().id}").ok(204)  # It has the family reviewed again.
    for reader in (ada, ben):
        [told] = [text for text in texts(reader, "clubmate") if "is now" in text]
        assert told.startswith("Tom, who is in Class 3B, is now a child of cleo and dev.")


def test_a_block_hides_a_new_child_and_its_end_brings_nobody_together(at, ada, ben, cleo):
    a_block(at)
    admit(ada, at.club, zoe := ben.add_child("Zoe"))
    shown = [cleo.inbox("clubmate"), cleo.list(clubmates_route(at.tom, at.club))]
    assert (shown, name_of(zoe, for_=cleo, club=at.club)) == ([[], []], None)
    ben.delete(f"/me/blocks/{cleo.id}").ok(204)
    invite(at.tom, at.mia).ok(201)
    invite(zoe, at.tom).refused(403, "forbidden")
