import io
from datetime import timedelta
from uuid import UUID

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Report, User
from accounts.moderation import reports
from games.admin import match_actions
from games.matches import verification
from games.matches.locking import lock
from games.models import League, Match, Move, OpeningBalance, PastPace, Rating, Seat
from games.models.ratings import BALANCE
from games.players import profiles
from games.ratings import counting, opening, rebuilding
from games.retention import matches, records
from games.scheduler import sweeps
from tests.support import clubs
from tests.support.api import MANIACS, MONKEYS, PASSWORD, start
from tests.support.ratings import (
    assert_a_rebuild_changes_nothing,
    balance,
    rebuild,
    under_way,
    waited_on,
    win,
)
from tests.support.starting import run
from tests.support.threads import together

pytestmark = pytest.mark.django_db

MONTH = timedelta(days=30)


@pytest.fixture(autouse=True)
def stopped_time(now):
    pass


@pytest.fixture
def delete_old(settings):
    """Turns the setting on for one look, so that a test can compare before and after."""

    def delete_old():
        settings.TURNPOST_DELETE_MATCHES_AFTER = MONTH
        matches.delete_some()
        settings.TURNPOST_DELETE_MATCHES_AFTER = None
        return {str(id) for id in Match.objects.values_list("id", flat=True)}

    return delete_old


def counted(*players, **fields):
    match = win(*players, **fields)
    sweeps.process_matches([UUID(match["id"])])
    return match


def void(match):
    with lock(UUID(match["id"])) as locked:
        counting.void(locked)


def finished(*players, **fields):
    match = start(*players, **fields)
    for player in players[1:]:
        player.do("resign", match).ok()
    return match


def shown(*players):
    return [
        *(viewer.get(f"/users/{each.id}").ok() for viewer in players for each in players),
        players[0].get(f"/leaderboards/{MANIACS}").ok(),
        list(Rating.objects.order_by("user").values_list(*BALANCE)),
    ]


def test_it_is_off_by_default(ada, ben, days):
    match = finished(ada, ben)
    days(100)
    assert ada.see(match)["status"] in ("finished", "aborted")


def test_the_scheduler_deletes_a_match_whole_once_it_is_old(settings, ada, ben, days):
    settings.TURNPOST_DELETE_MATCHES_AFTER = MONTH
    match = under_way(ada, ben)
    ada.post(f"/matches/{match['id']}/phrases", {"phrase": "hello"}).ok(201)
    ben.do("resign", match).ok()
    days(29.9)
    assert match["id"] in [notice["match"] for notice in ada.inbox()]
    days(0.1)
    ada.get(f"/matches/{match['id']}").refused(404, "not_found")
    assert ada.list("/matches") == ada.list("/me/opponents") == []
    assert {notice["match"] for notice in ada.inbox()} == {None}
    assert Move.objects.count() == Seat.objects.count() == 0
    connection.check_constraints()


def test_ended_lobbies_go_and_live_matches_stay(ada, ben, cleo, now, delete_old):
    live, waiting = start(ada, ben), ada.create(MONKEYS, invite=["ben"])
    form = {"game": MANIACS, "seat_count": 2, "invite": ["cleo"]}
    left = ada.post("/matches", form, headers={"Idempotency-Key": "k"}).ok(201)
    assert ada.do("leave", left).status < 300
    now.shift(10 * MONTH)
    assert delete_old() == {live["id"], waiting["id"]}
    assert ada.post("/matches", form, headers={"Idempotency-Key": "k"}).ok(201)["id"] != left["id"]
    connection.check_constraints()


@pytest.mark.slow
def test_profiles_ratings_and_rebuilds_are_the_same_after_each_deletion(
    ada, ben, cleo, now, delete_old
):
    steps = [
        lambda: counted(ada, ben),
        lambda: void(counted(ben, cleo)),
        lambda: counted(cleo, ada, ben),
        lambda: ada.do("resign", ada.create(MONKEYS, bots=1)).ok(),
        lambda: counted(ada, ben),
    ]
    for step in steps:
        step()
        now.shift(timedelta(days=1))
    now.shift(timedelta(days=24))
    for left in reversed(range(len(steps))):
        now.shift(timedelta(days=1))
        before = shown(ada, ben, cleo)
        assert len(delete_old()) == left
        assert shown(ada, ben, cleo) == before
        assert_a_rebuild_changes_nothing()
    assert ben.get(f"/users/{ada.id}").ok()["against_you"] == {"played": 3, "ahead": 3, "behind": 0}
    Rating.objects.all().delete()
    rebuild()
    assert shown(ada, ben, cleo) == before


def test_a_pace_comes_from_the_same_latest_matches(monkeypatch, ada, ben, now, delete_old):
    monkeypatch.setattr(profiles, "PACE_MATCHES", 2)

    def play(seconds):
        match = start(ada, ben)
        for _ in range(2):
            now.shift(seconds)
            match = waited_on(match, [ada, ben]).move(match)
        ben.do("resign", match)

    for seconds in (10, 200, 3000):
        play(seconds)
    now.shift(MONTH)
    play(40)
    before = shown(ada, ben)
    assert before[0]["median_move_seconds"] == 1520
    assert len(delete_old()) == 1
    assert shown(ada, ben) == before
    assert PastPace.objects.filter(user=ada.id).count() == 2


def test_a_childs_deleted_matches_stay_hidden_from_strangers(ada, ben, now, delete_old):
    mia = ada.add_child("Mia")
    match = start(ada, mia)
    for player in (ada, mia):
        player.move(match)
    mia.do("resign", match).ok()
    now.shift(MONTH)
    before = [viewer.get(f"/users/{mia.id}").json for viewer in (ada, ben)]
    assert not delete_old()
    assert [viewer.get(f"/users/{mia.id}").json for viewer in (ada, ben)] == before


def test_voiding_a_later_match_goes_back_to_the_deleted_one(ada, ben, now, delete_old):
    counted(ada, ben)
    after_the_first = balance(ada)["played_at"]
    now.shift(MONTH)
    later = counted(ada, ben)
    assert delete_old() == {later["id"]}
    void(later)
    assert balance(ada)["played_at"] == after_the_first
    assert_a_rebuild_changes_nothing()


def test_an_old_match_that_was_voided_lately_goes_with_its_void(ada, ben, now, delete_old):
    old = counted(ada, ben)
    now.shift(MONTH)
    later = counted(ben, ada)
    void(old)
    before = shown(ada, ben)
    assert delete_old() == {later["id"]}
    assert shown(ada, ben) == before
    assert_a_rebuild_changes_nothing()
    void(later)
    assert_a_rebuild_changes_nothing()
    assert balance(ada)["matches"] == 0


def test_a_match_waits_until_it_is_counted_and_in_the_balances(
    monkeypatch, ada, ben, now, delete_old
):
    monkeypatch.setattr(opening, "CHANGES_A_STEP", 1)
    ids = [win(ada, ben)["id"] for _ in range(2)]
    now.shift(MONTH)
    assert delete_old() == set(ids)
    sweeps.process_matches([UUID(id) for id in ids])
    assert delete_old() == {ids[1]}
    assert not delete_old()
    assert_a_rebuild_changes_nothing()


@pytest.mark.parametrize(("stall", "left"), [(0, 3), (3600, 0)])
def test_a_rebuild_is_right_if_matches_fall_due_as_it_runs(
    monkeypatch, ada, ben, now, delete_old, stall, left
):
    monkeypatch.setattr(rebuilding, "BATCH_SIZE", 1)
    for _ in range(3):
        counted(ada, ben)
    now.shift(MONTH)
    before = shown(ada, ben)
    next(progress := rebuilding.Rebuild(MANIACS).run())
    now.shift(stall)
    assert len(delete_old()) == left
    list(progress)
    assert shown(ada, ben) == before
    assert not delete_old()


def test_a_league_keeps_its_matches_until_it_ends_and_its_table_for_good(
    ada, ben, cleo, days, delete_old
):
    club = clubs.new_club(ada, ben, cleo)
    league = clubs.start_league(ada, club, ada, ben, cleo, days=90)
    ben.do("resign", clubs.match_between(league, ada, ben)).ok()
    ada.do("resign", clubs.match_between(league, ada, cleo)).ok()
    Match.objects.exclude(ended_at=None).update(ended_at=timezone.now() - MONTH)
    assert len(delete_old()) == 3
    ada.post(f"{league['route']}/cancel").ok()
    days(0)
    days(30)
    before = ada.get(league["route"]).ok()
    assert sorted(row["points"] for row in before["standings"]) == [0, 2, 2]
    assert not delete_old()
    days(1)
    assert ada.get(league["route"]).ok() == before
    assert ada.list(f"{league['route']}/matches") == []
    assert not League.objects.get().is_due


def test_an_open_report_keeps_its_match_and_those_of_the_reported(ada, ben, cleo, now, delete_old):
    theirs, named, _ = finished(ada, ben), finished(ada, cleo), finished(ada, cleo)
    ada.post(f"/users/{ben.id}/report", {"reason": "cheating"}).ok(204)
    Report.objects.update(match=named["id"])
    now.shift(MONTH)
    assert delete_old() == {theirs["id"], named["id"]}
    reports.close(Report.objects.get().id)
    assert not delete_old()


def test_a_rematch_needs_the_earlier_match_only_until_its_deal(ada, ben, now, delete_old):
    earlier = counted(ada, ben)
    now.shift(MONTH)
    rematch = ada.do("rematch", earlier).ok(201)
    assert delete_old() == {earlier["id"], rematch["id"]}
    assert ben.do("rematch", earlier).ok()["rematch_of"] == earlier["id"]
    revision = Match.objects.get(id=rematch["id"]).revision
    assert delete_old() == {rematch["id"]}
    assert ada.see(rematch)["rematch_of"] is None
    assert Match.objects.get().revision > revision
    connection.check_constraints()


def test_a_guest_who_played_still_does_not_expire(anyone, days, delete_old):
    guest = anyone.guest()
    guest.do("resign", guest.create(bots=1)).ok()
    days(30)
    assert not delete_old()
    days(100)
    guest.get("/me").ok()


def test_the_totals_are_exported_and_erased(ada, ben, cleo, now, delete_old):
    counted(ada, ben)
    counted(ada, cleo)
    cleo.delete("/me", {"password": PASSWORD}).ok(204)
    now.shift(MONTH)
    assert not delete_old()
    kept = ada.get("/me/export").ok()["deleted_matches"]
    assert kept["records"] == [{"game": MANIACS, "with_people": True, "played": 2, "won": 2}]
    assert kept["meetings"] == [
        {"opponent": ben.id, "game": MANIACS, "played": 1, "ahead": 1, "behind": 0}
    ]
    assert len(kept["pace"]) == 2
    ben.delete("/me", {"password": PASSWORD}).ok(204)
    assert ada.get("/me/export").ok()["deleted_matches"] == kept | {"meetings": []}
    for user in User.objects.exclude(erased_at=None):
        assert user.past_records.count() == user.past_paces.count() == 0
    assert OpeningBalance.objects.count() == 3
    assert_a_rebuild_changes_nothing()


def test_a_sweep_deletes_only_so_many_and_the_oldest_first(monkeypatch, ada, ben, now, delete_old):
    monkeypatch.setattr(matches, "MATCHES_A_SWEEP", 2)
    for _ in range(3):
        last = finished(ada, ben)
        now.shift(1)
    now.shift(MONTH)
    assert delete_old() == {last["id"]}


def test_a_match_that_fails_is_left_whole_and_holds_up_no_other(
    monkeypatch, ada, ben, now, delete_old
):
    def keep(match, people, keep=records.keep):
        keep(match, people)
        assert str(match.id) != bad["id"]

    monkeypatch.setattr(records, "keep", keep)
    monkeypatch.setattr(matches, "MATCHES_A_SWEEP", 1)
    bad = counted(ada, ben)
    now.shift(1)
    counted(ada, ben)
    now.shift(MONTH)
    before = shown(ada, ben)
    assert len(delete_old()) == 2
    assert delete_old() == {bad["id"]}
    assert shown(ada, ben) == before


def test_verify_log_passes_over_a_match_that_goes_as_it_runs(
    monkeypatch, ada, ben, now, delete_old
):
    def verify(*, verify=verification.verify, **options):
        delete_old()
        return verify(**options)

    monkeypatch.setattr(verification, "verify", verify)
    finished(ada, ben)
    now.shift(MONTH)
    call_command("verify_log", stdout=(out := io.StringIO()))
    assert "0 faulty" in out.getvalue()
    assert not Match.objects.exists()


@pytest.mark.slow
def test_a_new_process_knows_every_table_that_a_deletion_must_reach(tmp_path):
    """A subject's own models load late, when Django may have cached what refers to a match."""
    script = """
from django.apps import apps
from games.models import Match
known = set(Match._meta.get_fields(include_hidden=True))
apps.clear_cache()
print("missed:", [f for f in Match._meta.get_fields(include_hidden=True) if f not in known])
"""
    assert "missed: []" in run(tmp_path, "turnpost", "shell", "-c", script).stdout


def test_every_column_that_refers_to_a_match_leads_an_index():
    """Without one, each deletion would read that whole table."""
    relations = [f for f in Match._meta.get_fields(include_hidden=True) if not f.concrete]
    assert len(relations) > 10
    with connection.cursor() as cursor:
        for relation in relations:
            meta = relation.related_model._meta
            found = connection.introspection.get_constraints(cursor, meta.db_table).values()
            indexed = [each["columns"][0] for each in found if each["index"] or each["unique"]]
            assert relation.field.column in [meta.pk_fields[0].column, *indexed], meta.label


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_two_schedulers_count_each_match_once(settings, ada, ben, now):
    for _ in range(3):
        counted(ada, ben)
    now.shift(MONTH)
    before = shown(ada, ben)
    settings.TURNPOST_DELETE_MATCHES_AFTER = MONTH
    together(*[matches.delete_some] * 3)
    matches.delete_some()
    assert not Match.objects.exists()
    assert shown(ada, ben) == before
    assert_a_rebuild_changes_nothing()


@pytest.mark.django_db(transaction=True)
def test_a_rematch_asked_at_the_last_moment_opens_or_is_not_found(settings, ada, ben, now):
    earlier = finished(ada, ben)
    now.shift(MONTH)
    settings.TURNPOST_DELETE_MATCHES_AFTER = MONTH
    answer, _ = together(lambda: ada.do("rematch", earlier), matches.delete_some)
    assert (answer.status, Match.objects.count()) in [(201, 2), (404, 0)]


@pytest.mark.django_db(transaction=True)
def test_a_busy_match_is_left_for_the_next_sweep(ada, ben, now, delete_old):
    match = finished(ada, ben)
    now.shift(MONTH)
    if connection.vendor == "postgresql":  # On SQLite, every writer waits its turn.
        with transaction.atomic(), lock(UUID(match["id"])):
            assert together(delete_old) == [{match["id"]}]
    assert not delete_old()


def test_a_void_keeps_its_match_until_that_is_old_too(now, ada, ben, delete_old):
    match = counted(ada, ben)
    now.shift(MONTH)
    with lock(UUID(match["id"])) as locked:
        staff = match_actions.StaffContext(User.objects.create_superuser("sam"), "Cheated.")
        match_actions.void_rating(locked, by=staff)
    assert (delete_old(), OpeningBalance.objects.count()) == ({match["id"]}, 0)
    now.shift(MONTH)
    assert delete_old() == set()


def test_a_failure_in_one_games_ratings_holds_up_no_other_game(
    now, ada, ben, delete_old, monkeypatch
):
    def take_in(game, of_game, really=opening.take_in):
        assert game != MANIACS
        really(game, of_game)

    stuck = counted(ada, ben, game=MANIACS)
    counted(ada, ben, game=MONKEYS)
    now.shift(MONTH)
    monkeypatch.setattr(opening, "take_in", take_in)
    assert delete_old() == {stuck["id"]}
    assert Match.objects.get().retry_at > timezone.now()
