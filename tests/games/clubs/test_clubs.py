"""Making, joining, leading and closing a club."""

import pytest
from django.test import Client

from accounts.models import Club, Membership, Report
from games.players import deletion
from tests.support.api import PASSWORD
from tests.support.clubs import admit, ask, new_club
from tests.support.families import PROOF, called, texts

pytestmark = pytest.mark.django_db


def members(viewer, club):
    return {called(m["player"]): m["role"] for m in viewer.list(f"{club['route']}/members")}


def test_a_leader_admits_each_member(ada, ben, cleo):
    club = new_club(ada, name="  Mrs O’Neil's  class (3B) ")
    assert (club["name"], club["role"]) == ("Mrs O'Neil's class (3B)", "leader")
    for _ in range(2):
        typed = club["code"].lower().replace("-", " ")
        assert ben.post("/clubs/join", {"code": typed}).ok(202)["status"] == "waiting"
    ask(club, cleo).ok(202)
    assert (ben.list("/clubs"), len(ben.list("/me/club_requests"))) == ([], 1)
    assert len(texts(ada, "club_request")) == 2

    ada.post(f"{club['route']}/requests/{ben.id}").ok(201)
    ada.post(f"{club['route']}/requests/{ben.id}").ok(200)
    ada.delete(f"{club['route']}/requests/{cleo.id}").ok(204)
    ada.post(f"{club['route']}/requests/{cleo.id}").refused(404, "not_found")
    assert members(ben, club) == {"ada": "leader", "ben": "member"}
    assert (texts(ada), texts(cleo)) == ([], [])
    assert texts(ben) == ["You are now in Mrs O'Neil's class (3B)."]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("x" * 41, "max_length"),
        ("<b>Chess</b>", "invalid"),
        ("()", "invalid"),
        ("Call 0170 5551234", "contact_details"),
        ("see example.com", "contact_details"),
        ("Stupid kids", "abuse"),
        ("b!tch", "abuse"),
        ("Turnpost staff", "impersonation"),
    ],
)
def test_a_name_is_filtered(ada, name, code):
    refusal = ada.post("/clubs", {"name": name}).refused(400, "invalid", field="name")
    assert refusal["errors"][0]["code"] == code


def test_a_word_that_is_blocked_later_hides_the_name(settings, ada):
    club = new_club(ada, name="Grumble club")
    settings.TURNPOST_BLOCKED_WORDS = ["grumble"]
    assert ada.get(club["route"]).ok()["name"] == "A club"


def test_a_double_tap_makes_one_club(ada):
    key = {"Idempotency-Key": "once"}
    made = ada.post("/clubs", {"name": "Chess"}, headers=key).ok(201)
    assert ada.post("/clubs", {"name": "Chess"}, headers=key).ok(200) == made
    ada.post("/clubs", {"name": "Go"}, headers=key).refused(422, "idempotency_key_reused")


def test_a_guest_can_join_but_not_lead(anyone, ada):
    guest = anyone.guest()
    guest.post("/clubs", {"name": "Chess"}).refused(403, "forbidden")
    club = new_club(ada, guest)
    ada.put(f"{club['route']}/leaders/{guest.id}").refused(403, "forbidden")
    assert "ada" not in members(guest, club)


def test_a_new_code_ends_the_old_one_and_its_link(ada, ben):
    club = new_club(ada, name="Tom & Co")
    page = Client().get(club["join_url"]).text
    assert "Tom &amp; Co" in page
    assert f"#/join-club/{club['code']}" in page
    renewed = ada.post(f"{club['route']}/code").ok()
    ask(club, ben).refused(404, "not_found")
    assert Client().get(club["join_url"]).status_code == 404
    ask(renewed, ben).ok(202)


def test_guessing_codes_is_limited(settings, ada, ben):
    club, settings.TURNPOST_LIMITS = new_club(ada), {"club_codes": 2}
    ben.get("/club_codes/BBBB").refused(404, "not_found")
    ben.post("/clubs/join", {"code": "CCCC"}).refused(404, "not_found")
    ask(club, ben).refused(429, "throttled")


def test_the_quotas(settings, anyone, ada, ben, cleo):
    settings.TURNPOST_LIMITS = {"clubs": 1, "club_members": 2}
    club, dev = new_club(ada), anyone.register("dev")
    ada.post("/clubs", {"name": "Another"}).refused(409, "quota_exceeded")
    ask(club, cleo).ok(202)
    admit(ada, club, ben)
    ada.post(f"{club['route']}/requests/{cleo.id}").refused(409, "quota_exceeded")
    ask(club, dev).refused(409, "quota_exceeded")
    ask(new_club(dev), ben).refused(409, "quota_exceeded")


def test_somebody_whom_a_leader_has_blocked_finds_no_club(ada, ben, cleo):
    club, tom = new_club(ada), ben.add_child("Tom")
    ask(club, cleo).ok(202)
    for blocked in (ben, cleo):
        ada.put(f"/me/blocks/{blocked.id}").ok(204)
    wrong = ben.get("/club_codes/BBBB").json["detail"]
    assert ask(club, tom).refused(404, "not_found")["detail"] == wrong
    assert ada.list(f"{club['route']}/requests") == []
    ada.post(f"{club['route']}/requests/{cleo.id}").refused(404, "not_found")


def test_a_blocked_leader_sends_no_text_by_the_clubs_name(ada, ben):
    club = new_club(ada, ben)
    ben.put(f"/me/blocks/{ada.id}").ok(204)
    ada.patch(club["route"], {"name": "Answer me Ben"}).ok()
    ada.put(f"{club['route']}/leaders/{ben.id}").ok()
    assert (len(texts(ben)), "Answer" in str(ben.inbox())) == (2, False)


def test_a_later_leader_cannot_remove_an_earlier_one(ada, ben):
    club = new_club(ada, ben)
    ada.delete(f"{club['route']}/leaders/{ada.id}").refused(403, "forbidden")
    ada.put(f"{club['route']}/leaders/{ben.id}").ok()
    for path in (f"/leaders/{ada.id}", f"/members/{ada.id}", ""):
        ben.delete(club["route"] + path).refused(403, "forbidden")
    ada.delete(f"{club['route']}/members/{ben.id}").ok(204)
    assert texts(ben)[-1] == "You were removed from Class 3B."


def leave(leader, club):
    leader.delete(f"{club['route']}/members/{leader.id}").ok(204)


def be_deleted(leader, club):
    leader.delete("/me", {"password": PASSWORD}).ok(204)


def be_banned(leader, club):
    deletion.finish(*deletion.begin_deactivation(leader.id, staff=None, reason=""))


@pytest.mark.parametrize("go", [leave, be_deleted, be_banned])
def test_a_club_outlives_its_founder_only_with_another_leader(wait, ada, ben, cleo, go):
    mia = cleo.add_child("Mia")
    club = new_club(ada, ben, mia)
    ada.put(f"{club['route']}/leaders/{ben.id}").ok()
    assert texts(cleo)[-1].startswith("ben is now a leader of Class 3B")
    ben.patch(club["route"], {"name": "Class 4B"}).ok()
    go(ada, club)
    assert members(ben, club) == {"ben": "leader", "Mia": "member"}

    go(ben, club)
    assert (texts(cleo)[-1], texts(mia)[-1]) == ("Class 4B has closed.", "Class 3B has closed.")
    assert mia.list("/clubs") == []
    ask(club, cleo).refused(404, "not_found")
    wait(5)
    assert not Membership.objects.exists()
    assert list(Club.objects.values_list("name", "is_emptying")) == [("", False)]


def test_a_report_of_the_name_is_about_whoever_gave_it(ada, ben, cleo):
    mia = cleo.add_child("Mia")
    club = new_club(ada, ben, mia)
    ada.put(f"{club['route']}/leaders/{ben.id}").ok()
    ben.patch(club["route"], {"name": "Rotten Eggs"}).ok()
    cleo.post(f"/users/{ben.id}/report", {"reason": "offensive_name"}).ok(204)
    for _ in range(2):
        cleo.post(f"/club_codes/{club['code']}/report").ok(204)
    [report] = Report.objects.exclude(club=None)
    assert (str(report.user_id), report.username) == (ben.id, "Rotten Eggs")


def test_export_and_erasure(ada, ben):
    mia = ben.add_child("Mia")
    club = new_club(ada, mia)
    [exported] = ben.get(f"{mia.route}/export").ok()["clubs"]
    assert (exported["club"], exported["name"]) == (club["id"], "Class 3B")
    ben.delete(mia.route, PROOF).ok(204)
    assert (members(ada, club), Membership.objects.count()) == ({"ada": "leader"}, 1)
