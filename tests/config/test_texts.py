import pytest

from config import texts


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("table.js", 't("Card: {card}", { card: t("face down") })', ["Card: {card}", "face down"]),
        ("table.js", 't(\n  "Draw",\n); split("no")', ["Draw"]),
        ("a.html", """    <p>{% translate "It's" %}\n  {% translate 'B' %} it's""", ["It's", "B"]),
        ("a.txt", "{% blocktranslate %}Bye{% endblocktranslate %} gettext('no')", ["Bye"]),
        ("a.txt", '{# {% translate "no" %} #}', []),
    ],
)
def test_a_games_marked_texts_are_found(tmp_path, monkeypatch, name, source, expected):
    (tmp_path / name).write_text(source)
    monkeypatch.setattr(texts, "package_folders", lambda: [tmp_path / "locale"])
    assert [entry.msgid for entry in texts.for_folder(tmp_path / "locale")] == expected
