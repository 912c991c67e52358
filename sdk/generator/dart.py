from collections.abc import Iterator
from functools import partial

from sdk.generator import names
from sdk.generator.names import line_comment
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
    spell,
)

_RESERVED = (
    "assert break case catch class const continue default do else enum extends false final finally "
    "for if in is new null received rethrow return super switch this throw true try value var void "
    "while with"
)
_name = partial(names.camel, reserved=_RESERVED.split())
_SCALARS = {
    "string": "String",
    "integer": "int",
    "number": "num",
    "boolean": "bool",
    "time": "DateTime",
    "object": "Json",
    "any": "Object",
}
_type = partial(spell, scalars=_SCALARS)


def files(api: Api) -> dict[str, Iterator[str]]:
    folder = "dart/lib/src/generated"
    return {f"{folder}/models.dart": _models(api), f"{folder}/calls.dart": _calls(api)}


def _models(api: Api) -> Iterator[str]:
    yield "import '../json.dart';"
    for enum in api.enums.values():
        yield f"\nextension type const {enum.name}(String value) implements Object {{"
        yield from (f"  static const {_name(v)} = {enum.name}('{v}');" for v in enum.values)
        yield "}"
    for name, members in api.unions.items():
        yield from _union(name, members)
    for model in api.models.values():
        yield from _model(api, model)


def _union(name: str, members: list[Model]) -> Iterator[str]:
    yield f"\nsealed class {name} {{"
    yield f"  const {name}({{this.received = const {{}}}});\n"
    yield f"  factory {name}.fromJson(Json json, String game) => switch ((game, json['type'])) {{"
    for member in members:
        game, tag = (f"'{each}'" if each else "_" for each in (member.game, member.tag))
        yield f"    ({game}, {tag}) => {member.name}.fromJson(json),"
    yield f"    _ => Unknown{name}(json),\n  }};\n"
    yield "  /// What it was decoded from. Fields that this SDK does not know are sent back too."
    yield "  final Json received;\n\n  Json toJson();\n}\n"
    yield "/// Of a game or a type that is newer than this SDK."
    yield f"final class Unknown{name} extends {name} {{"
    yield f"  const Unknown{name}(Json json) : super(received: json);\n"
    yield "  @override\n  Json toJson() => received;\n}"


def _model(api: Api, model: Model) -> Iterator[str]:
    yield ""
    yield from line_comment(model.doc)
    yield f"final class {model.name}{f' extends {model.union}' if model.union else ''} {{"
    yield f"  const {model.name}({{"
    for field in model.fields:
        required = "" if isinstance(field.held_as, Nullable) else "required "
        yield f"    {required}this.{_name(field.name)},"
    yield "    super.received,\n  });\n" if model.union else "  });\n"

    game = ", String game" if api.needs_game(Named(model.name)) else ""
    yield f"  factory {model.name}.fromJson(Json json{game}) {{"
    if model.game_at and any(api.needs_game(field.type) for field in model.fields):
        *outer, last = model.game_at
        holder = f"(json['{outer[0]}'] as Json)" if outer else "json"
        yield f"    final game = {holder}['{last}'] as String;"
    yield f"    return {model.name}("
    for field in model.fields:
        value = f"json['{field.name}']"
        if isinstance(field.type, Change):
            found = f"Change({_decode(api, Nullable(field.type.item), value)})"
            yield f"      {_name(field.name)}: json.containsKey('{field.name}') ? {found} : null,"
        else:
            yield f"      {_name(field.name)}: {_decode(api, field.held_as, value)},"
    yield "      received: json,\n    );\n  }\n" if model.union else "    );\n  }\n"

    for field in model.fields:
        yield from line_comment(field.doc, "  ")
        yield f"  final {_type(field.held_as)} {_name(field.name)};"
    yield (
        "\n  @override\n  Json toJson() => {\n    ...received,"
        if model.union
        else "\n  Json toJson() => {"
    )
    if model.tag:
        yield f"    'type': '{model.tag}',"
    yield from (f"    {_entry(field)}," for field in model.fields)
    yield "  };\n}"


def _entry(field: Field) -> str:
    name = value = _name(field.name)
    if isinstance(field.type, Change):
        value = f"{name}?.value"
    elif field.held_as in ("time", Nullable("time")):
        value = f"{name}{'' if field.held_as == 'time' else '?'}.toUtc().toIso8601String()"
    return f"{'' if field.is_required else f'if ({name} != null) '}'{field.name}': {value}"


def _calls(api: Api) -> Iterator[str]:
    yield "import '../connection.dart';\nimport '../json.dart';\nimport '../listing.dart';"
    yield "import 'models.dart';\n"
    yield "/// A method for each route.\nbase class Calls {\n  Calls(this.connection);\n"
    yield "  final Connection connection;"
    for operation in api.operations:
        yield from _call(api, operation)
    yield "}"


def _call(api: Api, operation: Operation) -> Iterator[str]:
    body = [operation.body] if operation.body else []
    key = [Field("idempotency_key", "string", False)] if operation.takes_key else []
    given = [*api.positional(operation), *body, *operation.query, *key]
    required, optional = (
        ", ".join(f"{_type(f.held_as)} {_name(f.name)}" for f in given if f.is_required == which)
        for which in (True, False)
    )
    parameters = ", ".join(filter(None, [required, optional and f"{{{optional}}}"]))
    answer = _type(operation.answer) if operation.answer else "void"
    answer = f"Listing<{answer}>" if operation.is_paged else answer
    path = operation.path.format_map(
        {part.name: f"${{Uri.encodeComponent({_name(part.name)})}}" for part in operation.parts}
    )

    yield ""
    yield from line_comment(operation.doc, "  ")
    yield f"  Future<{answer}> {_name(operation.name)}({parameters}) async {{"
    yield f"    final call = Call(\n      '{operation.method}',\n      '{path}',"
    if operation.query:
        pairs = ", ".join(f"'{each.name}': {_name(each.name)}" for each in operation.query)
        yield f"      query: {{{pairs}}},"
    if body:
        yield "      body: body,"
    if key:
        yield "      idempotencyKey: idempotencyKey ?? newKey(),"
    if operation.is_safe_to_repeat:
        yield "      isSafeToRepeat: true,"
    if operation.token != "send":
        yield f"      token: TokenUse.{operation.token},"
    yield "    );"
    if operation.answer is None:
        yield "    await connection.send(call);"
    elif operation.is_paged:
        item = _decode(api, operation.answer, "it")
        yield f"    return Listing.fetch(connection, call, (it) => {item});"
    else:
        yield f"    return {_decode(api, operation.answer, 'await connection.send(call)')};"
    yield "  }"


def _decode(api: Api, type: Type, value: str) -> str:
    match type:
        case Named(name):
            return f"{name}.fromJson({value} as Json{', game' if api.needs_game(type) else ''})"
        case Enum(name):
            return f"{name}({value} as String)"
        case ListOf(item):
            return f"listOf({value}, (it) => {_decode(api, item, 'it')})"
        case MapOf(item):
            return f"mapOf({value}, (it) => {_decode(api, item, 'it')})"
        case Nullable(item):
            return f"orNull({value}, (it) => {_decode(api, item, 'it')})"
        case "time":
            return f"DateTime.parse({value} as String)"
    return f"{value} as {_type(type)}"
