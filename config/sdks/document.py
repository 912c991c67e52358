"""Reads the routes of the OpenAPI document. It knows the parts of OpenAPI that Turnpost uses."""

import re
from dataclasses import replace

from config.sdks import schemas
from config.sdks.names import Reserved
from config.sdks.schemas import Schema
from config.sdks.shapes import Api, Enum, Field, Model, Named, Operation, TokenUse, named_in
from config.sdks.type_reader import TypeReader

SAFE_POSTS = {"make_move", "resign", "mark_read", "join_by_code", "join_match"}
"""POSTs that change nothing and succeed if sent again, as do those with an `Idempotency-Key`."""
ENDS_THE_SESSION = {"log_out", "delete_me"}
NOT_GENERATED = {"stream_events"}
CONDITIONS = ("If-Match", "If-None-Match")


def read(document: Schema, *, reserved: Reserved) -> Api:
    """Read what apps can call. No type is given one of the `reserved` names."""
    return _Reader(schemas.for_apps(document), reserved).api


class _Reader:
    def __init__(self, document: Schema, reserved: Reserved) -> None:
        self.schemas: dict[str, Schema] = document["components"]["schemas"]
        self.types = TypeReader(self.schemas, reserved)
        self.api = api = self.types.api
        self.changes: dict[tuple[str, bool], Named] = {}
        codes = set()
        for path, methods in document["paths"].items():
            for method, operation in methods.items():
                for status, answer in operation["responses"].items():
                    if status >= "400":
                        codes.update(re.findall(r"`(\w+)`", answer["description"]))
                if operation["operationId"] not in NOT_GENERATED:
                    api.operations.append(self._operation(method.upper(), path, operation))
        api.enums["ProblemCode"] = Enum("ProblemCode", tuple(sorted(codes)))

    def _operation(self, method: str, path: str, operation: Schema) -> Operation:
        name, given = operation["operationId"], operation.get("parameters", [])
        answers = (each for status, each in operation["responses"].items() if status < "300")
        answer = _json_schema(next(answers, {}))
        found = self.schemas[schemas.target(answer)] if answer and "$ref" in answer else {}
        if is_paged := schemas.is_page(found):
            answer = found["properties"]["results"]["items"]
        headers = {each["name"] for each in given if each["in"] == "header"}
        takes_key = "Idempotency-Key" in headers
        return Operation(
            name=name,
            doc=f"{operation.get('summary', name)}. {operation.get('description', '')}",
            method=method,
            path=path.removeprefix("/api/v1"),
            parts=[Field(part, "string", True) for part in re.findall(r"{(\w+)}", path)],
            query=[
                Field(
                    each["name"], self.types.of(each["schema"]), False, each.get("description", "")
                )
                for each in given
                if each["in"] == "query"
            ],
            # The connection itself sends a read's `If-None-Match`.
            conditions=[
                Field(each, "string", False)
                for each in CONDITIONS
                if each in headers and method != "GET"
            ],
            body=self._body(method, operation.get("requestBody"), answer),
            answer=None if answer is None else self.types.of(answer),
            is_paged=is_paged,
            takes_key=takes_key,
            is_safe_to_repeat=method in ("GET", "PUT") or takes_key or name in SAFE_POSTS,
            token=_token(operation, answer),
        )

    def _body(self, method: str, request: Schema | None, answer: Schema | None) -> Field | None:
        if not (request and (shape := _json_schema(request))):
            return None
        type = self.types.of(shape)
        if method == "PATCH" and named_in(type) in self.api.models:
            key = named_in(type), shape == answer
            if key not in self.changes:
                self.changes[key] = self._as_changes(self.api.models[key[0]], is_answer=key[1])
            type = self.changes[key]
        return Field("body", type, request.get("required", False) or method in ("PUT", "PATCH"))

    def _as_changes(self, model: Model, *, is_answer: bool) -> Named:
        """Make a model a PATCH's body. If it is also the answer, with every field, make a twin."""
        name = self.types.scope.claim(f"{model.name}Changes") if is_answer else model.name
        changes = [each.as_change() for each in model.fields]
        model.fields = [replace(each, is_required=True) for each in model.fields]
        self.api.models[name] = replace(model, name=name, fields=changes)
        return Named(name)


def _json_schema(message: Schema) -> Schema | None:
    schema: Schema | None = message.get("content", {}).get("application/json", {}).get("schema")
    return schema


def _token(operation: Schema, answer: Schema | None) -> TokenUse:
    # A guardian is also given a session, but that one is the child's.
    gives_session = answer and "$ref" in answer and schemas.target(answer) == "Session"
    if "auth" in operation["tags"] and gives_session:
        return "replace"
    if operation["operationId"] in ENDS_THE_SESSION:
        return "forget"
    # These need none, but answer in the language that the caller has chosen.
    is_translated = operation["operationId"] in ("list_games", "get_game", "preview_join_code")
    return "send" if operation.get("security") or is_translated else "none"
