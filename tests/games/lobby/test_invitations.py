import pytest

from tests.support.api import DAY, MANIACS, column

pytestmark = pytest.mark.django_db


def invite(host, match, *names):
    return host.post(f"/matches/{match['id']}/invitations", {"invite": names})


def invited(match):
    return [player["username"] for player in match["invited"]]


def test_an_invitation_holds_a_seat_until_it_is_accepted(wait, ada, ben, cleo):
    match = ada.create(invite=[" @BEN ", "ben"], visibility="public")
    assert (invited(match), match["free_seats"], match["status"]) == (["ben"], 0, "open")
    assert wait(600) == [("ben", "You are i")]
    assert ben.inbox("invited")[0]["text"] == "ada invites you to play ANiMaL MaNiacS!"
    [invitation] = ben.list("/me/invitations")
    assert (invitation["match"]["id"], invitation["sender"]["id"]) == (match["id"], ada.id)
    assert ben.get("/me/summary").ok()["invitations"] == 1

    assert invited(cleo.see(match)) == []
    cleo.join(match).refused(409, "match_not_open")
    assert ben.do("join", match).ok()["status"] == "active"
    assert ben.list("/me/invitations") == []
    assert ben.inbox("invited") == []


def test_an_invitee_sees_a_private_lobby_until_they_decline(ada, ben):
    match = ada.create(invite=["ben"])
    assert (ben.see(match)["you"], ben.see(match)["join_code"]) == (None, None)
    for _ in range(2):
        ben.do("decline", match).ok(204)
    ben.do("join", match).refused(404, "not_found")
    assert ada.see(match)["free_seats"] == 1
    assert len(ada.inbox("invitation_declined")) == 1
    invite(ada, match, "ben").ok()
    assert invited(invite(ada, match, "ben").ok()) == ["ben"]
    assert len(ben.ever_told("invited")) == 2


@pytest.mark.parametrize(
    ("names", "field"),
    [(["ben", "nobody"], "invite.1"), (["ADA"], "invite.0"), (["ben", "cleo"], "invite")],
)
def test_a_bad_list_of_names_makes_no_match(ada, ben, cleo, names, field):
    form = {"game": MANIACS, "seat_count": 3, "bots": 1, "invite": names}
    ada.post("/matches", form).refused(400, "invalid", field=field)
    assert ada.list("/matches") == ben.inbox() == []


def test_the_host_withdraws_removes_and_renews(wait, ada, ben, cleo):
    match = ada.create(seat_count=3, invite=["ben"], visibility="public")
    route = f"/matches/{match['id']}"
    cleo.join(match).ok()
    assert invited(ada.delete(f"{route}/invitations/{ben.id}").ok()) == []
    assert wait(600) == []

    ada.delete(f"{route}/players/{ada.id}").refused(403, "forbidden")
    assert len(ada.delete(f"{route}/players/{cleo.id}").ok()["seats"]) == 1
    assert cleo.inbox("removed")
    cleo.join(match).refused(403, "forbidden")
    assert cleo.list("/matches/open") == []

    renewed = ada.do("join_code", match).ok()
    ben.join(match).refused(404, "not_found")
    ben.join(renewed).ok()
    invite(ada, match, "cleo").ok()
    assert cleo.do("join", match).ok()["status"] == "active"
    ada.delete(f"{route}/players/{cleo.id}").refused(409, "match_not_open")


def test_bots_leave_a_held_seat_and_an_early_start_drops_it(ada, ben):
    match = ada.create(seat_count=4, invite=["ben"])
    assert [p["bot"] for p in column(ada.do("bots", match).ok(), "player")] == [False, True, True]
    assert invited(ada.do("start", match).ok()) == []
    assert ben.list("/me/invitations") == []
    ben.get(f"/matches/{match['id']}").refused(404, "not_found")


def test_invitations_end_with_their_lobby(wait, ada, ben):
    ada.do("leave", ada.create(invite=["ben"])).ok(204)
    ada.create(invite=["ben"])
    wait(15 * DAY)
    assert ben.get("/me/summary").ok() == {
        "my_turn": 0,
        "unread": 0,
        "invitations": 0,
        "matches": [],
        "badge": 0,
    }


def test_the_etag_follows_the_invitations(ada, ben):
    match = ada.create()
    changes = [
        lambda: invite(ada, match, "ben").ok(),
        lambda: ben.call("PATCH", "/me", {"username": "benny"}).ok(),
        lambda: ada.do("join_code", match).ok(),
        lambda: ben.do("decline", match).ok(204),
    ]
    for change in changes:
        etag = ada.get(f"/matches/{match['id']}").headers["ETag"]
        change()
        ada.get(f"/matches/{match['id']}", headers={"If-None-Match": etag}).ok(200)
