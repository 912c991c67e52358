"""These fail if Django changes how it merges catalogues, which is private to it."""

import pytest
from django.test import Client
from django.utils.translation import gettext, ngettext

from webapi.i18n import catalogs, languages

FILE = """
msgid "Yes"
msgstr "Já, takk"

msgid "Skip"
msgstr "Skip"

msgid "{count} day"
msgid_plural "{count} days"
msgstr[0] "{count} dagur"
msgstr[1] ""
"""


@pytest.fixture
def icelandic(settings, tmp_path):
    (path := tmp_path / "is.po").write_text(FILE)
    settings.TURNPOST_CATALOGS = settings.TURNPOST_CATALOGS | {"is": [catalogs.compiled(path)]}


def test_our_texts_win_over_djangos_and_a_blank_form_falls_back(icelandic):
    with languages.override("is"):
        assert (gettext("Yes"), gettext("No")) == ("Já, takk", "Nei")
        days = [ngettext("{count} day", "{count} days", count) for count in (21, 2)]
        assert days == ["{count} dagur", "{count} days"]
        assert languages.translates("Skip")
        assert not languages.translates("Too Many Monkeys")


def test_the_client_gets_our_texts_with_djangos_words_for_the_gaps(icelandic):
    texts = Client().get("/play/texts", headers={"Accept-Language": "is"}).json()["texts"]
    assert (texts["Yes"], texts["Password"]) == ("Já, takk", "Lykilorð")
    assert "Django administration" not in texts
