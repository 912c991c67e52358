from collections.abc import Iterator
from functools import partial

from config.sdks import names
from config.sdks.names import line_comment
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
    spell,
)

_KEYWORDS = (
    "assert await break case catch class const continue default do else enum extends false final "
    "finally for if in is new null rethrow return super switch this throw true try var void while "
    "with yield"
)
# What every object has, and what the generated classes use.
_IN_USE = (
    "hashCode noSuchMethod runtimeType toString bool int num override fromJson listOf mapOf orNull "
    "received toJson value"
)
_RESERVED = f"{_KEYWORDS} {_IN_USE}".split()
_name = partial(names.camel, reserved=_RESERVED)
_literal = partial(names.literal, quote="'")
_SCALARS = {
    "string": "String",
    "integer": "int",
    "long": "int",
    "number": "num",
    "boolean": "bool",
    "time": "DateTime",
    "object": "Json",
    "any": "Object?",
}
_type = partial(spell, scalars=_SCALARS)


def files(api: Api) -> dict[str, Iterator[str]]:
    folder = "lib/src/generated"
    return {f"{folder}/models.dart": _models(api), f"{folder}/calls.dart": _calls(api)}


def _models(api: Api) -> Iterator[str]:
    yield "import '../json.dart';"
    for enum in api.enums.values():
        yield f"\nextension type const {enum.name}(String value) implements Object {{"
        constants = names.of_members(enum.values, _RESERVED)
        for value in enum.values:
            yield f"  static const {constants[value]} = {enum.name}({_literal(value)});"
        yield "}"
    for union in api.unions.values():
        yield from _union(union)
    for model in api.models.values():
        yield from _tuple(api, model) if model.is_tuple else _model(api, model)


def _union(union: Union) -> Iterator[str]:
    name, unknown = union.name, union.unknown
    tag = f"json[{_literal(union.tag_field)}]" if union.tag_field else ""
    game, subject = (
        (", String game", f"(game, {tag})" if tag else "game") if union.is_by_game else ("", tag)
    )
    yield f"\nsealed class {name} {{"
    yield f"  factory {name}.fromJson(Json json{game}) {{\n    switch ({subject}) {{"
    for member in union.members:
        patterns = [_literal(member.game) if member.game else "_"] * union.is_by_game
        patterns += [_literal(member.tag.value)] if member.tag and tag else []
        pattern = f"({', '.join(patterns)})" if len(patterns) > 1 else patterns[0]
        yield f"      case {pattern}: return {member.name}.fromJson(json);"
    yield f"    }}\n    return {unknown}(json);\n  }}\n"
    yield "  /// What it was decoded from. Fields that this SDK does not know are sent back too."
    yield "  Json get received;\n\n  Json toJson();\n}\n"
    yield "/// Of a game or a type that is newer than this SDK."
    yield f"final class {unknown} implements {name} {{"
    yield f"  const {unknown}(this.received);\n\n  @override\n  final Json received;\n"
    yield "  @override\n  Json toJson() => received;\n}"


def _model(api: Api, model: Model) -> Iterator[str]:
    members = names.of_members((field.name for field in model.fields), _RESERVED)
    implements = f" implements {', '.join(model.unions)}" if model.unions else ""
    override = "  @override\n" if model.unions else ""
    yield ""
    yield from line_comment(model.doc)
    yield f"final class {model.name}{implements} {{"
    yield f"  const {model.name}({{"
    for field in model.fields:
        required = "" if isinstance(field.held_as, Nullable) else "required "
        yield f"    {required}this.{members[field.name]},"
    yield "    this.received = const {},\n  });\n" if model.keeps_json else "  });\n"

    game = ", String game" if api.needs_game(Named(model.name)) else ""
    yield f"  factory {model.name}.fromJson(Json json{game}) {{"
    if model.game_at and any(api.needs_game(field.type) for field in model.fields):
        *outer, last = model.game_at
        holder = f"(json['{outer[0]}'] as Json)" if outer else "json"
        yield f"    final game = {holder}['{last}'] as String;"
    yield f"    return {model.name}("
    for field in model.fields:
        name, key = members[field.name], _literal(field.name)
        if isinstance(field.type, Change):
            found = f"Change({_decode(api, Nullable(field.type.item), f'json[{key}]')})"
            yield f"      {name}: json.containsKey({key}) ? {found} : null,"
        else:
            yield f"      {name}: {_decode(api, field.held_as, f'json[{key}]')},"
    yield "      received: json,\n    );\n  }\n" if model.keeps_json else "    );\n  }\n"

    for field in model.fields:
        yield from line_comment(field.doc, "  ")
        yield f"  final {_type(field.held_as)} {members[field.name]};"
    if model.keeps_json:
        yield f"{override}  final Json received;"
    yield f"\n{override}  Json toJson() => {{"
    if model.keeps_json:
        yield "    ...received,"
    if model.tag:
        yield f"    {_literal(model.tag.field)}: {_literal(model.tag.value)},"
    yield from (f"    {_entry(field, members[field.name])}," for field in model.fields)
    yield "  };\n}"


def _tuple(api: Api, model: Model) -> Iterator[str]:
    yield ""
    yield from line_comment(model.doc)
    yield f"final class {model.name} {{"
    yield f"  const {model.name}({', '.join(f'this.{field.name}' for field in model.fields)});\n"
    yield f"  factory {model.name}.fromJson(List<Object?> json) => {model.name}("
    yield from (
        f"    {_decode(api, each.type, f'json[{n}]')}," for n, each in enumerate(model.fields)
    )
    yield "  );\n"
    yield from (f"  final {_type(field.type)} {field.name};" for field in model.fields)
    parts = ", ".join(_encode(field.type, field.name) for field in model.fields)
    yield f"\n  List<Object?> toJson() => [{parts}];\n}}"


def _entry(field: Field, name: str) -> str:
    if isinstance(field.type, Change):
        value = _encode(Nullable(field.type.item), f"{name}?.value")
    else:
        value = _encode(field.held_as, name)
    return f"{'' if field.is_required else f'if ({name} != null) '}{_literal(field.name)}: {value}"


def _encode(type: Type, value: str) -> str:
    """Write the times in a value as strings. `jsonEncode` does the rest."""
    match type:
        case "time":
            return f"{value}.toUtc().toIso8601String()"
        case Nullable(item) if _encode(item, value) != value:
            return _encode(item, f"{value}?")
        case ListOf(item) if (each := _encode(item, "it")) != "it":
            return f"{value}.map((it) => {each}).toList()"
        case MapOf(item) if (each := _encode(item, "it")) != "it":
            return f"{value}.map((key, it) => MapEntry(key, {each}))"
    return value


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
    given = [*api.positional(operation), *body, *operation.query, *operation.conditions, *key]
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
    if operation.conditions:
        pairs = ", ".join(f"'{each.name}': {_name(each.name)}" for each in operation.conditions)
        yield f"      headers: {{{pairs}}},"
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
        case "any" | Nullable("any"):
            return value
        case Named(name) if name in api.models and api.models[name].is_tuple:
            return f"{name}.fromJson({value} as List<Object?>)"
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
