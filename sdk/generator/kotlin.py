from collections.abc import Iterator
from functools import partial

from sdk.generator import names
from sdk.generator.names import block_comment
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
    "as break class continue do else false for fun if in interface is null object package received "
    "return super this throw true try typealias typeof val var when while"
)
_name = partial(names.camel, reserved=_RESERVED.split())
_SCALARS = {
    "string": "String",
    "integer": "Int",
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
    folder = "kotlin/src/main/kotlin/turnpost/generated"
    return {f"{folder}/Models.kt": _models(api), f"{folder}/Calls.kt": _calls(api)}


def _models(api: Api) -> Iterator[str]:
    yield _HEAD
    for enum in api.enums.values():
        yield f"\n@JvmInline\npublic value class {enum.name}(public val value: String) : Encodable {{"
        yield "    override fun toJson(): JsonElement = encode(value)\n\n    public companion object {"
        for value in enum.values:
            constant = names.pascal(names.camel(value))
            yield f'        public val {constant}: {enum.name} = {enum.name}("{value}")'
        yield "    }\n}"
    for name, members in api.unions.items():
        yield from _union(name, members)
    for model in api.models.values():
        yield from _model(api, model)


def _union(name: str, members: list[Model]) -> Iterator[str]:
    yield f"\npublic sealed interface {name} : Encodable {{"
    yield "    /** What it was decoded from. Fields that this SDK does not know are sent back too. */"
    yield "    public val received: JsonObject\n\n    public companion object {"
    yield f"        public fun fromJson(json: JsonObject, game: String): {name} = when {{"
    for member in members:
        tests = [
            member.game and f'game == "{member.game}"',
            member.tag and f'json.type == "{member.tag}"',
        ]
        yield f"            {' && '.join(filter(None, tests))} -> {member.name}.fromJson(json)"
    yield f"            else -> Unknown{name}(json)\n        }}\n    }}\n}}\n"
    yield "/** Of a game or a type that is newer than this SDK. */"
    yield f"public data class Unknown{name}(override val received: JsonObject) : {name} {{"
    yield "    override fun toJson(): JsonObject = received\n}"


def _model(api: Api, model: Model) -> Iterator[str]:
    yield ""
    yield from block_comment(model.doc)
    yield f"public data class {model.name}("
    for field in model.fields:
        yield from block_comment(field.doc, "    ")
        yield f"    val {_parameter(field)},"
    if model.union:
        yield "    override val received: JsonObject = NOTHING,"
    yield f") : {model.union or 'Encodable'} {{"

    yield "    override fun toJson(): JsonObject = objectOf("
    yield f"        {'received' if model.union else 'NOTHING'},"
    if model.tag:
        yield f'        "type" to "{model.tag}",'
    for field in model.fields:
        yield f'        "{field.name}" {"to" if field.is_required else "ifGiven"} {_name(field.name)},'
    yield "    )\n\n    public companion object {"

    game = ", game: String" if api.needs_game(Named(model.name)) else ""
    yield f"        public fun fromJson(json: JsonObject{game}): {model.name} {{"
    if model.game_at and any(api.needs_game(field.type) for field in model.fields):
        path = ".asJsonObject()".join(f'["{each}"]' for each in model.game_at)
        yield f"            val game = json{path}.asString()"
    yield f"            return {model.name}("
    for field in model.fields:
        value = _decode(api, field.held_as, f'json["{field.name}"]')
        yield f"                {_name(field.name)} = {value},"
    if model.union:
        yield "                received = json,"
    yield "            )\n        }\n    }\n}"


def _calls(api: Api) -> Iterator[str]:
    yield "package turnpost\n\nimport kotlinx.serialization.json.JsonObject\n"
    yield "/** A method for each route. */"
    yield "public open class Calls internal constructor(internal val connection: Connection) {"
    for operation in api.operations:
        yield from _call(api, operation)
    yield "}"


def _call(api: Api, operation: Operation) -> Iterator[str]:
    body = [operation.body] if operation.body else []
    parameters = [
        _parameter(each) for each in (*api.positional(operation), *body, *operation.query)
    ]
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


def _parameter(field: Field) -> str:
    default = " = null" if isinstance(field.held_as, Nullable) else ""
    return f"{_name(field.name)}: {_type(field.held_as)}{default}"


def _decode(api: Api, type: Type, value: str) -> str:
    match type:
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
