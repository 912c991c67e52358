"""The list of subjects is whole, and so is what each declares."""

import re
import shutil
import sys
from collections.abc import Iterator

import httpx2
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver

from accounts.models import Device, User
from games.models import CatchUp
from games.players.export import export
from harness.programs import ROOT
from harness.servers import Turnpost
from tests.support.api import PASSWORD, Caller, start
from tests.support.personal_data import columns_that_refer_to_a_user, kept
from tests.support.starting import run
from turnpost import subjects
from webapi.limits.rates import Limit, Quota

PACKAGES = ("accounts", "client", "config", "games", "store", "turnpost", "webapi")


@pytest.fixture
def add_subject():
    yield subjects.installed().append
    subjects.installed.cache_clear()


def test_every_subject_is_listed():
    found = [
        path.parent.relative_to(ROOT) for p in PACKAGES for path in ROOT.glob(f"{p}/**/subject.py")
    ]
    assert sorted(".".join(path.parts) for path in found) == sorted(subjects.SUBJECTS)


def test_every_limit_is_declared_and_documented():
    declared = {limit for subject in subjects.installed() for limit in subject.limits}
    modules = [each for name, each in list(sys.modules.items()) if name.startswith(PACKAGES)]
    made = [value for module in modules for value in vars(module).values()]
    assert {each for each in made if type(each) in (Limit, Quota)} == declared
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+)", (ROOT / "docs/limits.md").read_text(), re.M)
    documented = {name: int(number.replace(",", "")) for name, number in rows}
    assert documented == {limit.name: limit.default for limit in declared}


def test_an_unknown_limit_stops_the_start(tmp_path):
    result = run(tmp_path, "turnpost", "check", TURNPOST_LIMITS="phrazes=3")
    assert result.returncode
    assert result.stderr.startswith("Bad TURNPOST_LIMITS: expected names among app_data_keys, ")


def test_no_route_is_taken_by_an_earlier_one():
    for route in (each for subject in subjects.installed() for each in subject.routes):
        if (path := re.sub(r"<.+?>", "0", str(route.pattern)))[0] != "^":
            assert get_resolver().resolve(f"/{path}").func is route.callback, path


def tables_used_by(work):
    with CaptureQueriesContext(connection) as queries:
        work()
    names = {
        name for query in queries for name in re.findall(r'(?:FROM|UPDATE) "(\w+)"', query["sql"])
    }
    return {model for model in columns_that_refer_to_a_user() if model._meta.db_table in names}


@pytest.mark.django_db
def test_every_table_that_refers_to_a_user_has_a_part_in_export_and_erasure(now, ada, ben):
    """`test_releases.py` erases everybody from a full database, and looks at what is left."""
    start(ada, ben)
    user, device = User.objects.get(id=ada.id), Device.objects.get(user=ada.id)

    def read_export():
        return [list(v) for v in export(user, asking=device).values() if isinstance(v, Iterator)]

    def erase_each_part():
        for subject in subjects.installed():
            if subject.erase_at_once:
                subject.erase_at_once(user)
            if subject.erase:
                list(subject.erase(user) or ())

    tables = columns_that_refer_to_a_user().keys()
    left_out = {model for subject in subjects.installed() for model in subject.not_exported}
    assert tables - tables_used_by(read_export) == left_out
    # The user's own row is replaced whole, by `accounts.me.erasure`.
    assert tables - tables_used_by(erase_each_part) - kept() <= {User}


@pytest.mark.django_db
def test_a_chore_that_fails_stops_no_other(add_subject, wait, caplog):
    done = []
    add_subject(subjects.Subject(chores=[lambda: 1 / 0, lambda: done.append(True)]))
    wait(5)
    assert done
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.django_db(transaction=True)
def test_a_part_of_erasure_that_fails_is_tried_again(add_subject, wait, ada):
    tries = []

    def erase(user):
        tries.append(user.erased_at)
        assert len(tries) > 1
        return user.vacations.update(end=user.erased_at) + 1

    add_subject(subjects.Subject(erase=erase))
    ada.delete("/me", {"password": PASSWORD}).ok(204)
    ada.get("/me").refused(401, "unauthenticated")
    wait(60)
    assert len(tries) == 2
    assert all(tries)
    assert not CatchUp.objects.exists()


@pytest.mark.django_db
def test_a_part_of_erasure_that_fails_holds_up_no_other(add_subject, ada):
    erased = []
    add_subject(subjects.Subject(erase=lambda user: 1 / 0))
    add_subject(subjects.Subject(erase=erased.append))
    ada.delete("/me", {"password": PASSWORD}).ok(204)
    assert erased


@pytest.mark.slow
def test_phrases_go_with_their_folder_and_one_line(tmp_path, folder):
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / package)
    shutil.rmtree(tmp_path / "games/phrases")
    listing = tmp_path / "turnpost/subjects.py"
    listing.write_text(listing.read_text().replace('    "games.phrases",\n', ""))

    with Turnpost(folder, PYTHONPATH=tmp_path) as server:
        ada, ben = (Caller(url=server.url).register(name) for name in ("ada", "ben"))
        match = start(ada, ben)
        ada.move(match)
        ada.get(f"/matches/{match['id']}/phrases").refused(404, "not_found")
        headers = {"Authorization": f"Bearer {ada.token}"}
        exported = httpx2.get(f"{server.url}/api/v1/me/export", headers=headers).json()
        assert ("matches" in exported, "phrases" in exported) == (True, False)
        ada.delete("/me", {"password": PASSWORD}).ok(204)
        assert "Traceback" not in server.output
