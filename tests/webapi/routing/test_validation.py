from typing import Annotated, Any, Literal

import pytest
from msgspec import Meta, Struct, field

from webapi.problems import Invalid
from webapi.routing.validation import read


class Square(Struct):
    row: Annotated[int, Meta(ge=0, le=7)]


class Step(Struct):
    piece: Literal["K", "k", "pawn"]
    origin: Square = field(name="from")
    hurry: bool = False
    note: Any = None


def test_fields_are_read_by_their_names_in_json_and_forgiven():
    given = {"piece": " PAWN ", "from": {"row": 2.0}, "hurry": None, "note": [{"a": None}]}
    assert read(Step, given) == Step("pawn", Square(2), note=[{"a": None}])


@pytest.mark.parametrize("piece", ["K", "k"])
def test_choices_that_differ_in_case_stay_apart(piece):
    assert read(Step, {"piece": piece, "from": {"row": 0}}).piece == piece


@pytest.mark.parametrize(
    ("given", "errors"),
    [
        ({"piece": None, "from": []}, {"step.piece": "null", "step.from": "invalid"}),
        (
            {"from": {"row": 8, "file": 1}, "hurry": 1},
            {
                "step.piece": "required",
                "step.from.file": "unknown",
                "step.from.row": "max_value",
                "step.hurry": "invalid",
            },
        ),
    ],
)
def test_every_wrong_field_is_named(given, errors):
    with pytest.raises(Invalid) as refusal:
        read(Step, given, at="step")
    assert {error.field: error.code for error in refusal.value.errors} == errors
