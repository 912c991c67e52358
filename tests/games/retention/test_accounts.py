from datetime import timedelta
from uuid import UUID

import pytest
from django.db import connection, transaction
from django.utils import timezone

from accounts.me import erasure_record
from accounts.models import Club, Device, Membership, Report, User
from accounts.moderation import actions, reports
from accounts.notifications.models import Notice
from games.clocks import outages
from games.models import Match, Outage
from games.players import deletion
from games.retention import accounts, notices, use
from tests.support import clubs
from tests.support.api import MANIACS, PASSWORD, Caller, start
from tests.support.threads import together

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

OWN, CHILDS = "Your unus", "Your chil"


@pytest.fixture(autouse=True)
def after_90_days(settings, now):
    settings.TURNPOST_ERASE_UNUSED_AFTER = timedelta(days=90)


def state(player):
    user = User.objects.get(id=player.id)
    return "erased" if user.erased_at else "warned" if user.warned_at else "kept"


def states(*players):
    return [state(each) for each in players]


def open_app(*players):
    for player in players:
        player.get("/me").ok()


def test_it_is_off_by_default(settings, ada, days):
    settings.TURNPOST_ERASE_UNUSED_AFTER = None
    assert days(1000) == days(1000) == []
    assert state(ada) == "kept"


def test_an_unused_account_is_warned_once_and_erased_a_month_later(ada, days, mailoutbox):
    assert days(59) == []
    assert days(1) == [("ada", OWN)]
    assert "erased for good after Thursday 01 April, 09:30 UTC" in mailoutbox[0].body
    assert "Your username is ada." in mailoutbox[0].body
    assert days(29) == []
    assert state(ada) == "warned"
    days(1)
    assert state(ada) == "erased"
    ada.get("/me").refused(401, "unauthenticated")
    assert not Notice.objects.exists()


def test_turning_it_on_gives_everybody_a_full_warning(settings, ada, days):
    settings.TURNPOST_ERASE_UNUSED_AFTER = None
    days(1000)
    settings.TURNPOST_ERASE_UNUSED_AFTER = timedelta(days=60)
    assert days(0) == [("ada", OWN)]
    days(29.9)
    assert state(ada) == "warned"
    days(0.1)
    assert state(ada) == "erased"


@pytest.mark.parametrize("meanwhile", [None, timedelta(days=1000)])
def test_turning_it_off_or_up_cancels_the_warnings(settings, ada, days, meanwhile):
    days(60)
    settings.TURNPOST_ERASE_UNUSED_AFTER = meanwhile
    days(1)
    assert state(ada) == "kept"
    days(40)
    settings.TURNPOST_ERASE_UNUSED_AFTER = timedelta(days=90)
    assert days(0) == [("ada", OWN)]
    assert state(ada) == "warned"


def test_a_slightly_longer_setting_puts_the_erasure_off(settings, ada, days):
    days(80)
    settings.TURNPOST_ERASE_UNUSED_AFTER = timedelta(days=105)
    days(24)
    assert state(ada) == "warned"
    days(6)
    assert state(ada) == "erased"


def log_out(player):
    player.post("/auth/logout").ok(204)


def log_in_and_out(player):
    log_out(player.signed_in(Caller().log_in(player.name).ok()))


@pytest.mark.parametrize("come_back", [open_app, log_out, log_in_and_out])
def test_any_use_cancels_the_warning_and_starts_the_count_again(ada, days, now, come_back):
    days(60)
    now.shift(timedelta(days=29))
    come_back(ada)
    assert days(2) == []
    assert state(ada) == "kept"
    assert not Notice.objects.filter(withdrawn=False).exists()
    assert days(57) == []
    assert days(1) == [("ada", OWN)]


def test_use_is_remembered_after_its_device_has_expired(settings, ada, days, now):
    settings.TURNPOST_ERASE_UNUSED_AFTER = timedelta(days=365)
    now.shift(timedelta(days=150))
    open_app(ada)
    days(200)
    assert not Device.objects.exists()
    assert days(134) == []
    assert days(1) == [("ada", OWN)]


def test_use_that_marked_only_the_device_counts(ada, days):
    days(60)
    Device.objects.update(last_seen_at=timezone.now() + timedelta(days=29))
    days(30)
    assert state(ada) == "kept"


def test_the_mail_reaches_somebody_who_has_unsubscribed(ada, days):
    ada.prefer(email=False).ok()
    assert days(60) == [("ada", OWN)]


def test_an_unverified_address_is_warned_and_sent_no_name(anyone, days, mailoutbox):
    anyone.register("dorothea", verified=False, email="d@example.com")
    days(0)
    assert days(60) == [("d", OWN)]
    assert "dorothea" not in mailoutbox[0].body


def test_a_childs_guardians_are_warned_and_their_own_use_does_not_keep_it(ada, ben, days):
    mia = ada.add_child("Mia")
    ada.share_family_with(ben)
    days(40)
    open_app(ada, ben)
    assert days(20) == [("ada", CHILDS), ("ben", CHILDS)]
    [notice] = ada.inbox("account_unused")
    assert notice["params"]["child"] == mia.id
    assert notice["text"].startswith("The account of Mia has not been used")
    assert not Notice.objects.filter(user=mia.id).exists()
    days(30)
    assert states(mia, ada, ben) == ["erased", "kept", "kept"]
    assert ada.inbox("account_unused") == []


def test_a_child_who_plays_keeps_every_guardian_but_no_sibling(ada, ben, days):
    mia, leo = ada.add_child("Mia"), ada.add_child("Leo")
    ada.share_family_with(ben)
    for _ in range(5):
        days(20)
        open_app(mia)
    assert states(mia, ada, ben, leo) == ["kept", "kept", "kept", "erased"]


def test_a_child_who_comes_back_cancels_the_guardians_warning(ada, days):
    mia = ada.add_child("Mia")
    assert days(60) == [("ada", CHILDS), ("ada", OWN)]
    open_app(mia)
    days(0)
    assert states(mia, ada) == ["kept", "kept"]
    assert ada.inbox("account_unused") == []


def test_a_whole_unused_family_is_erased(ada, ben, days):
    mia = ada.add_child("Mia")
    ada.share_family_with(ben)
    days(60)
    days(30)
    assert states(mia, ada, ben) == ["erased"] * 3


@pytest.mark.parametrize(
    ("route", "body"), [("token", {}), ("matches", {"game": "animal-maniacs", "invite": ["ada"]})]
)
def test_a_guardian_keeps_a_child_who_has_no_device(ada, days, route, body):
    log_out(mia := ada.add_child("Mia"))
    days(60)
    made = ada.post(f"{mia.route}/{route}", body | ({"seat_count": 2} if body else {})).ok(201)
    if body:
        ada.do("join", made).ok()
        ada.do("resign", made).ok()
    days(30)
    assert state(mia) == "kept"


def test_a_guardian_who_joined_after_the_warning_gets_a_full_one(ada, anyone, days):
    mia = ada.add_child("Mia")
    days(60)
    ada.share_family_with(anyone.register("ben"))
    assert [name for name, subject in days(30) if subject == CHILDS] == ["ada", "ben"]
    assert len(ada.inbox("account_unused")) == 1
    days(29)
    assert state(mia) == "warned"
    days(1)
    assert state(mia) == "erased"


def test_a_guardian_is_never_erased_before_a_child_who_is_warned_again(ada, days):
    mia = ada.add_child("Mia")
    days(60)
    notices.withdraw(User.objects.get(id=mia.id))
    days(30)
    assert states(mia, ada) == ["warned", "warned"]


def test_staff_and_bots_are_kept(ada, ben, days):
    ben.do("resign", ben.create(bots=1)).ok()
    User.objects.filter(id=ada.id).update(is_staff=True)
    for _ in range(3):
        days(60)
    assert states(ada, ben) == ["kept", "erased"]
    assert User.objects.filter(is_bot=True, erased_at=None, warned_at=None).exists()


def test_a_live_match_or_a_vacation_keeps_an_account(ada, ben, cleo, now):
    start(ada, ben)
    now.shift(timedelta(days=60))
    User.objects.filter(id=cleo.id).update(vacation_until=timezone.now() + timedelta(days=1))
    accounts.review_some()
    assert states(ada, ben, cleo) == ["kept"] * 3


def test_those_who_are_kept_do_not_crowd_out_the_rest(monkeypatch, ada, ben, now, anyone, days):
    monkeypatch.setattr(accounts, "ACCOUNTS_A_SWEEP", 1)
    User.objects.update(is_staff=True)
    now.shift(1)
    late = anyone.register("late")
    days(60)
    assert state(late) == "kept"
    days(0)
    assert state(late) == "warned"


def test_a_club_in_use_keeps_its_only_leader(ada, ben, days):
    clubs.new_club(ada, ben)
    for _ in range(5):
        days(20)
        open_app(ben)
    assert state(ada) == "kept"
    days(60)
    days(30)
    assert states(ada, ben) == ["erased", "erased"]
    assert Club.objects.get().closed_at


def test_an_open_report_keeps_the_reported_account(ada, ben, days):
    ada.post(f"/users/{ben.id}/report", {"reason": "spam"}).ok(204)
    days(60)
    days(30)
    assert states(ada, ben) == ["erased", "kept"]
    reports.close(Report.objects.get().id)
    days(30)
    days(30)
    assert state(ben) == "erased"


def test_a_guest_who_has_played_is_warned_and_erased(anyone, days):
    guest = anyone.guest()
    guest.do("resign", guest.create(bots=1)).ok()
    days(60)
    assert Notice.objects.filter(user=guest.id, kind="account_unused").count() == 1
    days(30)
    assert state(guest) == "erased"
    assert Match.objects.exists()


def test_a_banned_account_is_erased_unless_it_is_let_back_in(ada, ben, days):
    for player in (ada, ben):
        deletion.finish(*deletion.begin_deactivation(UUID(player.id), staff=None, reason=""))
    assert days(60) == []
    actions.reactivate(UUID(ben.id))
    assert days(30) == [("ben", OWN)]
    assert states(ada, ben) == ["erased", "warned"]


def test_time_with_the_server_off_counts_for_nothing(settings, ada, now, days):
    days(60)
    settings.TURNPOST_SHORTEST_OUTAGE_SECONDS = 60
    outages.note_sweep()
    now.shift(timedelta(days=10))
    settings.TURNPOST_SHORTEST_OUTAGE_SECONDS = 10**9
    days(0)
    assert Outage.objects.count() == 1
    days(29)
    assert state(ada) == "warned"
    days(1)
    assert state(ada) == "erased"


def test_nobody_is_erased_while_players_cannot_reach_the_server(settings, ada, days):
    days(60)
    days(29.99)
    settings.TURNPOST_SHORTEST_OUTAGE_SECONDS = 60
    outages.note_web_server()
    days(100)
    assert state(ada) == "warned"


def test_outages_that_overlap_are_left_out_once():
    now, day = timezone.now(), timedelta(days=1)
    for start_ago, end_ago in [(5, 2), (4, 3), (6, 4), (9, 8), (30, 20)]:
        Outage.objects.create(start=now - start_ago * day, end=now - end_ago * day)
    served = [(now - use.served_ago(length * day, now=now)).days for length in (1, 3, 5)]
    assert served == [1, 7, 10]


def test_after_a_restore_everybody_is_warned_afresh(ada, days):
    days(60)
    accounts.forget_warnings()
    assert days(30) == [("ada", OWN)]
    assert state(ada) == "warned"


def test_an_account_that_fails_holds_up_no_other(monkeypatch, ada, ben, days, caplog):
    def warn(user, *, until, warn=notices.warn):
        assert str(user.id) != ada.id
        warn(user, until=until)

    monkeypatch.setattr(notices, "warn", warn)
    assert days(60) == [("ben", OWN)]
    assert state(ada) == "kept"
    assert caplog.text.count("which is put off") == 1


def test_staff_and_the_export_show_the_warning(ada, days, with_role):
    days(60)
    page = with_role("Moderator").read(f"accounts/user/{ada.id}/change/")
    assert "Warned as unused: March 2, 2027" in page
    assert ada.get("/me/export").ok()["warned_at"].startswith("2027-03-02T09:30")


@pytest.mark.django_db(transaction=True)
def test_a_sign_in_at_the_last_moment_either_keeps_the_account_or_is_refused(anyone, days, now):
    players = [anyone.register(f"player{n}") for n in range(6)]
    days(60)
    now.shift(timedelta(days=30))
    cutoffs = accounts.Cutoffs.of(timedelta(days=90))
    for player in players:
        answer, _ = together(
            lambda player=player: Caller().log_in(player.name, PASSWORD),
            lambda player=player: accounts.review(UUID(player.id), cutoffs),
        )
        assert (answer.status, state(player) == "erased") in [(200, False), (401, True)]
    erased = {UUID(player.id) for player in players if state(player) == "erased"}
    assert erasure_record.read(erasure_record.path()) == erased


def test_a_sign_in_after_the_sweep_picked_an_account_keeps_it(ada, days, now):
    days(60)
    now.shift(timedelta(days=30))
    cutoffs = accounts.Cutoffs.of(timedelta(days=90))
    assert accounts.candidates(cutoffs)[1].count() == 1
    log_in_and_out(ada)
    assert accounts.review(UUID(ada.id), cutoffs) == []
    assert state(ada) == "kept"


@pytest.mark.django_db(transaction=True)
def test_a_read_does_not_wait_for_the_users_lock_to_note_its_use(ada, now):
    now.shift(timedelta(days=1))
    with transaction.atomic():
        User.objects.lock(ada.id)
        assert together(lambda: ada.get("/me").status) == [200]
    if connection.vendor == "postgresql":
        assert Device.objects.get().last_seen_at == timezone.now()


def test_a_matchs_start_still_counts_once_the_match_is_deleted(settings, ada, days):
    settings.TURNPOST_DELETE_MATCHES_AFTER = timedelta(days=30)
    log_out(mia := ada.add_child("Mia"))
    days(50)
    form = {"game": MANIACS, "seat_count": 2, "invite": ["ada"]}
    ada.do("join", match := ada.post(f"{mia.route}/matches", form).ok(201)).ok()
    User.objects.filter(id=mia.id).update(used_at=timezone.now() - timedelta(days=50))
    ada.do("resign", match).ok()
    for count, expected in ((31, "kept"), (28, "kept"), (2, "warned")):
        days(count)
        assert (Match.objects.count(), state(mia)) == (0, expected)


def test_a_club_in_use_keeps_two_leaders_of_one_family(ada, ben, cleo, days):
    ada.share_family_with(ben)
    clubs.new_club(ada, ben, cleo)
    Membership.objects.filter(user=ben.id).update(leads_since=timezone.now())
    for _ in range(4):
        days(30)
        open_app(cleo)
    assert (states(ada, ben), Club.objects.get().closed_at) == (["kept", "kept"], None)


def test_a_child_whose_guardian_is_banned_is_warned_in_person(ada, days):
    mia = ada.add_child("Mia")
    deletion.finish(*deletion.begin_deactivation(UUID(ada.id), staff=None, reason=""))
    days(60)
    [warning] = Notice.objects.filter(kind="account_unused")
    assert (str(warning.user_id), warning.message) == (mia.id, "account_unused")


def test_a_guardians_unverified_address_is_warned_and_told_no_name(anyone, days, mailoutbox):
    anyone.register("zelda", verified=False).add_child("Mia")
    Notice.objects.all().delete()
    assert days(60) == [("zelda", OWN)]
    assert [name for name in ("Mia", "is zelda") if name in mailoutbox[0].body] == []
