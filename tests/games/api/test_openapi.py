"""Beyond these, the test client checks every answer in the suite against the document."""

from collections import defaultdict
from copy import copy

import msgspec
from django.core.management import call_command
from openapi_spec_validator import validate

from games.api import openapi
from games.engine.messages import Action, Public, show_action, tag_of
from games.rules import all_games
from tests.support.api import check_schema, document
from webapi.routing.openapi import StructExtension
from webapi.routing.schemas import ref


def classes_in(part, found):
    """Adds the structs and enums that some of msgspec's type information refers to."""
    if cls := getattr(part, "cls", None):
        if cls in found:
            return found
        found.add(cls)
    if isinstance(part, msgspec.Struct):
        part = msgspec.structs.astuple(part)
    for each in part if isinstance(part, tuple) else ():
        classes_in(each, found)
    return found


def watch_classes(monkeypatch):
    """Gives the classes behind each reference, which fill in as a document is made."""
    behind = defaultdict(set)
    describe, name = msgspec.json.schema_components, StructExtension.get_name

    def note(kinds, template):
        for cls in classes_in(msgspec.inspect.multi_type_info(kinds), set()):
            behind[template.format(name=cls.__name__)].add(cls)

    def watch_describing(kinds, **options):
        if template := options.get("ref_template"):
            note(kinds, template)
        return describe(kinds, **options)

    def watch_naming(self, auto_schema, direction):
        # A body whose name is taken is never described.
        note([self.target], ref("{name}")["$ref"])
        return name(self, auto_schema, direction)

    monkeypatch.setattr(msgspec.json, "schema_components", watch_describing)
    monkeypatch.setattr(StructExtension, "get_name", watch_naming)
    return behind


def test_it_is_valid_and_made_with_no_warning_or_name_used_twice(tmp_path, monkeypatch):
    behind = watch_classes(monkeypatch)
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")
    assert ref("LeagueStanding")["$ref"] in behind
    shared = [classes for classes in behind.values() if len(classes) > 1]
    assert not shared, "These would share one schema. Rename one of each."
    validate(document())


def test_it_types_every_action_view_and_event_in_flat_unions():
    schemas = document()["components"]["schemas"]
    for game in all_games().values():
        for union, kinds in (
            ("Action", game.action_types),
            ("LoggedAction", game.action_types),
            ("View", [game.view_type]),
            ("Event", game.event_types),
        ):
            for kind in kinds:
                name = schemas[union]["discriminator"]["mapping"][tag_of(kind)].split("/")[-1]
                assert list(schemas[name]["properties"]) == ["type", *kind.__struct_fields__]
    assert "timeout" not in schemas["Action"]["discriminator"]["mapping"]


def test_every_body_has_an_example_that_fits_its_schema():
    shared = document()["components"]["examples"]
    for path, operations in document()["paths"].items():
        for operation in operations.values():
            assert {"400", "503"} <= operation["responses"].keys(), path
            for part in (operation.get("requestBody", {}), *operation["responses"].values()):
                for media in part.get("content", {}).values():
                    named = [
                        shared.get(n, e)["value"] for n, e in media.get("examples", {}).items()
                    ]
                    for example in named or [media["example"]]:
                        check_schema(media["schema"], example)
    assert all(example["value"]["detail"] for example in shared.values())


def test_a_games_types_may_have_any_names(monkeypatch):
    class Member(Action, frozen=True, tag="member"):
        from_: Public[int] = msgspec.field(name="from")
        in_: int = msgspec.field(name="in")

    class Zählen(Action, frozen=True, tag="zählen"):
        pass

    game = copy(next(iter(all_games().values())))
    game.slug, game.action_types = "club", (Member, Zählen)
    monkeypatch.setattr(openapi, "all_games", lambda: {game.slug: game})
    ours = {name: {} for name in ("ClubMember", "Match", "MatchSummary", "Move")}
    schemas = openapi.add_game_schemas({"components": {"schemas": ours}})["components"]["schemas"]

    assert schemas["ClubMember"] == {}
    assert schemas["Action"]["oneOf"] == [ref("ClubGameMember"), ref("ClubGameZ_hlen")]
    assert {"type": "null"} in schemas["ClubGameLoggedMember"]["properties"]["in"]["anyOf"]
    assert show_action(Member(1, 2), actor=0, viewer=1) == {"type": "member", "from": 1, "in": None}
