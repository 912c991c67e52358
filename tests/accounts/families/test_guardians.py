"""A family with several guardians, and what each can do for a child."""

from functools import partial

import pytest
from django.test import Client

from accounts.models import User
from accounts.models.users import UserManager
from accounts.sign_in import identities
from accounts.sign_in.identity_tokens import Proof
from games.live.subscriptions import read_facts
from games.players import deletion
from games.scheduler import sweeps
from tests.games.players.test_deletion import everything_stored
from tests.support.api import DAY, HOUR, MANIACS, PASSWORD, column, deadline, start
from tests.support.families import PROOF, askers, called, code_of, friends, texts
from tests.support.threads import together

pytestmark = pytest.mark.django_db

NIGHT = {"start": "19:00:00", "end": "07:00:00"}


def family(player):
    return {part: [*map(called, people)] for part, people in player.get("/me/family").ok().items()}


def new_code(guardian):
    return {"code": guardian.post("/me/family/code", PROOF).ok(201)["code"]} | PROOF


def remove(guardian, other):
    return guardian.delete(f"/me/family/guardians/{other.id}", PROOF)


def pair(anyone, child, guardian=None):
    code = (guardian or child.guardian).post(f"{child.route}/pairing_code", PROOF).ok(201)["code"]
    return anyone.signed_in(anyone.post("/auth/transfer", {"code": code.lower()}).ok())


def statuses(*players):
    return [player.get("/me").status for player in players]


def test_a_guardian_joins_with_their_children(anyone, ada, ben, cleo, mia, lily):
    code = new_code(ada)
    cleo.post("/me/family/join", {"code": code["code"]}).refused(400, "invalid", field="password")
    anyone.guest().post("/me/family/join", code).refused(403, "forbidden")
    ada.post("/me/family/join", code).refused(400, "invalid", field="code")
    anyone.post("/auth/transfer", {"code": code["code"]}).refused(401, "wrong_credentials")
    cleo.post("/me/family/join", code).ok()
    ben.post("/me/family/join", code).refused(404, "not_found")
    for member in (ada, cleo, mia, lily):
        assert family(member) == {"guardians": ["ada", "cleo"], "children": ["Mia", "Lily"]}
    assert lily.get("/me").ok()["guardian"] == ada.id
    assert cleo.patch(mia.route, {"nickname": "Mimi"}).ok()["nickname"] == "Mimi"
    assert mia.create(seat_count=3, invite=["lily", "cleo"])["free_seats"] == 0
    assert texts(ada, "family")[0].startswith("cleo is now a guardian")
    assert ada.get("/me/export").ok()["guardians"] == [cleo.id]
    cleo.post("/me/family/join", new_code(ben)).refused(403, "forbidden")


def test_a_family_has_four_guardians_and_a_code_lasts_an_hour(now, anyone, ada):
    first, *others, fifth = (anyone.register(f"adult{number}") for number in range(4))
    code = new_code(ada)
    now.shift(HOUR)
    first.post("/me/family/join", code).refused(404, "not_found")
    for other in (first, *others):
        ada.share_family_with(other)
    fifth.post("/me/family/join", new_code(ada)).refused(409, "quota_exceeded")


@pytest.mark.parametrize("how", ["leaves", "is deleted"])
def test_children_stay_when_one_guardian_goes_and_go_with_the_last(anyone, ada, dad, mia, how):
    adas, dads, code = pair(anyone, mia), pair(anyone, mia, dad), code_of(mia)
    unused = ada.post(f"{mia.route}/pairing_code", PROOF).ok(201)["code"]
    match = start(dads, dad)
    (remove(ada, ada) if how == "leaves" else ada.delete("/me", PROOF)).ok(204)
    assert statuses(mia, adas, dads) == [401, 401, 200]
    anyone.post("/auth/transfer", {"code": unused}).refused(401, "wrong_credentials")
    anyone.guest().post("/me/friends", code).refused(404, "not_found")
    assert ada.get(f"/matches/{match['id']}").status in (401, 404)
    assert (dads.get("/me").ok()["guardian"], len(dad.inbox("family"))) == (dad.id, 1)
    remove(dad, dad).refused(403, "forbidden")
    dad.delete("/me", PROOF).ok(204)
    assert (statuses(dads), "'mia'" in everything_stored()) == ([401], False)


def test_only_a_later_guardian_is_removed_and_they_leave_the_childrens_tables(ada, dad, mia):
    dad.post("/me/friends", code_of(mia)).ok(201)
    dad.join(lobby := mia.create(seat_count=3)).ok()
    remove(dad, ada).refused(403, "forbidden")
    remove(ada, dad).ok(204)
    assert len(mia.see(lobby)["seats"]) == 1
    assert texts(dad, "family") == ["Another guardian has removed you from the family."]
    assert (dad.list("/me/children"), family(mia)["guardians"]) == ([], ["ada"])


def test_a_guardian_who_leaves_while_the_other_is_deleted_is_spared(monkeypatch, ada, dad, mia):
    lock_all = UserManager.lock_all

    def after_he_has_left(self, ids):
        monkeypatch.setattr(UserManager, "lock_all", lock_all)
        remove(dad, dad).ok(204)
        return lock_all(self, ids)

    monkeypatch.setattr(UserManager, "lock_all", after_he_has_left)
    deletion.erase(ada.id)
    assert statuses(ada, mia, dad) == [401, 401, 200]


@pytest.mark.django_db(transaction=True)
def test_no_race_leaves_a_child_without_a_guardian(anyone):
    for number in range(4):
        one, other = (anyone.register(f"{name}{number}") for name in ("mum", "dad"))
        one.share_family_with(other)
        child = one.add_child("Mia")
        leave = partial(remove, other, other)
        add = partial(other.post, "/me/children", {"nickname": "Tom"})
        answers = together(partial(remove, one, one), leave, add, partial(one.delete, "/me", PROOF))
        assert max(answer.status for answer in answers) < 500
        assert statuses(other) == [200]
        for each in User.objects.exclude(guardian=None):
            assert each.guardian.is_active, child.id
            assert each.guardian == each.guardians().first()


@pytest.mark.parametrize("how", ["a new password", "signing out everywhere", "staff"])
def test_a_token_that_needed_no_password_ends_with_the_guardians_own(anyone, ada, dad, mia, how):
    def fetch(guardian, **body):
        return anyone.signed_in(guardian.post(f"{mia.route}/token", body).ok(201))

    ada.post(f"{mia.route}/token", {"password": "guess"}).refused(400, "invalid", field="password")
    ada.post(f"{mia.route}/pairing_code").refused(400, "invalid", field="password")
    ending = [mia, fetch(ada)]
    lasting = [fetch(ada, **PROOF), ada.add_child("Tom", **PROOF), pair(anyone, mia), fetch(dad)]
    if how == "a new password":
        ada.post("/auth/change_password", PROOF | {"new_password": "fig-lantern-17"}).ok(204)
    elif how == "staff":
        (user := User.objects.get(id=ada.id)).set_password("fig-lantern-17")
        user.save()
    else:
        ada.delete("/me/devices?keep_current=true").ok(204)
    assert (statuses(*ending), statuses(*lasting)) == ([401] * 2, [200] * 4)


def test_with_no_password_a_fresh_sign_in_stands_in_for_it(now, anyone):
    def sign_in():
        proof = Proof("apple", "001", "com.example.games")
        _, token, _ = identities.sign_in(proof, code="", device_name="Phone", network="")
        return type(anyone)(token)

    mia = (phone := sign_in()).add_child("Mia")
    now.shift(601)
    for answer in (
        phone.post("/me/family/code"),
        phone.post(f"{mia.route}/pairing_code"),
        phone.post(f"{mia.route}/grow_up"),
        # Each of these would be a way round the others.
        phone.post("/auth/transfer_code"),
        phone.post("/auth/upgrade", {"username": "eve", "password": PASSWORD}),
        phone.patch("/me", {"email": "eve@example.com"}),
    ):
        assert answer.refused(403, "forbidden")["reason"] == "sign_in_again"
    sign_in().post("/me/family/code").ok(201)


def test_a_guardian_opens_watches_and_ends_a_match_without_a_seat(ada, dad, ben, mia, tom):
    form, key = {"game": MANIACS, "seat_count": 2, "invite": [tom.id]}, {"Idempotency-Key": "k"}
    match = ada.post(f"{mia.route}/matches", form, headers=key).ok(201)
    assert ada.post(f"{mia.route}/matches", form, headers=key).ok(200)["id"] == match["id"]
    assert (match["status"], match["host"]["id"]) == ("active", mia.id)
    watched = dad.see(match)
    assert (watched["you"], watched["legal_actions"]) == (None, [])
    assert sorted(map(called, column(watched, "player"))) == ["Mia", "Tom"]
    ben.get(f"/matches/{match['id']}").refused(404, "not_found")

    for each in (match, match, tom.create(), mia.create(invite=[tom.id])):
        dad.post(f"{tom.route}/matches/{each['id']}/leave").ok(204)
    assert sorted(column(mia.see(match), "status")) == ["playing", "resigned"]
    assert tom.list("/me/invitations") == tom.list("/matches?status=open") == []
    dad.post(f"{tom.route}/matches/{ben.create()['id']}/leave").refused(404, "not_found")


def test_a_guardian_watches_only_while_they_are_one(ada, dad, mia):
    lobby = mia.create(invite=[ada.id])
    watched = dad.see(lobby)
    assert (watched["invited"][0]["id"], watched["join_code"]) == (ada.id, lobby["join_code"])
    response = Client().get(
        f"/api/v1/me/events?watch={lobby['id']}", headers={"Authorization": f"Bearer {dad.token}"}
    )
    subscription = response.stream.subscription
    assert subscription.device in read_facts([subscription]).revisions
    remove(ada, dad).ok(204)
    assert read_facts([subscription]).revisions == {}


def test_quiet_hours_from_a_guardian_are_not_the_childs_to_change(ada, mia):
    route = f"{mia.route}/preferences"
    assert ada.patch(route, {"quiet_hours": NIGHT}).ok() == mia.get("/me/preferences").ok()
    assert mia.get("/me").ok()["quiet_hours_locked"]
    for change in ({"quiet_hours": None}, {"time_zone": "Asia/Tokyo"}):
        mia.prefer(**change).refused(403, "forbidden")
    mia.prefer(quiet_hours=NIGHT, hear_phrases=False).ok()
    ada.patch(route, {"quiet_hours": None}).ok()
    mia.prefer(quiet_hours=NIGHT).ok()
    mia.prefer(quiet_hours=None).ok()


def test_a_guardian_sets_a_childs_vacation(now, ada, mia):
    match, route = start(mia, ada), f"{mia.route}/vacation"
    assert ada.put(route, {"until": "2027-01-05T00:00:00Z"}).ok() == mia.get("/me/vacation").ok()
    assert mia.see(match)["waiting_on"][0]["deadline"] is None
    ada.delete(route).ok(204)
    assert (ada.get(route).ok()["until"], ada.get("/me/vacation").ok()["until"]) == (None, None)


@pytest.mark.parametrize("reminders", [[], [50, 90]])
def test_guardians_are_told_when_a_childs_turn_is_about_to_be_lost(
    wait, ada, dad, ben, mia, reminders
):
    ada.introduce(mia, ben)
    ada.patch(f"{mia.route}/friends/{ben.id}", {"name": "Grandpa"}).ok()
    mia.prefer(reminders=reminders).ok()
    match = start(mia, ben)
    wait(1)
    assert wait(0.8 * DAY) == []
    assert wait(0.11 * DAY) == [("ada", "Your chil"), ("dad", "Your chil")]
    [notice] = dad.inbox("childs_reminder")
    assert notice["text"].startswith("Mia has still to move in ANiMaL MaNiacS! with Grandpa. Their")
    assert len(mia.ever_told("reminder")) == len(reminders)
    etag = {"If-None-Match": dad.get("/me/summary").headers["ETag"]}
    mia.move(match)
    dad.get("/me/summary", headers=etag).ok(200)
    assert dad.inbox("childs_reminder") == []


def test_a_child_grows_up(ada, ben, cleo, mia, tom, lily):
    for friend in (ben, lily):
        ada.introduce(mia, friend)
    match, code = start(mia, lily), code_of(mia)
    lobbies = [child.create(seat_count=3, invite=[mia.id]) for child in (tom, lily)]
    ada.post(f"{mia.route}/grow_up").refused(400, "invalid", field="password")
    user = ada.post(f"{mia.route}/grow_up", PROOF).ok()
    assert (user["guardian"], user["nickname"], user["guest"]) == (None, None, True)
    ada.delete("/me/devices?keep_current=true").ok(204)
    ada.get(f"{mia.route}/export").refused(404, "not_found")
    cleo.post("/me/friends", code).refused(404, "not_found")

    mia.post("/auth/upgrade", {"username": "see you at six", "password": PASSWORD}).ok()
    assert (mia.see(match)["status"], mia.list("/me/invitations")) == ("active", [])
    assert (friends(mia), friends(lily), askers(lily)) == (["ben"], [], ["Mia"])
    assert "six" not in str([lily.see(match), lily.see(lobbies[1])])
    cleo.post(f"{lily.route}/friend_requests/{mia.id}").ok(201)
    assert friends(lily) == ["Mia"]


def test_growing_up_ends_borrowed_tokens_and_asks_about_siblings(anyone, ada, mia, tom):
    tablet = pair(anyone, mia)
    ada.post(f"{mia.route}/grow_up", PROOF).ok()
    assert (statuses(mia, tablet), askers(tom)) == ([401, 200], ["Mia"])


def test_a_child_with_no_device_cannot_grow_up(ada, mia):
    ada.delete(f"{mia.route}/devices").ok(204)
    assert "Pair" in ada.post(f"{mia.route}/grow_up", PROOF).refused(403, "forbidden")["detail"]


def test_the_admin_shows_a_childs_people_and_finds_a_nickname(boss, ada, dad, ben):
    zoe = ada.add_child("Zoë")
    ada.introduce(zoe, ben)
    assert zoe.name in boss.read("accounts/user/?q=+ZOE%CC%88")
    page = boss.read(f"accounts/user/{zoe.id}/change/")
    assert "Guardian ada Guardian dad Friends 1 Friend ben , known to the child as ben" in page


def test_time_for_every_clock_reaches_the_givers_family_too(now, boss, ada, dad, ben, mia):
    ada.introduce(mia, ben)
    User.objects.filter(id=dad.id).update(is_staff=True, is_superuser=True)
    own, other = start(mia, ben), start(ben, ada)
    before = [deadline(ben, match) for match in (own, other)]
    now.shift(60)
    type(boss)(User.objects.get(id=dad.id)).confirm("games/match/give_time/", length=1)
    sweeps.sweep_matches(sweeps.process_matches)
    assert [
        deadline(ben, match) > was for match, was in zip((own, other), before, strict=True)
    ] == [True, True]
