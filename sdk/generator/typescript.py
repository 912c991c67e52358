"""Writes TypeScript. Fields keep the API's names, and decoding only adds a union's `$kind`."""

from collections.abc import Iterator

from sdk.generator.names import block_comment, camel
from sdk.generator.shapes import (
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
    named_in,
)

_SCALARS = {"integer": "number", "time": "string", "object": "Json", "any": "unknown"}


def files(api: Api) -> dict[str, Iterator[str]]:
    folder = "typescript/src/generated"
    return {
        f"{folder}/models.ts": _models(api),
        f"{folder}/decoding.ts": _decoding(api),
        f"{folder}/calls.ts": _calls(api),
    }


def _models(api: Api) -> Iterator[str]:
    yield 'import type { Json, Open, Sent, Unknown } from "../json.js";\n'
    for enum in api.enums.values():
        values = " | ".join(f'"{value}"' for value in enum.values)
        yield f"export type {enum.name} = Open<{values}>;"
    for name, members in api.unions.items():
        yield f"\nexport type {name} ="
        yield from (f"  | {member.name}" for member in members)
        yield "  | Unknown;"
    for model in api.models.values():
        yield ""
        yield from block_comment(model.doc)
        yield f"export interface {model.name} {{"
        if model.union:
            yield f'  $kind: "{model.name}";'
        if model.tag:
            yield f'  type: "{model.tag}";'
        for field in model.fields:
            yield from block_comment(field.doc, "  ")
            yield f"  {_parameter(api, field, is_sent=_is_sent(api, model))};"
        yield "}"


def _is_sent(api: Api, model: Model) -> bool:
    return any(each.body and named_in(each.body.type) == model.name for each in api.operations)


def _decoding(api: Api) -> Iterator[str]:
    yield 'import { withKind } from "../json.js";\nimport type * as m from "./models.js";'
    for name, members in api.unions.items():
        yield f"\nconst {camel(name)}Kinds = new Map(["
        yield from (f'  ["{m.game or "*"}/{m.tag or "*"}", "{m.name}"],' for m in members)
        yield f"]);\n\nexport const to{name} = (json: object, game: string): m.{name} =>"
        yield f"  withKind(json, game, {camel(name)}Kinds) as m.{name};"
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
    yield 'import type { Call, Connection } from "../connection.js";'
    yield 'import type { Json, Sent } from "../json.js";\nimport { Listing } from "../listing.js";'
    yield 'import * as decode from "./decoding.js";\nimport type * as m from "./models.js";\n'
    yield "/** A method for each route. */\nexport class Calls {"
    yield "  constructor(readonly connection: Connection) {}"
    for operation in api.operations:
        yield from _call(api, operation)
    yield "}"


def _call(api: Api, operation: Operation) -> Iterator[str]:
    body = [operation.body] if operation.body else []
    parameters = [_parameter(api, each, "m.", True) for each in (*api.positional(operation), *body)]
    if operation.query:
        parameters += [
            f"query: {{ {'; '.join(_parameter(api, q) for q in operation.query)} }} = {{}}"
        ]
    parameters += ["idempotencyKey: string = crypto.randomUUID()"] if operation.takes_key else []
    answer = _type(api, operation.answer, "m.") if operation.answer else "void"
    path = operation.path.format_map(
        {part.name: f"${{encodeURIComponent({part.name})}}" for part in operation.parts}
    )
    members = [f'method: "{operation.method}"', f"path: `{path}`"]
    members += ["query"] * bool(operation.query) + ["body"] * len(body)
    members += ["idempotencyKey"] * operation.takes_key
    members += ["isSafeToRepeat: true"] * operation.is_safe_to_repeat
    members += [f'token: "{operation.token}"'] * (operation.token != "send")

    yield ""
    yield from block_comment(operation.doc, "  ")
    whole = f"Listing<{answer}>" if operation.is_paged else answer
    yield f"  async {camel(operation.name)}({', '.join(parameters)}): Promise<{whole}> {{"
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


def _parameter(api: Api, field: Field, prefix: str = "", is_sent: bool = False) -> str:
    type = _type(api, field.type, prefix, is_sent)
    return f"{field.name}: {type}" if field.is_required else f"{field.name}?: {type} | undefined"


def _type(api: Api, type: Type, prefix: str = "", is_sent: bool = False) -> str:
    match type:
        case Named(name) if is_sent and name in api.unions:
            return f"Sent<{prefix}{name}>"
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
