"""Beyond these, the test client checks every answer in the suite against the document."""

from django.core.management import call_command
from openapi_spec_validator import validate

from games.engine.messages import tag_of
from games.rules import all_games
from tests.support.api import check_schema, document


def test_it_is_valid_and_made_with_no_warning(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")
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
