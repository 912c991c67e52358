"""Fills a database with people and matches in every state, for `make.py`."""

import random
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import Group, Permission
from django.test import Client
from django.utils import timezone

from accounts.hints import revisions
from accounts.models import Identity, Report, User
from accounts.moderation import reports
from accounts.notifications import routing
from accounts.sign_in import identities
from accounts.sign_in.identity_tokens import Proof
from accounts.staff import second_factor
from games.admin import match_actions
from games.clocks import outages
from games.leagues import running
from games.matches import catch_up
from games.matches.locking import lock
from games.models import CatchUp, Match, OpeningBalance, Webhook
from games.players import deletion
from games.ratings import leaderboards
from games.retention import matches as retention
from games.scheduler import metrics, sweeps
from tests.support import clubs
from tests.support.api import DAY, HOUR, MANIACS, MONKEYS, PASSWORD, Caller, start
from tests.support.ratings import under_way
from tests.support.sending import send_all
from tests.support.studio import Studio
from webapi.models import Announcement

PHASES = {
    MANIACS: ["act", "defend", "over"],
    MONKEYS: ["draw", "swap_wild", "place_wild", "rummage", "disturb", "give_skip", "over"],
}
SHORTEST = {MANIACS: {"turns_each": 5}, MONKEYS: {"row_size": 1}}


def populate(clock, smtp):
    """Gives everyone who is still signed in, Ada first."""
    ada, ben, cleo, dev = (Caller().register(name) for name in ("ada", "ben", "cleo", "dev"))
    eve, guest = Caller().register("Ève", verified=False, email="eve@example.com"), Caller().guest()
    ada.prefer(time_zone="Europe/Paris", quiet_hours={"start": "22:00", "end": "07:00"}).ok()
    cleo.prefer(digest_at="18:00").ok()
    ada.put("/me/push", {"provider": "fcm", "token": "phone"}).ok(204)
    ben.put("/me/push", {"provider": "apns", "token": "ab" * 32, "environment": "sandbox"}).ok(204)
    dev.put("/me/push", {"provider": "fcm", "fid": "tablet"}).ok(204)
    moderator = _staff()
    Webhook.objects.create(url="http://127.0.0.1:9/hook", events=["user.deleted"])

    _timeouts_and_an_outage(clock, ada, ben)
    _deliveries(clock, smtp, ada, ben)
    _clock_changes(ada, ben, dev)
    _lobbies(ada, ben, cleo, dev, guest)
    _deleted_match(ada, cleo)
    _moderation(ada, ben, eve, moderator)
    mia = _family(ada, ben, cleo, dev)
    _club_and_leagues(ada, ben, cleo, eve, mia)
    _ratings_and_phrases(ada, cleo, moderator)
    zoe = _studio(ada)
    for game, phases in PHASES.items():
        wanted = set(phases)
        while wanted:
            wanted.discard(_play_until([ada, ben, cleo], game, wanted))
        ada.do("resign", ada.create(game, 3, bots=2)).ok()
    ben.put(f"/me/orders/{MONKEYS}", {"draw": "always"}).ok()
    start(ben, ada, game=MONKEYS)
    metrics.moves_and_timeouts(timezone.now())
    routing.route_batch()
    clock.shift(10)
    revisions.fold_old_hints()
    # The scheduler has not seen these yet.
    start(ada, guest)
    catch_up.begin(User.objects.get(id=cleo.id), CatchUp.Kind.VACATION)
    Caller().post("/auth/forgot_password", {"email": "ben@example.com"}).ok(204)
    return [ada, ben, cleo, dev, eve, guest, zoe]


def _staff():
    User.objects.create_superuser("root", PASSWORD, email="root@example.com")
    moderator = User.objects.create_user("mod", PASSWORD, is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderator"))
    moderator.user_permissions.add(Permission.objects.get(codename="view_secrets"))
    browser = Client()
    assert browser.login(username="root", password=PASSWORD)
    form = {"name": "Readers", "permissions": Permission.objects.get(codename="view_match").id}
    assert browser.post("/admin/auth/group/add/", form).status_code == 302
    form = {"length": 1, "reason": "The proxy was down."}
    assert browser.post("/admin/games/match/give_time/", form).status_code == 302
    second_factor.begin(moderator)
    return match_actions.StaffContext(moderator, "A player wrote in.")


def _timeouts_and_an_outage(clock, ada, ben):
    for on_timeout in Match.OnTimeout.values:
        start(ada, ben, clock={"turn_seconds": 60, "on_timeout": on_timeout})
    start(ada, ben)
    outages.note_sweep()
    # Sweeps come often enough for the turns to run out. Then the scheduler is down for an hour.
    for seconds in (*[10] * 7, HOUR, 1):
        clock.shift(seconds)
        sweeps.sweep_matches(sweeps.process_matches)


def _deliveries(clock, smtp, ada, ben):
    """Sent, dropped, failed, and waiting for another try."""
    for refusal in (None, "550 No such user", "451 Try later"):
        smtp.refusal = refusal
        start(ben, ada, clock={"turn_seconds": 900})
        clock.shift(settings.TURNPOST_EMAIL_DELAY_SECONDS)
        outages.note_sweep()
        send_all()


def _clock_changes(ada, ben, dev):
    for game in PHASES:
        paused = start(ada, ben, game=game)
        for player in (ada, ben):
            player.do("pause", paused).ok()
    match = start(ben, ada)
    ada.do("pause", match).ok()
    ada.post(f"/matches/{match['id']}/give_time", {}, headers={"Idempotency-Key": "gift"}).ok()
    ada.put(f"/matches/{match['id']}/orders", {"defend": "lowest"}).ok()
    ben.move(match, "borrow")
    plan = f"/matches/{match['id']}/plan"
    ben.put(plan, {"turns": [ben.get(plan).ok()["choices"][:2]]}).ok()
    planned = start(dev, ben)
    dev.put(f"/matches/{planned['id']}/plan", {"turns": [planned["legal_actions"][:1]]}).ok()
    start(dev, ada)
    dev.put(
        "/me/vacation", {"until": (timezone.now() + timedelta(seconds=3 * DAY)).isoformat()}
    ).ok()


def _lobbies(ada, ben, cleo, dev, guest):
    match = ada.create(MONKEYS, 6, visibility="public", invite=["ben", "cleo", "dev", guest.name])
    ben.do("join", match).ok()
    cleo.do("decline", match).ok(204)
    assert ada.delete(f"/matches/{match['id']}/invitations/{guest.id}").status < 300
    match = ada.create(MANIACS, 3)
    ben.join(match).ok()
    assert ada.delete(f"/matches/{match['id']}/players/{ben.id}").status < 300
    form = {"game": MANIACS, "seat_count": 2}
    ada.post("/matches", form, headers={"Idempotency-Key": "create"}).ok(201)
    assert ada.post("/matches/quick", form, headers={"Idempotency-Key": "quick"}).status < 300
    left = cleo.create(visibility="public", seating="random")
    cleo.post("/matches/quick", form).ok()
    assert cleo.see(left)["successor"]
    over = start(ada, ben)
    ben.do("resign", over).ok()
    assert ada.do("rematch", over).status < 300


def _ratings_and_phrases(ada, cleo, moderator):
    for _ in range(2):
        match = under_way(ada, cleo)
        ada.post(f"/matches/{match['id']}/phrases", {"phrase": "good_luck"}).ok(201)
        cleo.do("resign", match).ok()
        sweeps.process_matches([UUID(match["id"])])
    with lock(UUID(match["id"])) as locked:
        match_actions.void_rating(locked, by=moderator)
    leaderboards.refresh_spreads()
    OpeningBalance.objects.create(user_id=ada.id, game=MONKEYS, number=0)


def _deleted_match(ada, cleo):
    cleo.do("resign", match := under_way(ada, cleo, rated=False)).ok()
    retention.delete(UUID(match["id"]), cutoff=timezone.now())


def _family(ada, ben, cleo, dev):
    mia = ada.add_child("Mia")
    ada.introduce(mia, ben)
    cleo.post("/me/friends", ada.get(f"/me/children/{mia.id}/friend_code").ok()).ok(202)
    ada.befriend(dev).ok(201)
    ada.delete(f"/me/friends/{dev.id}").ok(204)
    ada.share_family_with(dev)
    ada.post(f"/me/children/{mia.id}/pairing_code", {"password": PASSWORD}).ok(201)
    mia.create(bots=1)
    mia.post(f"/users/{ben.id}/report", {"reason": "other"}).ok(204)
    ada.post("/auth/transfer_code", {"password": PASSWORD}).ok(201)
    for provider in Identity.Provider.values:
        proof = Proof(provider, "001", "com.example.games")
        code = "code" if provider == "apple" else ""
        identities.sign_in(proof, code=code, device_name="Phone", network="")
    for name in ("0170 5551234", "shithead", "admin", "аda"):
        Caller().register(name, email=None).call("POST", "/me/generated_name").ok()
    return mia


def _club_and_leagues(ada, ben, cleo, eve, mia):
    """A league in each status. The active one has a result, and a match of two children."""
    leo = cleo.add_child("Leo")
    club = clubs.new_club(cleo, ada, ben, mia, leo)
    clubs.approve_all(mia, club)
    clubs.ask(club, eve).ok(202)
    ben.post(f"{club['route']}/report").ok(204)
    finished = clubs.start_league(cleo, club, ada, ben)
    ben.do("resign", clubs.match_between(finished, ben, ada)).ok()
    running.sweep(running.process)
    cleo.post(f"{clubs.start_league(cleo, club, ada, ben)['route']}/cancel").ok()
    active = clubs.start_league(cleo, club, ada, ben, cleo, mia, leo)
    ben.delete(f"{active['route']}/entry").ok(204)
    clubs.open_league(cleo, club, ada)


def _studio(ada):
    studio = Studio()
    zoe = studio.sign_in("7", username="zoe")
    studio.start(zoe, ada, seed="ab" * 32).ok(201)
    ada.put("/me/data/tutorial", {"value": {"step": 3}}).ok()
    Announcement.objects.create(text="Welcome!", ends_at=timezone.now() + timedelta(days=7))
    return zoe


def _moderation(ada, ben, eve, moderator):
    ben.put(f"/me/blocks/{eve.id}").ok(204)
    for reason in ("spam", "stalling"):
        ben.post(f"/users/{eve.id}/report", {"reason": reason}).ok(204)
    reports.close(Report.objects.first().id)
    erased, banned = Caller().register("erased"), Caller().register("banned")
    for player in (erased, banned):
        start(ada, player)
    erased.delete("/me", {"password": PASSWORD}).ok(204)
    deletion.finish(*deletion.begin_deactivation(UUID(banned.id), **vars(moderator)))
    for action in (
        match_actions.hold,
        match_actions.skip,
        match_actions.abort,
        match_actions.remind,
        match_actions.verify,
    ):
        with lock(UUID(start(ada, ben)["id"])) as locked:
            action(locked, by=moderator)


def _play_until(players, game, phases):
    """Plays a new match at random, until it is in one of these phases or ends. Gives its phase."""
    match = start(*players, game=game, options=SHORTEST[game] if phases == {"over"} else {})
    while match["status"] == "active":
        player = players[match["waiting_on"][0]["seat"]]
        action = random.choice(player.see(match)["legal_actions"])
        match = player.send(match, action).ok(201)["match"]
        if match["view"]["phase"] in phases:
            break
    return match["view"]["phase"]
