"""Beyond these, the test client checks every answer in the suite against the document."""

from django.core.management import call_command
from openapi_spec_validator import validate

from games.engine.messages import tag_of
from games.rules import all_games
from tests.support.api import document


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
