"""Which of the languages on offer a reader gets."""

import pytest
from django.utils import translation

from webapi.i18n import languages


@pytest.mark.parametrize(
    ("offered", "asked", "expected"),
    [
        *(
            (offered, asked, offered.split()[is_traditional])
            for offered in ("zh-hans zh-hant", "zh zh-tw", "zh-cn zh-hant")
            for is_traditional, tags in enumerate(
                (["zh", "zh-SG", "zh-Hans-TW"], ["zh-TW", "zh-HK", "zh-Hant-CN", "zh_CN_#Hant"])
            )
            for asked in tags
        ),
        ("zh-hk zh-tw", "zh-Hant", "zh-tw"),
        ("zh-hans", "zh-TW", "zh-hans"),
        ("sr sr-latn", "sr_RS.UTF-8@latin", "sr-latn"),
        ("sr sr-latn", "sr-RS", "sr"),
        ("sr sr-latn", "sh", "sr-latn"),
        ("nb nn", "no", "nb"),
        ("nn no", "nb-NO", "no"),
        ("he", "iw-IL", "he"),
        ("iw", "he", "iw"),
        ("id", "in_ID", "id"),
        ("fil", "tl", "fil"),
        ("pt-ao pt-br pt-pt", "pt", "pt-br"),
        ("pt-br pt-pt", "pt-MZ", "pt-pt"),
        ("es es-419", "es-MX", "es-419"),
        ("es es-419", "es-ES", "es"),
        ("de de-at", "de-Latn-AT", "de-at"),
        ("de de-at", "de-u-rg-at", "de"),
        ("ca ca-valencia", "ca-ES-valencia", "ca-valencia"),
        ("ca-valencia ca", "ca-ES", "ca"),
        ("de", "de,,en", "de"),
        ("de", ",de,", "de"),
        ("es", "es_MX_#Latn", "es"),
        ("de", "de_DE_#u-mu-celsius", "de"),
        ("de es", "¿?, es;q=high, xx-YY, de ; Q=0.1", "de"),
        ("de es", "de;q=0.5, es;q=0.5000", "de"),
        ("de", "de;q=0.0", "en"),
    ],
)
def test_the_nearest_language_is_found(settings, offered, asked, expected):
    settings.TURNPOST_CATALOGS = dict.fromkeys(["en", *offered.split()])
    assert languages.from_header(asked) == expected


@pytest.mark.parametrize(("ours", "djangos"), [("zh-tw", "zh-hant"), ("no", "nb"), ("iw", "he")])
def test_djangos_own_words_are_found_under_its_name_for_the_language(settings, ours, djangos):
    settings.TURNPOST_CATALOGS = settings.TURNPOST_CATALOGS | {ours: []}
    english = "This password is too common."
    with translation.override(djangos):
        expected = translation.gettext(english)
    with languages.override(ours):
        assert translation.gettext(english) == expected != english
