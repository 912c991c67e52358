"""The catalogues that we ship, and an operator's own."""

import shutil
import subprocess

import pytest
from django.core.management import CommandError, call_command
from django.utils.translation import trans_real

from config import texts
from config.env import languages
from harness.programs import ROOT, environment
from harness.servers import Turnpost
from tests.support.api import Caller
from webapi.i18n import po_files

FOLDERS = [languages.SERVER_FOLDER, *ROOT.glob("games/rules/*/locale")]


def entry(english, translation, context=""):
    return f'{context and f"msgctxt {context}"}\nmsgid "{english}"\nmsgstr "{translation}"\n\n'


def test_every_text_is_translated_with_its_placeholders():
    assert len(FOLDERS) == 3
    call_command(
        "translate", *(f / name for f in FOLDERS for name in ("de.po", "es.po")), "--check"
    )


def test_the_check_names_a_missing_text(tmp_path):
    shutil.copy(languages.SERVER_FOLDER / "de.po", tmp_path)
    with pytest.raises(CommandError, match="'a bear' is not translated"):
        call_command("translate", tmp_path / "de.po", "--check")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("fr.po", entry("Hello {name},", "Salut {nom},"), "must have these placeholders: {name}"),
        ("fr.po", entry("Hello {name},", "Salut,"), "must have these placeholders"),
        ("fr.po", entry("Hello {name},", "Salut {name.a},"), "must have these placeholders"),
        ("fr.po", entry("Hello {name},", "Salut {name"), "cannot be read"),
        ("fr.po", entry("dd MMMM", "d MMMM", '"date pattern"') + "oops", "fr.po cannot be read"),
        ("french.po", "", "must be named after a language"),
    ],
)
def test_a_bad_file_stops_the_start(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(ValueError, match=cause):
        languages.find_catalogs(str(tmp_path))


@pytest.mark.parametrize("name", ["de.po", "de/LC_MESSAGES/django.po"])
def test_an_operators_app_brings_its_translations(tmp_path, monkeypatch, name):
    files = {
        "medals-1.dist-info/METADATA": "Name: medals\nVersion: 1\n",
        "medals-1.dist-info/entry_points.txt": "[turnpost.apps]\nmedals = medals\n",
        "medals/__init__.py": 'gettext_noop("A medal")\n',
        f"medals/locale/{name}": entry("A medal", "Eine Medaille") + entry("Help", "Zu Hilf"),
    }
    for path, content in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(content)
    monkeypatch.syspath_prepend(tmp_path)
    german = trans_real.DjangoTranslation("de")
    for catalog in languages.find_catalogs("")["de"]:
        german.merge(catalog)
    assert (german.gettext("A medal"), german.gettext("Help")) == ("Eine Medaille", "Hilfe")
    assert [text.msgid for text in texts.for_folder(tmp_path / "medals/locale")] == ["A medal"]


@pytest.mark.slow
def test_an_operator_adds_a_language_and_rewords_a_text(folder):
    (words := folder / "words").mkdir()
    subprocess.run(
        ["turnpost", "translate", "words/pt_BR.po"], cwd=folder, env=environment(), check=True
    )
    blank = 'msgid "No match has that join code."\nmsgstr ""'
    template = (words / "pt_BR.po").read_text()
    assert 'msgid "a bear"' in template
    filled = template.replace(blank, blank[:-1] + 'Código inválido."')
    (words / "pt_BR.po").write_text(filled, "utf-8-sig", newline="\r\n")
    (words / "en.po").write_text(entry("No match has that join code.", "No such table."))
    (words / "de-AT.po").write_text(entry("Too Many Monkeys", "Zu viele Afferl"))

    with Turnpost(folder, TURNPOST_LOCALE_DIR="words") as server:
        anyone = Caller(url=server.url)

        def read(language):
            headers = {"Accept-Language": language}
            names = [game["name"] for game in anyone.get("/games", headers=headers).ok()["results"]]
            return anyone.get("/join_codes/X", headers=headers).json["detail"], names[-1]

        assert anyone.get("/meta").ok()["languages"] == ["en", "de", "de-at", "es", "pt-br"]
        assert read("pt") == ("Código inválido.", "Too Many Monkeys")
        assert read("fr") == ("No such table.", "Too Many Monkeys")
        assert read("de-AT") == ("Keine Partie hat diesen Code.", "Zu viele Afferl")
        assert read("de-CH")[1] == "Zu viele Affen"

        # The gateway confirms an ETag by itself, and must mind the language too.
        ada, german = anyone.guest(), {"Accept-Language": "de"}
        held = {"If-None-Match": ada.get("/me/overview", headers=german).headers["ETag"]}
        assert ada.get("/me/overview", headers=held | german).status == 304
        assert ada.get("/me/overview", headers=held).status == 200


def texts_in(path):
    call_command("translate", path)
    return {entry.msgid for entry in po_files.read(path)}


@pytest.fixture
def uninstalled_game(tmp_path):
    example = ROOT / "examples/higher_lower"
    return shutil.copytree(example, tmp_path / "mine", ignore=shutil.ignore_patterns("locale"))


@pytest.mark.parametrize("name", ["de.po", "de/LC_MESSAGES/django.po"])
def test_a_game_that_is_not_installed_gets_a_folder_and_only_its_own_texts(uninstalled_game, name):
    released = po_files.read(ROOT / "examples/higher_lower/higher_lower/locale/de.po")
    found = texts_in(uninstalled_game / "higher_lower/locale" / name)
    assert found == {entry.msgid for entry in released}


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("locale/de.po", "as in higher_lower/locale/de.po"),
        ("higer_lower/locale/de.po", "There is no folder .*higer_lower"),
        ("higher_lower/locales/de.po", "belong in .*higher_lower/locale"),
        ("higher_lower/de.po", "belong in .*higher_lower/locale"),
        ("higher_lower/locale/german.po", "must be named after a language"),
    ],
)
def test_a_wrong_path_is_explained_and_makes_no_folder(uninstalled_game, path, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("translate", uninstalled_game / path)
    assert list(uninstalled_game.rglob("locale")) == []


@pytest.mark.slow
def test_an_operators_folder_is_made_and_gets_every_text_even_in_a_package(tmp_path):
    path = tmp_path / "locale/fr.po"
    assert texts_in(path) >= {"a bear", "Hello {name},"}
    (tmp_path / "__init__.py").touch()
    (tmp_path / ".env").write_text("TURNPOST_LOCALE_DIR=locale\n")
    subprocess.run(["turnpost", "translate", path], cwd=tmp_path, env=environment(), check=True)
    assert {entry.msgid for entry in po_files.read(path)} >= {"a bear", "Hello {name},"}
