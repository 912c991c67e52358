"""Model objects, made without `Model.__init__`, which costs as much as a move's rules do."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


def new(model: type[M], **given: Any) -> M:
    """Make an object as `model(**given)` does, but send no signal."""
    constants, makers, relations = _defaults(model)
    row = model.__new__(model)
    row._state = ModelState()
    row._state.fields_cache = related = {name: given.pop(name) for name in relations & given.keys()}
    if unknown := given.keys() - constants.keys():
        raise TypeError(f"{model.__name__} has no {unknown}.")
    made = {name: make() for name, make in makers.items()}
    ids = {f"{name}_id": other and other.id for name, other in related.items()}
    vars(row).update(constants | made | ids | given)
    return row


def loaded(model: type[M], names: list[str], values: Sequence[Any]) -> M:
    """Make an object as `model.from_db` does, but send no signal."""
    row = model.__new__(model)
    vars(row).update(zip(names, values, strict=True))
    row._state = state = ModelState()
    state.adding, state.db = False, "default"
    return row


class _Defaults(NamedTuple):
    constants: dict[str, Any]
    makers: dict[str, Callable[[], Any]]
    relations: set[str]


@cache
def _defaults(model: type[Model]) -> _Defaults:
    fields = model._meta.concrete_fields
    return _Defaults(
        {field.attname: field.get_default() for field in fields},
        {f.attname: f.default for f in fields if f.has_default() and callable(f.default)},
        {field.name for field in fields if field.is_relation},
    )
