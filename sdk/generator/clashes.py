"""Renames the types that would hide one of a language's own."""

from dataclasses import replace
from pathlib import Path

from sdk.generator.shapes import Api, Change, Enum, Field, ListOf, MapOf, Named, Nullable, Type


def core_names(language: str) -> set[str]:
    text = (Path(__file__).parent / "core_names" / f"{language}.txt").read_text()
    return set(text.partition("\n")[2].split())


def avoid(api: Api, language: str) -> Api:
    taken = core_names(language)

    def name(old: str) -> str:
        return f"Game{old}" if old in taken else old

    def type(old: Type) -> Type:
        if isinstance(old, Named | Enum):
            return replace(old, name=name(old.name))
        if isinstance(old, ListOf | MapOf | Nullable | Change):
            return replace(old, item=type(old.item))
        return old

    def field(old: Field) -> Field:
        return replace(old, type=type(old.type))

    for model in api.models.values():
        model.name, model.fields = name(model.name), [field(each) for each in model.fields]
    for operation in api.operations:
        operation.body = operation.body and field(operation.body)
        operation.answer = operation.answer and type(operation.answer)
    api.models = {model.name: model for model in api.models.values()}
    api.enums = {name(old): replace(each, name=name(old)) for old, each in api.enums.items()}
    return api
