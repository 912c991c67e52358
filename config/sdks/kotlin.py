from collections.abc import Iterator
from functools import partial

from config.sdks import names
from config.sdks.names import block_comment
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

_RESERVED = [
    "as",
    "break",
    "class",
    "continue",
    "do",
    "else",
    "false",
    "for",
    "fun",
    "if",
    "in",
    "interface",
    "is",
    "null",
    "object",
    "package",
    "received",
    "return",
    "super",
    "this",
    "throw",
    "true",
    "try",
    "typealias",
    "typeof",
    "val",
    "var",
    "when",
    "while",
]
_name = partial(names.camel, reserved=_RESERVED)
_literal = partial(names.literal, quote='"')
_SCALARS = {
    "string": "String",
    "integer": "Int",
    "long": "Long",
    "number": "Double",
    "boolean": "Boolean",
    "time": "Instant",
    "object": "JsonObject",
    "any": "JsonElement",
}
_type = partial(spell, scalars=_SCALARS)
_HEAD = """package turnpost

import java.time.Instant
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonObject"""


def files(api: Api) -> dict[str, Iterator[str]]:
    folder = "src/main/kotlin/turnpost/generated"
    return {f"{folder}/Models.kt": _models(api), f"{folder}/Calls.kt": _calls(api)}


def _models(api: Api) -> Iterator[str]:
    yield _HEAD
    for enum in api.enums.values():
        yield f"\n@JvmInline\npublic value class {enum.name}(public val value: String) : Encodable {{"
        yield "    override fun toJson(): JsonElement = encode(value)\n\n    public companion object {"
        constants = names.of_members(enum.values, reserved=["companion"])
        for value in enum.values:
            constant = constants[value][0].upper() + constants[value][1:]
            yield f"        public val {constant}: {enum.name} = {enum.name}({_literal(value)})"
        yield "    }\n}"
    for union in api.unions.values():
        yield from _union(union)
    for model in api.models.values():
        yield from _tuple(api, model) if model.is_tuple else _model(api, model)


def _union(union: Union) -> Iterator[str]:
    name, game = union.name, ", game: String" if union.is_by_game else ""
    yield f"\npublic sealed interface {name} : Encodable {{"
    yield "    /** What it was decoded from. Fields that this SDK does not know are sent back too. */"
    yield "    public val received: JsonObject\n\n    public companion object {"
    yield f"        public fun fromJson(json: JsonObject{game}): {name} = when {{"
    for member in union.members:
        tests = [f"game == {_literal(member.game)}"] if union.is_by_game and member.game else []
        if member.tag and union.tag_field:
            field, value = member.tag
            found = "json.type" if field == "type" else f"json[{_literal(field)}]?.asString()"
            tests.append(f"{found} == {_literal(str(value))}")
        yield f"            {' && '.join(tests)} -> {member.name}.fromJson(json)"
    yield f"            else -> {union.unknown}(json)\n        }}\n    }}\n}}\n"
    yield "/** Of a game or a type that is newer than this SDK. */"
    yield f"public data class {union.unknown}(override val received: JsonObject) : {name} {{"
    yield "    override fun toJson(): JsonObject = received\n}"


def _model(api: Api, model: Model) -> Iterator[str]:
    members = names.of_members((field.name for field in model.fields), _RESERVED)
    yield ""
    yield from block_comment(model.doc)
    yield f"public data class {model.name}("
    for field in model.fields:
        yield from block_comment(field.doc, "    ")
        yield f"    val {_parameter(field, members[field.name])},"
    if model.keeps_json:
        yield f"    {'override ' if model.unions else ''}val received: JsonObject = NOTHING,"
    yield f") : {', '.join(model.unions) or 'Encodable'} {{"

    yield "    override fun toJson(): JsonObject = objectOf("
    yield f"        {'received' if model.keeps_json else 'NOTHING'},"
    if model.tag:
        yield f"        {_literal(model.tag.field)} to {_literal(model.tag.value)},"
    for field in model.fields:
        yield f"        {_literal(field.name)} {'to' if field.is_required else 'ifGiven'} {members[field.name]},"
    yield "    )\n\n    public companion object {"

    game = ", game: String" if api.needs_game(Named(model.name)) else ""
    yield f"        public fun fromJson(json: JsonObject{game}): {model.name} {{"
    if model.game_at and any(api.needs_game(field.type) for field in model.fields):
        path = ".asJsonObject()".join(f'["{each}"]' for each in model.game_at)
        yield f"            val game = json{path}.asString()"
    yield f"            return {model.name}("
    for field in model.fields:
        value = _decode(api, field.held_as, f"json[{_literal(field.name)}]")
        yield f"                {members[field.name]} = {value},"
    if model.keeps_json:
        yield "                received = json,"
    yield "            )\n        }\n    }\n}"


def _tuple(api: Api, model: Model) -> Iterator[str]:
    yield ""
    yield from block_comment(model.doc)
    yield f"public data class {model.name}("
    yield from (f"    val {field.name}: {_type(field.type)}," for field in model.fields)
    yield ") : Encodable {"
    parts = ", ".join(field.name for field in model.fields)
    yield f"    override fun toJson(): JsonElement = encode(listOf<Any?>({parts}))\n\n    public companion object {{"
    yield f"        public fun fromJson(json: List<JsonElement>): {model.name} = {model.name}("
    yield from (
        f"            {_decode(api, each.type, f'json[{n}]')},"
        for n, each in enumerate(model.fields)
    )
    yield "        )\n    }\n}"


def _calls(api: Api) -> Iterator[str]:
    yield "package turnpost\n\nimport kotlinx.serialization.json.JsonObject\n"
    yield "/** A method for each route. */"
    yield "public open class Calls internal constructor(internal val connection: Connection) {"
    for operation in api.operations:
        yield from _call(api, operation)
    yield "}"


def _call(api: Api, operation: Operation) -> Iterator[str]:
    body = [operation.body] if operation.body else []
    given = [*api.positional(operation), *body, *operation.query, *operation.conditions]
    parameters = [_parameter(each, _name(each.name)) for each in given]
    parameters += ["idempotencyKey: String = newKey()"] if operation.takes_key else []
    answer = operation.answer and _type(operation.answer)
    answer = f": Listing<{answer}>" if operation.is_paged else f": {answer}" if answer else ""
    path = operation.path.format_map(
        {part.name: f"${{escape({_name(part.name)})}}" for part in operation.parts}
    )

    yield ""
    yield from block_comment(operation.doc, "    ")
    yield f"    public suspend fun {_name(operation.name)}({', '.join(parameters)}){answer} {{"
    yield f'        val call = Call(\n            "{operation.method}",\n            "{path}",'
    if operation.query:
        pairs = ", ".join(f'"{each.name}" to {_name(each.name)}' for each in operation.query)
        yield f"            query = queryOf({pairs}),"
    if operation.conditions:
        pairs = ", ".join(f'"{each.name}" to {_name(each.name)}' for each in operation.conditions)
        yield f"            headers = mapOf({pairs}),"
    if body:
        yield "            body = body,"
    if operation.takes_key:
        yield "            idempotencyKey = idempotencyKey,"
    if operation.is_safe_to_repeat:
        yield "            isSafeToRepeat = true,"
    if operation.token != "send":
        yield f"            token = TokenUse.{operation.token.upper()},"
    yield "        )"
    if operation.answer is None:
        yield "        connection.send(call)"
    elif operation.is_paged:
        yield f"        return Listing.fetch(connection, call) {{ {_decode(api, operation.answer, 'it')} }}"
    else:
        yield f"        return {_decode(api, operation.answer, 'connection.send(call)')}"
    yield "    }"


def _parameter(field: Field, name: str) -> str:
    default = " = null" if isinstance(field.held_as, Nullable) else ""
    return f"{name}: {_type(field.held_as)}{default}"


def _decode(api: Api, type: Type, value: str) -> str:
    match type:
        case "long":
            return f"{value}.asString().toLong()"
        case Named(name) if name in api.models and api.models[name].is_tuple:
            return f"{name}.fromJson({value}.asList {{ it }})"
        case Named(name):
            return (
                f"{name}.fromJson({value}.asJsonObject(){', game' if api.needs_game(type) else ''})"
            )
        case Enum(name):
            return f"{name}({value}.asString())"
        case ListOf(item):
            return f"{value}.asList {{ {_decode(api, item, 'it')} }}"
        case MapOf(item):
            return f"{value}.asMap {{ {_decode(api, item, 'it')} }}"
        case Nullable(Change(item)):
            return f"{value}.asChange {{ {_decode(api, item, 'it')} }}"
        case Nullable(item):
            return f"{value}.orNull {{ {_decode(api, item, 'it')} }}"
    return f"{value}.as{_type(type)}()"
