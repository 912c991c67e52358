"""The generator, without compilers. `tests/sdk/check_packages.py` builds what it writes."""

import json
import subprocess

import pytest
from django.core.management import CommandError, call_command

from config.sdks import folders, names, packages
from config.sdks.shapes import Field
from harness.programs import ROOT, environment

OPENAPI = json.loads((ROOT / "docs/openapi.json").read_bytes())


def type_names(language, openapi):
    api = packages.read(language, openapi)
    return {*api.models, *api.unions, *api.enums}


def with_game(slug, **schemas):
    added = {name: {"properties": each, "x-game": slug} for name, each in schemas.items()}
    return OPENAPI | {"components": {"schemas": added | OPENAPI["components"]["schemas"]}}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("+", "plus"),
        ("-", "minus"),
        ("-1", "minus1"),
        ("1st", "n1st"),
        ("", "empty"),
        ("top-card", "topCard"),
        ("RED_KING", "redKing"),
        ("größe", "grosse"),
        ("♠", "blackSpadeSuit"),
        ("猫", "u732b"),
        ("class", "classValue"),
    ],
)
def test_any_text_gives_an_identifier(text, name):
    assert names.camel(text, reserved=["class"]) == name


def test_names_that_are_the_same_once_cased_are_numbered():
    assert names.of_members(["a-b", "aB", "aB2"], ()) == {"aB": "aB", "aB2": "aB2", "a-b": "aB3"}


@pytest.mark.parametrize(
    ("language", "hidden"),
    [("dart", "MapEntry"), ("kotlin", "MatchResult"), ("typescript", "ArrayBuffer")],
)
def test_a_game_takes_no_name_of_the_language_the_sdk_or_the_server(language, hidden):
    openapi = with_game("x", **{hidden: {}, "MoveQueue": {}, "MatchStatus": {}, "GameView": {}})
    assert type_names(language, openapi) - type_names(language, OPENAPI) == {
        f"Game{hidden}",
        "GameMoveQueue",
        "MatchStatus2",
        "GameView2",
    }


def test_only_dart_has_a_match_of_its_own():
    assert [each for each in packages.LANGUAGES if "Match" not in type_names(each, OPENAPI)] == [
        "dart"
    ]


def test_two_enums_that_would_get_one_name_keep_their_values():
    a, b = ({"kind": {"type": "string", "enum": [value]}} for value in "ab")
    enums = packages.read("dart", with_game("x", XA=a, XB=a, XC=b, XD=b)).enums
    assert (enums["XKind"].values, enums["XKind2"].values) == (("a",), ("b",))


def test_no_released_type_is_renamed():
    releases = (ROOT / "tests/releases").glob("*/openapi.json")
    latest = max(releases, key=lambda path: int(path.parent.name))
    released = type_names("kotlin", json.loads(latest.read_bytes()))
    assert released - type_names("kotlin", OPENAPI) == set()


def test_the_routes_for_a_studios_servers_are_left_out_with_their_models():
    theirs = OPENAPI["paths"]["/api/v1/server/matches"]["post"]
    body = theirs["requestBody"]["content"]["application/json"]["schema"]["$ref"]
    api = packages.read("kotlin", OPENAPI)
    assert [each.name for each in api.operations if each.path.startswith("/server/")] == []
    assert body.rpartition("/")[2] not in api.models
    assert {"Match", "ClockSettings", "ProblemDetails"} <= set(api.models)


def test_only_a_write_takes_conditions():
    operations = {each.name: each for each in packages.read("dart", OPENAPI).operations}
    assert operations["delete_data"].conditions == [Field("If-Match", "string", False)]
    assert operations["get_data"].conditions == []


@pytest.mark.slow
def test_with_no_other_game_it_writes_the_checkouts_sdks(tmp_path):
    # In a process of its own, since this one has the tests' games too.
    subprocess.run(["turnpost", "make_sdks", "."], cwd=tmp_path, env=environment(), check=True)
    for language in packages.LANGUAGES:
        listed = (tmp_path / language / folders.LISTING).read_text().splitlines()
        assert "CHANGELOG.md" in listed
        for name in listed:
            checked_in = ROOT / "sdk" / language / name
            assert (tmp_path / language / name).read_text() == checked_in.read_text()


def test_writing_again_removes_only_what_it_wrote_before(tmp_path):
    folders.write(tmp_path, {"src/old.ts": b"old", "src/both.ts": b"old"})
    (tmp_path / "src/mine.ts").write_text("mine")
    folders.require_ours(tmp_path)
    folders.write(tmp_path, {"src/both.ts": b"new"})
    assert {path.name: path.read_text() for path in tmp_path.glob("src/*")} == {
        "both.ts": "new",
        "mine.ts": "mine",
    }


def test_it_writes_nothing_if_a_folder_is_somebody_elses(tmp_path):
    (tmp_path / "kotlin").mkdir()
    (tmp_path / "kotlin/README.md").write_text("mine")
    with pytest.raises(CommandError, match="kotlin has files that `turnpost make_sdks` did not"):
        call_command("make_sdks", tmp_path)
    assert [path.name for path in tmp_path.rglob("*")] == ["kotlin", "README.md"]


@pytest.mark.slow
def test_a_file_or_an_unknown_language_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CommandError, match="Not a directory"):
        call_command("make_sdks", tmp_path / "file", "--language", " Dart")
    with pytest.raises(CommandError, match="invalid choice: 'swift'"):
        call_command("make_sdks", tmp_path, "--language", "swift")
