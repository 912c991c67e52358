"""One declaration gives an operation its parsing and its part of the OpenAPI document."""

import json
from decimal import Decimal
from typing import Annotated
from uuid import UUID, uuid4

import pytest
from django.http import StreamingHttpResponse
from django.test import RequestFactory
from drf_spectacular.generators import SchemaGenerator
from msgspec import Struct
from rest_framework.fields import IntegerField

from accounts.devices.callers import BriefCaller, Caller
from webapi.problems import Forbidden
from webapi.routing.answers import Answer, Conditional, Created, T
from webapi.routing.inputs import Body, OptionalBody, Query, header, path_id
from webapi.routing.routes import BadRoute, operation, route

NoteId = Annotated[UUID, path_id("note", of="note")]
Mood = Annotated[str, header("Mood", str.lower)]


class Note(Struct):
    text: str


class Price(Struct):
    amount: Decimal


class Repeat(Struct, frozen=True):
    times: Annotated[int, IntegerField(min_value=1, default=1)]
    cut: Annotated[int | None, IntegerField(required=False)]


class Stream(Answer[T]):
    @staticmethod
    def responses(body):
        return {(200, "text/event-stream"): body}

    def response(self, request):
        return StreamingHttpResponse([b"a", b"b"], "text/event-stream")


@operation("Write a note", errors=[Forbidden], public=True)
def write(id: NoteId, mood: Mood, query: Query[Repeat], body: Body[Note]) -> Created[Note] | Note:
    """A new one
    gives 201."""
    note = Note((body.text * query.times)[: query.cut] + mood)
    return note if mood else Created(note)


def call(pattern, method, query="", body=None, headers=None, **parts):
    data = b"" if body is None else json.dumps(body)
    request = RequestFactory().generic(
        method, f"/?{query}", data, "application/json", headers=headers
    )
    return pattern.callback(request, **parts)


def documented(pattern):
    [methods] = SchemaGenerator(patterns=[pattern]).parse(None, public=True).values()
    return methods


def test_one_declaration_is_both_parsed_and_documented():
    pattern, note = route("notes/<note>", put=write), f" {uuid4()} ".upper()
    for query, headers, status, text in [
        ("", {}, 201, "ab"),
        ("times=&cut=", {}, 201, "ab"),
        ("times=2&cut=3", {"Mood": " GLAD "}, 200, "abaglad"),
    ]:
        response = call(pattern, "PUT", query, {"text": "ab"}, headers, note=note)
        assert (response.status_code, json.loads(response.content)) == (status, {"text": text})

    put = documented(pattern)["put"]
    assert (put["operationId"], put["description"]) == ("write", "A new one gives 201.")
    places = {each["name"]: each["in"] for each in put["parameters"]}
    assert places == {"note": "path", "Mood": "header", "times": "query", "cut": "query"}
    assert put["requestBody"]["content"] == put["responses"]["201"]["content"]
    assert {"200", "201", "403", "404"} <= put["responses"].keys()
    assert "401" not in put["responses"]


def test_the_body_is_checked_first_and_then_each_parameter_in_order():
    def fault(query, body, note):
        response = call(route("notes/<note>", put=write), "PUT", query, body, note=note)
        return json.loads(response.content)["detail"]

    assert fault("times=0", {}, "x").startswith("text:")
    assert fault("times=0", {"text": ""}, "x").startswith("There is no such note")
    assert fault("times=0", {"text": ""}, str(uuid4())).startswith("times:")


@pytest.mark.django_db
def test_a_bad_match_id_comes_after_the_token_and_before_the_method_and_the_body(anyone, ada):
    for method in ("POST", "PUT", "OPTIONS"):
        anyone.call(method, "/matches/x/moves", {}).refused(401, "unauthenticated")
        answer = ada.call(method, "/matches/x/moves", {})
        answer.refused(404, "not_found")
        assert answer.headers["Allow"] == "GET, POST, HEAD, OPTIONS"


def test_nothing_in_and_nothing_out():
    @operation("Do nothing", public=True)
    def rest() -> None:
        pass

    pattern = route("rest", post=rest)
    response = call(pattern, "POST")
    assert (response.status_code, response.content) == (204, b"")
    assert "Content-Type" not in response
    assert call(pattern, "POST", body={"text": "a"}).status_code == 400


def test_a_304_does_not_make_the_body():
    made = []

    @operation("Read a note", public=True)
    def read() -> Conditional[Note]:
        return Conditional(lambda: made.append(1) or Note("a"), '"1"')

    for etag, status in (('"0"', 200), ('"1"', 304)):
        response = call(route("note", get=read), "GET", headers={"If-None-Match": etag})
        assert (response.status_code, response["ETag"], made) == (status, '"1"', [1])


def test_a_new_kind_of_answer_needs_only_its_own_class():
    @operation("Follow the notes", public=True)
    def follow() -> Stream[Note]:
        return Stream()

    pattern = route("notes", get=follow)
    assert list(call(pattern, "GET")) == [b"a", b"b"]
    assert list(documented(pattern)["get"]["responses"]["200"]["content"]) == ["text/event-stream"]


def no_source(user: Caller, note: Note) -> None: ...
def no_caller() -> None: ...
def no_return(user: Caller): ...
def no_schema(user: Caller) -> list[int]: ...
def two_bodies(user: Caller, one: Body[Note], two: Body[Note]) -> None: ...
def not_optional(user: Caller, body: OptionalBody[Note]) -> None: ...
def not_validated(user: Caller, body: Body[Price]) -> None: ...
def plain(user: Caller) -> None: ...
def brief(user: BriefCaller) -> None: ...
def with_id(user: Caller, id: NoteId) -> None: ...
def with_body(user: Caller, body: Body[Note]) -> None: ...


@pytest.mark.parametrize(
    ("pattern", "functions", "message"),
    [
        ("a", {"post": no_source}, "no_source's `note` does not say where"),
        ("a", {"post": no_caller}, "take a caller or be `public`"),
        ("a", {"post": no_return}, "has no schema"),
        ("a", {"post": no_schema}, "has no schema"),
        ("a", {"post": two_bodies}, "more than one body"),
        ("a", {"post": not_optional}, "Missing required argument 'text'"),
        ("a", {"post": not_validated}, "cannot be validated"),
        ("a", {"get": with_body}, "cannot be a GET"),
        ("a", {"fetch": plain}, "not a method"),
        ("a", {"get": with_id}, "each <part>"),
        ("a/<note>", {"get": plain}, "each <part>"),
        ("a", {"get": plain, "post": brief}, "in one way"),
    ],
)
def test_a_wrong_declaration_is_refused_as_the_urls_load(pattern, functions, message):
    with pytest.raises(TypeError, match=message):
        route(pattern, **{method: operation("")(each) for method, each in functions.items()})


def test_a_public_operation_has_no_caller():
    with pytest.raises(BadRoute, match="take a caller or be `public`"):
        operation("", public=True)(plain)
