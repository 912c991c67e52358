from django.db import OperationalError
from django.db.models import QuerySet

from tests.support.api import DAY


def announce(staff, text, *, until="2027-01-02", language=""):
    form = {"text": text, "language": language, "ends_at_0": until, "ends_at_1": "09:30"}
    return staff.client.post("/admin/webapi/announcement/add/", form)


def heard(anyone, language="en"):
    found = anyone.get("/meta", headers={"Accept-Language": language}).ok()["announcement"]
    return found and found["text"]


def test_the_newest_is_shown_until_it_ends(now, boss, anyone):
    announce(boss, "A new game!", until="2027-01-03")
    announce(boss, " Down <b>tonight</b>. ")
    assert anyone.get("/meta").ok()["announcement"] == {
        "text": "Down <b>tonight</b>.",
        "ends_at": "2027-01-02T09:30:00Z",
    }
    assert "<b>tonight" not in boss.html("webapi/announcement/")
    for expected in ("A new game!", None):
        now.shift(DAY)
        assert heard(anyone) == expected


def test_a_line_break_is_one_character(boss, anyone):
    announce(boss, "a\r\n" * 249 + "bc")
    assert heard(anyone) == "a\n" * 249 + "bc"


def test_a_reader_gets_their_own_language_or_the_one_for_any(boss, anyone):
    announce(boss, "Hallo", language="de")
    assert heard(anyone) is None
    announce(boss, "Hello")
    assert [heard(anyone, tag) for tag in ("de-CH", "es", "en")] == ["Hallo", "Hello", "Hello"]


def test_it_needs_the_permission_and_an_end_that_is_to_come(boss, moderator, anyone):
    assert announce(moderator, "Hello").status_code == 403
    assert "has passed" in announce(boss, "Hello", until="2026-01-02").text
    assert "is required" in announce(boss, "Hello", until="").text
    assert heard(anyone) is None


def test_meta_answers_while_the_database_is_down(boss, anyone, monkeypatch):
    def fail(rows):
        raise OperationalError

    announce(boss, "Hello")
    assert heard(anyone) == "Hello"
    monkeypatch.setattr(QuerySet, "_fetch_all", fail)
    assert heard(anyone) is None
