"""Writes TypeScript. Fields keep the API's names, and decoding only adds a union's `$kind`."""

import json
import re
from collections.abc import Iterator

from config.sdks.names import block_comment, camel
from config.sdks.shapes import (
    Api,
    Change,
    Enum,
    Field,
    ListOf,
    MapOf,
    Model,
    Named,
    Nullable,
    Operation,
    Type,
    Union,
    named_in,
)

_SCALARS = {
    "integer": "number",
    "long": "number",
    "time": "string",
    "object": "Json",
    "any": "unknown",
}


def files(api: Api) -> dict[str, Iterator[str]]:
    folder = "src/generated"
    return {
        f"{folder}/models.ts": _models(api),
        f"{folder}/decoding.ts": _decoding(api),
        f"{folder}/calls.ts": _calls(api),
    }


def _models(api: Api) -> Iterator[str]:
    yield 'import type { Json, Open, Sent, Unknown } from "../json.js";\n'
    for enum in api.enums.values():
        yield f"export type {enum.name} = Open<{' | '.join(map(_literal, enum.values))}>;"
    for union in api.unions.values():
        yield from _union(api, union)
    for model in api.models.values():
        yield ""
        yield from block_comment(model.doc)
        if model.is_tuple:
            parts = ", ".join(_type(api, field.type) for field in model.fields)
            yield f"export type {model.name} = [{parts}];"
        else:
            yield from _interface(api, model)


def _union(api: Api, union: Union) -> Iterator[str]:
    yield f"\nexport type {union.name} ="
    if not union.is_by_game:
        members = (_type(api, Named(each.name)) for each in union.members)
        yield "\n".join(f"  | {each}" for each in members) + ";"
        return
    yield from (f"  | {member.name}" for member in union.members)
    yield "  | Unknown;"
    if not union.tag_field:
        yield "\n/** What can be sent for the game `G`. For a game that this SDK does not know, any object. */"
        yield f"export type {union.name}For<G extends string> = {union.name} | ("
        for member in union.members:
            yield f"  G extends {_literal(member.game)} ? Sent<{member.name}> :"
        yield "  object\n);"


def _interface(api: Api, model: Model) -> Iterator[str]:
    is_sent, is_generic = _is_sent(api, model), _depends_on_game(api, model)
    yield f"export interface {model.name}{'<G extends string = string>' * is_generic} {{"
    if _has_kind(api, model.name):
        yield f'  $kind: "{model.name}";'
    if model.tag:
        yield f"  {_key(model.tag.field)}: {_literal(model.tag.value)};"
    for field in model.fields:
        yield from block_comment(field.doc, "  ")
        type = _type_for_game(api, field) if is_generic else None
        yield f"  {_parameter(field, type or _type(api, field.type, is_sent=is_sent))};"
    yield "}"


def _has_kind(api: Api, name: str) -> bool:
    return name in api.models and any(map(api.is_by_game, api.models[name].unions))


def _depends_on_game(api: Api, model: Model) -> bool:
    """Whether it is sent with a game's slug, and with that game's options or orders."""
    return _is_sent(api, model) and _names_a_game(api, model.fields)


def _names_a_game(api: Api, fields: list[Field]) -> bool:
    typed = [each.name for each in fields if _type_for_game(api, each)]
    return "game" in typed and len(typed) > 1


def _type_for_game(api: Api, field: Field, prefix: str = "") -> str | None:
    """Return a field's type in terms of the game `G`, if the game decides it."""
    match field:
        case Field(name="game", type="string"):
            return "G"
        case Field(type=Named(name)) if api.is_by_game(name) and not api.unions[name].tag_field:
            return f"{prefix}{name}For<G>"
    return None


def _is_sent(api: Api, model: Model) -> bool:
    return any(each.body and named_in(each.body.type) == model.name for each in api.operations)


def _decoding(api: Api) -> Iterator[str]:
    yield 'import { withKind } from "../json.js";\nimport type * as m from "./models.js";'
    for name, union in api.unions.items():
        if not union.is_by_game:
            continue
        kinds = f"{camel(name)}Kinds"
        yield f"\nconst {kinds} = new Map(["
        for member in union.members:
            tag = f"/{member.tag.value}" if member.tag and union.tag_field else ""
            yield f'  [{_literal((member.game or "*") + tag)}, "{member.name}"],'
        yield f"]);\n\nexport const to{name} = (json: object, game: string): m.{name} =>"
        if union.tag_field:
            yield f"  withKind(json, game, {kinds}) as m.{name};"
        else:
            yield f'  ({{ ...json, $kind: {kinds}.get(game) ?? "unknown" }}) as m.{name};'
    for name, model in api.models.items():
        if api.holds_union(Named(name)) and not _is_sent(api, model):
            game = ", game: string" if api.needs_game(Named(name)) else ""
            yield f"\nexport function to{name}(json: m.{name}{game}): m.{name} {{"
            if model.game_at and any(api.needs_game(field.type) for field in model.fields):
                yield f"  const game = json.{'.'.join(model.game_at)};"
            yield "  return {\n    ...json,"
            for field in model.fields:
                if api.holds_union(field.type):
                    value = _decode(api, field.held_as, f"json.{field.name}")
                    yield f"    {field.name}: {value},"
            yield "  };\n}"


def _calls(api: Api) -> Iterator[str]:
    methods = [line for operation in api.operations for line in _call(api, operation)]
    # An import that is not used would fail the build.
    code = "\n".join(line for line in methods if not line.lstrip().startswith(("/*", "*")))
    used = ", ".join(name for name in ("Json", "Sent") if re.search(rf"(?<!\.)\b{name}\b", code))
    yield 'import type { Call, Connection } from "../connection.js";'
    yield f'import type {{ {used} }} from "../json.js";'
    yield 'import { Listing } from "../listing.js";'
    yield 'import * as decode from "./decoding.js";\nimport type * as m from "./models.js";\n'
    yield "/** A method for each route. */\nexport class Calls {"
    yield "  constructor(readonly connection: Connection) {}"
    yield from methods
    yield "}"


def _call(api: Api, operation: Operation) -> Iterator[str]:
    body = [operation.body] if operation.body else []
    given = [*api.positional(operation), *body]
    types = [_type(api, each.type, "m.", is_sent=True) for each in given]
    if is_generic := _names_a_game(api, given):
        types = [
            _type_for_game(api, each, "m.") or type for each, type in zip(given, types, strict=True)
        ]
    elif body and (model := api.models.get(named_in(body[0].type))):
        is_generic = body[0].type == Named(model.name) and _depends_on_game(api, model)
        types[-1] += "<G>" * is_generic
    parameters = list(map(_parameter, given, types))
    if operation.query:
        fields = "; ".join(
            _parameter(each, _type(api, each.type, "m.")) for each in operation.query
        )
        parameters += [f"query: {{ {fields} }} = {{}}"]
    conditions = {each.name: camel(each.name) for each in operation.conditions}
    if conditions:
        fields = "; ".join(f"{each}?: string | undefined" for each in conditions.values())
        parameters += [f"{{ {', '.join(conditions.values())} }}: {{ {fields} }} = {{}}"]
    parameters += (
        ["idempotencyKey: string = this.connection.newKey()"] if operation.takes_key else []
    )
    answer = _type(api, operation.answer, "m.") if operation.answer else "void"
    path = operation.path.format_map(
        {part.name: f"${{encodeURIComponent({part.name})}}" for part in operation.parts}
    )
    members = [f'method: "{operation.method}"', f"path: `{path}`"]
    members += ["query"] * bool(operation.query) + ["body"] * len(body)
    headers = ", ".join(f'"{header}": {name}' for header, name in conditions.items())
    members += [f"headers: {{ {headers} }}"] * bool(conditions)
    members += ["idempotencyKey"] * operation.takes_key
    members += ["isSafeToRepeat: true"] * operation.is_safe_to_repeat
    members += [f'token: "{operation.token}"'] * (operation.token != "send")

    yield ""
    yield from block_comment(operation.doc, "  ")
    whole = f"Listing<{answer}>" if operation.is_paged else answer
    yield f"  async {camel(operation.name)}{'<G extends string>' * is_generic}({', '.join(parameters)}): Promise<{whole}> {{"
    yield f"    const call: Call = {{ {', '.join(members)} }};"
    if operation.answer is None:
        yield "    await this.connection.send(call);"
    elif operation.is_paged:
        item = _decode(api, operation.answer, "it", "decode.")
        yield f"    return Listing.fetch(this.connection, call, (it: {answer}) => {item});"
    else:
        sent = f"await this.connection.send<{answer}>(call)"
        yield f"    return {_decode(api, operation.answer, sent, 'decode.')};"
    yield "  }"


def _parameter(field: Field, type: str) -> str:
    key = _key(field.name)
    return f"{key}: {type}" if field.is_required else f"{key}?: {type} | undefined"


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) else _literal(name)


def _literal(value: str | int | None) -> str:
    return json.dumps(value, ensure_ascii=False)


def _type(api: Api, type: Type, prefix: str = "", is_sent: bool = False) -> str:
    match type:
        case Named(name) if is_sent and api.is_by_game(name):
            return f"Sent<{prefix}{name}>"
        case Named(name) if _has_kind(api, name):
            # Inside a game's own type, which decoding leaves as it came.
            return f'Omit<{prefix}{name}, "$kind">'
        case Named(name) | Enum(name):
            return prefix + name
        case ListOf(item):
            return f"Array<{_type(api, item, prefix, is_sent)}>"
        case MapOf(item):
            return f"Record<string, {_type(api, item, prefix, is_sent)}>"
        case Nullable(item) | Change(item):
            return f"{_type(api, item, prefix, is_sent)} | null"
    return _SCALARS.get(type, type)


def _decode(api: Api, type: Type, value: str, prefix: str = "") -> str:
    match type if api.holds_union(type) else None:
        case Named(name):
            return f"{prefix}to{name}({value}{', game' if api.needs_game(type) else ''})"
        case ListOf(item):
            return f"{value}.map((it) => {_decode(api, item, 'it')})"
        case Nullable(item):
            return f"{value} && {_decode(api, item, value)}"
    return value
