"""An operator's `.po` files, as gettext's tools, Poedit and text editors save them."""

import subprocess
from functools import partial

import pytest
from django.core.management import CommandError, call_command
from django.utils.translation import trans_real
from polib import POEntry

from config import texts
from config.env import languages

HELLO = 'msgid "Hello {name},"\nmsgstr "Grüß dich {name},"\n'
DAYS = 'msgid "{count} day"\nmsgid_plural "{count} days"\n'


def header(*lines):
    return 'msgid ""\nmsgstr ""\n' + "".join(f'"{line}\\n"\n' for line in lines) + "\n"


def plurals(*forms):
    return DAYS + "".join(f'msgstr[{number}] "{form}"\n' for number, form in enumerate(forms))


def loaded(folder, code="de"):
    translation = trans_real.DjangoTranslation(code)
    for catalog in languages.find_catalogs(str(folder))[code]:
        translation.merge(catalog)
    return translation


def days(translation, *counts):
    return [translation.ngettext("{count} day", "{count} days", count) for count in counts]


@pytest.fixture
def two_texts(monkeypatch):
    """Finding every text takes seconds."""
    wanted = [{"msgid": "Hello {name},"}, {"msgid": "{count} day", "msgid_plural": "{count} days"}]
    monkeypatch.setattr(texts, "for_folder", lambda folder: [POEntry(**each) for each in wanted])


SAVED = {
    "an ISO date": (header("PO-Revision-Date: 2026-12-26T19:40:00Z") + HELLO).encode(),
    "a blank date": (header("POT-Creation-Date: ", "X-Generator: Poedit 3.4") + HELLO).encode(),
    "a template's header": (
        "#, fuzzy\n"
        + header("Content-Type: text/plain; charset=CHARSET")[:-1]
        + '"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"\n\n'
        + HELLO
    ).encode(),
    "fuzzy": (HELLO + '\n#, fuzzy\n#| msgid "A {b}"\nmsgid "Terms"\nmsgstr "Ein {b}"\n').encode(),
    "obsolete": (HELLO + '\n#~| msgid "A"\n#~ msgid "Terms"\n#~ msgstr "Ein {b}"\n').encode(),
    "typed by hand": (
        '#note\n#,fuzzy\nmsgid"Terms"\n  msgstr "{b}"\n#msgid "Terms"\n' + HELLO + "#\n"
    ).encode(),
    "a line separator": (HELLO + '\nmsgid "Privacy"\nmsgstr "Daten\u2028schutz"\n').encode(),
    "twice alike": f"{HELLO}\n{HELLO}".encode(),
    "from Windows": HELLO.replace("\n", "\r\n").encode("utf-8-sig"),
    "an outdated charset": (header("Content-Type: text/plain; charset=ASCII") + HELLO).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_before_and_after_an_update(tmp_path, two_texts, how):
    (tmp_path / "de.po").write_bytes(SAVED[how])
    before = loaded(tmp_path)
    call_command("translate", tmp_path / "de.po")
    for german in (before, loaded(tmp_path)):
        assert german.gettext("Hello {name},") == "Grüß dich {name},"
        assert german.gettext("Terms") == "Nutzungsbedingungen"
        assert days(german, 1, 2) == ["{count} Tag", "{count} Tage"]


def test_an_update_keeps_the_translators_work(tmp_path, two_texts):
    kept = [
        '"X-Generator: Poedit 3.4\\n"\n',
        f'# Ask Eva.\n#, fuzzy\n#| msgid "Hi {{name}},"\n{HELLO}',
        '#~| msgid "Older"\n#~ msgid "Old"\n#~ msgstr "Alt"\n',
    ]
    revived = "".join(f"#~ {line}\n" for line in plurals("ein Tag", "").splitlines())
    dropped = 'msgid "Gone"\nmsgstr "Weg"\n'
    (path := tmp_path / "de.po").write_text(
        "\n".join([header()[:-1] + kept[0], *kept[1:], revived, dropped])
    )
    call_command("translate", path)
    once = path.read_text()
    for part in (*kept, plurals("ein Tag", ""), '#~ msgid "Gone"\n#~ msgstr "Weg"\n'):
        assert part in once
    call_command("translate", path)
    assert path.read_text() == once


def test_a_text_that_gained_a_plural_waits_for_review(tmp_path, two_texts):
    (path := tmp_path / "de.po").write_text('msgid "{count} day"\nmsgstr "{count} Tagerl"\n')
    call_command("translate", path)
    assert "#, fuzzy\n" + plurals("{count} Tagerl", "") in path.read_text()


@pytest.mark.parametrize(
    ("forms", "expected"),
    [
        (("", ""), ["{count} Tag", "{count} Tage"]),
        (("ein Tag", ""), ["ein Tag", "{count} Tage"]),
        (("", "{count} Tagerl"), ["{count} Tag", "{count} Tagerl"]),
    ],
)
def test_a_blank_plural_leaves_ours(tmp_path, forms, expected):
    (tmp_path / "de.po").write_text(plurals(*forms))
    assert days(loaded(tmp_path), 1, 2) == expected


def test_with_no_plural_rule_a_language_has_its_usual_one(tmp_path):
    (tmp_path / "pl.po").write_text(plurals("dzień", "{count} dni", "{count} dób"))
    assert days(loaded(tmp_path, "pl"), 1, 22, 5) == ["dzień", "{count} dni", "{count} dób"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *(
            (header(f"Plural-Forms: {rule}").encode(), "Plural-Forms must")
            for rule in (
                "nplurals=2; plural=(n !! 1);",
                "nplurals=2; plural=n;",
                "nplurals=2; plural=1/(n-7)>0;",
                "nplurals=2;",
                "plural=n != 1",
            )
        ),
        (plurals("a", "b", "c").encode(), "'c' is one form too many"),
        (f"{HELLO}\n{HELLO.replace('dich', 'euch')}".encode(), "translate the same text"),
        (b'msgid "Terms"\nmsgstr "AGB\n', "line 2"),
        (b'msgid "Terms"\nmsgstring "AGB"\n', "line 2"),
        (HELLO.encode("utf-16"), "Save it in UTF-8"),
        (HELLO.encode("latin-1"), "Save it in UTF-8"),
    ],
)
def test_a_mistake_names_its_file_at_the_start_and_in_the_check(
    tmp_path, two_texts, content, cause
):
    (path := tmp_path / "de.po").write_bytes(content)
    with pytest.raises(ValueError, match=rf"de\.po.*{cause}"):
        languages.find_catalogs(str(tmp_path))
    with pytest.raises(CommandError, match=rf"de\.po.*{cause}"):
        call_command("translate", path, "--check")


def test_a_games_file_is_checked_at_the_start_too(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "package_folders", lambda: [tmp_path, tmp_path / "none"])
    (tmp_path / "es.po").write_text(header("Plural-Forms: nplurals=2; plural=n;"))
    with pytest.raises(SystemExit, match=r"Bad translations: in .*es\.po"):
        languages.find_catalogs("")


def test_a_file_adds_only_to_a_language_in_its_own_script(tmp_path):
    for name in ("zh", "zh_Hant", "sr", "no"):
        (tmp_path / f"{name}.po").write_text(f'msgid "Terms"\nmsgstr "{name}"\n')
    for name in ("zh_TW", "zh_CN", "sr@latin", "nb_NO"):
        (tmp_path / f"{name}.po").touch()
    expected = {"zh-tw": "zh_Hant", "zh-cn": "zh", "sr-latn": "Terms", "nb-no": "no"}
    assert {code: loaded(tmp_path, code).gettext("Terms") for code in expected} == expected


@pytest.mark.slow
@pytest.mark.needs("msgmerge")
def test_a_file_goes_through_gettexts_own_tools_and_back(tmp_path):
    run = partial(subprocess.run, cwd=tmp_path, check=True, capture_output=True)
    (folder := tmp_path / "words").mkdir()
    call_command("translate", tmp_path / "fr.po")
    run(["msgfmt", "--check", "fr.po"])
    run(["msginit", "--no-translator", "-l", "de", "-i", "fr.po", "-o", "new.po"])
    older = 'msgid "Your turn in {title}"\nmsgstr "Auf zu {title}"\n'
    gone = '#, fuzzy\n#| msgid "Qq"\nmsgid "Xyzzy"\nmsgstr "Zz"\n'
    utf8 = header("Content-Type: text/plain; charset=UTF-8")
    (tmp_path / "old.po").write_text("\n".join([utf8, HELLO, older, gone]))
    run(["msgmerge", "--previous", "old.po", "new.po", "-o", "merged.po"])
    run(["msgcat", "--width=30", "--indent", "--sort-output", "merged.po", "-o", "words/de.po"])
    saved = (folder / "de.po").read_text()
    assert ("#~|" in saved, "#| msgid" in saved) == (True, True)

    before = loaded(folder)
    call_command("translate", folder / "de.po")
    run(["msgfmt", "words/de.po"])
    for german in (before, loaded(folder)):
        assert german.gettext("Hello {name},") == "Grüß dich {name},"
        assert german.gettext("Your turn in {game}") == "Du bist dran bei {game}"
        assert days(german, 1, 2) == ["{count} Tag", "{count} Tage"]
    assert "Auf zu {title}" in (folder / "de.po").read_text()
