import threading
from functools import partial
from uuid import UUID

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from games.matches.locking import lock
from games.models import Match, Seat
from tests.support.api import DAY, MANIACS, PASSWORD, column, start, waiting
from tests.support.threads import together

pytestmark = pytest.mark.django_db


def everything_stored():
    return str([list(model.objects.values()) for model in apps.get_models()]).lower()


def test_an_export_has_what_we_hold_and_no_secret(ada, ben):
    ada.put("/me/push", {"provider": "fcm", "token": "my-phone"}).ok(204)
    ada.put(f"/me/orders/{MANIACS}", {"defend": "lowest"}).ok()
    over, live = start(ada, ben), start(ada, ben)
    for match in (over, live):
        ada.move(match, "borrow")
    ada.do("resign", over).ok()
    ada.create(invite=["ben"])
    ada.post(f"/users/{ben.id}/report", {"reason": "spam"}).ok(204)
    ben.put(f"/me/blocks/{ada.id}").ok(204)

    export = ada.get("/me/export").ok()
    assert export["user"]["email"] == "ada@example.com"
    assert export["devices"][0]["push_address"] == "my-phone"
    assert export["default_orders"][MANIACS]["defend"] == "lowest"
    assert [len(export[part]) for part in ("reports", "invitations", "blocks")] == [1, 1, 0]
    assert [len(each["moves"]) for each in export["matches"]] == [2, 1, 0]
    cards = [each["moves"][0]["action"]["card"] for each in export["matches"][:2]]
    assert [card is None for card in cards] == [False, True]
    seed = bytes(Match.objects.get(id=live["id"]).seed).hex()
    for secret in (seed, "hand", "deck", "argon2", "ben@"):
        assert secret not in str(export)


def test_deleting_needs_the_password_if_there_is_one(anyone, ada):
    ada.delete("/me").refused(400, "invalid", field="password")
    ada.delete("/me", {"password": "guess"}).refused(400, "invalid", field="password")
    ada.get("/me").ok()
    guest = anyone.guest()
    guest.delete("/me").ok(204)
    guest.get("/me").refused(401, "unauthenticated")


def test_deleting_erases_the_person_and_leaves_nobody_waiting(wait, anyone, ben, cleo):
    zelda = anyone.register("zelda-was")
    zelda.put("/me/push", {"provider": "fcm", "token": "zeldas-phone"}).ok(204)
    ben.prefer(digest_at="10:00").ok()
    duel, three, paused = start(zelda, ben), start(zelda, ben, cleo), start(ben, zelda)
    zelda.do("nudge", paused).ok()
    for player in (ben, zelda):
        player.do("pause", paused).ok()
    zelda.move(duel, "borrow")
    hosted, alone = zelda.create(seat_count=3, invite=["cleo"]), zelda.create(invite=["ben"])
    ben.join(hosted).ok()
    held = ben.create(invite=["zelda-was"])
    zelda.put("/me/vacation", {"until": "2027-01-05T00:00:00Z"}).ok()
    cleo.post(f"/users/{zelda.id}/report", {"reason": "spam"}).ok(204)
    wait(DAY / 2)
    zelda.call("PATCH", "/me", {"username": "zelda"}).ok()

    zelda.delete("/me", {"password": PASSWORD}).ok(204)
    assert "zelda" not in everything_stored()
    zelda.get("/me").refused(401, "unauthenticated")
    anyone.log_in("zelda").refused(401, "wrong_credentials")
    ben.get(f"/users/{zelda.id}").refused(404, "not_found")

    seen = ben.see(duel)
    assert (column(seen, "rank"), seen["seats"][0]["player"]["deleted"]) == ([2, 1], True)
    assert [move["action"]["type"] for move in ben.log(duel)] == ["start", "borrow", "resign"]
    assert (waiting(ben.see(three)), ben.see(paused)["status"]) == ([1], "finished")
    assert (ben.see(hosted)["host"]["id"], ben.see(held)["free_seats"]) == (ben.id, 1)
    assert [each["sender"]["id"] for each in cleo.list("/me/invitations")] == [ben.id]
    assert Match.objects.get(id=alone["id"]).status == "aborted"
    call_command("verify_log")
    anyone.register("zelda", email="zelda-was@example.com")


@pytest.mark.django_db(transaction=True)
def test_no_race_leaves_a_deleted_player_in_a_seat(anyone, ben):
    for _ in range(5):
        one, other = anyone.guest(), anyone.guest()
        match, lobby = start(one, other, ben), ben.create()
        answers = together(
            partial(one.delete, "/me"),
            partial(other.delete, "/me"),
            partial(one.join, lobby),
            partial(one.send, match, match["legal_actions"][0]),
            partial(one.post, "/matches/quick", {"game": MANIACS, "seat_count": 5}),
            partial(ben.post, "/matches", {"game": MANIACS, "seat_count": 2, "invite": [one.name]}),
        )
        assert [answer.status for answer in answers[:2]] == [204, 204]
        assert max(answer.status for answer in answers) < 500
    assert not Seat.objects.filter(user__is_active=False, status="playing", match__ended_at=None)
    assert not any(match["invited"] for match in ben.list("/matches"))


@pytest.mark.needs("postgres")
@pytest.mark.django_db(transaction=True)
def test_a_change_to_a_finished_match_does_not_bring_erased_orders_back(ada, ben):
    ada.put(f"/me/orders/{MANIACS}", {"defend": "lowest"}).ok()
    match = start(ada, ben)
    ada.do("resign", match).ok()

    def delete():
        ada.delete("/me", {"password": PASSWORD}).ok(204)
        connection.close()

    with lock(UUID(match["id"])) as locked:
        locked.match.roster[0].mu_after = 25  # As when its rating is counted.
        (deleting := threading.Thread(target=delete)).start()
        deleting.join(1)
    deleting.join()
    assert Seat.objects.values_list("orders", "mu_after").get(user=ada.id) == ({}, 25)


def test_no_name_stays_behind_in_a_lobby_that_was_left(anyone, ben, cleo):
    zelda = anyone.register("zelda")
    match = zelda.create(seat_count=4, invite=["ben", "cleo"])
    for player in (ben, cleo):
        player.do("join", match).ok()
    zelda.delete(f"/matches/{match['id']}/players/{ben.id}").ok()
    zelda.do("leave", match).ok(204)
    cleo.post(f"/matches/{match['id']}/invitations", {"invite": ["zelda"]}).ok()
    zelda.do("decline", match).ok(204)
    cleo.do("leave", match).ok(204)
    zelda.delete("/me", {"password": PASSWORD}).ok(204)
    assert "zelda" not in everything_stored()


@pytest.mark.django_db(transaction=True)
def test_deleting_deadlocks_with_no_invitee_or_reporter(anyone, ben, cleo):
    for _ in range(6):
        host, other = anyone.guest(), anyone.guest()
        match = host.create(seat_count=4, invite=["ben"])
        cleo.join(match).ok()
        host.do("leave", match).ok(204)
        for one, two in ((host, other), (other, host)):
            one.post(f"/users/{two.id}/report", {"reason": "spam"}).ok(204)
        deletions = [partial(each.delete, "/me") for each in (host, other)]
        answers = together(*deletions, partial(ben.do, "join", match))
        assert [answer.status for answer in answers] == [204, 204, 200]
