"""Querysets that are compiled once. The ORM takes longer to compile one than to run it."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

from django.db.models import Expression, Model, QuerySet

from store.batching import link
from store.fields import Columns, Fields
from store.pipeline import Statement
from store.rows import M, loaded


class Parameter(Expression):
    """Stands in a queryset for a value of this field, which each call gives by name."""

    def __init__(self, name: str, model: type[Model], field: str = "id") -> None:
        self.name, self.model_field = name, model._meta.get_field(field)
        super().__init__(self.model_field)  # type: ignore[arg-type]

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class Select(Generic[M]):
    """A compiled queryset. A call gives model objects, with annotations and `select_related`."""

    def __init__(self, rows: QuerySet[M]) -> None:
        Fields(rows.model._meta.concrete_fields)  # Refuses now what it could not read later.
        self._rows = rows
        self._compiled: dict[str, _Compiled] = {}

    def __call__(self, **values: object) -> list[M]:
        found: list[M] = select_together(self, **values)[0]
        return found

    def compiled(self, db: Any) -> "_Compiled":
        if db.vendor not in self._compiled:
            self._compiled[db.vendor] = _Compiled(self._rows, db)
        return self._compiled[db.vendor]


def select_together(*selects: Select[Any], **values: object) -> list[list[Any]]:
    """Run selects in one round trip, in order, so a later one sees what a lock waited for."""
    db = (reader := link()).db
    compiled = [select.compiled(db) for select in selects]
    results = reader.read([each.statement(db, values) for each in compiled])
    return [[c.read(db, row) for row in rows] for c, rows in zip(compiled, results, strict=True)]


class _Compiled:
    def __init__(self, rows: QuerySet[Any], db: Any) -> None:
        compiler: Any = rows.query.clone().get_compiler(connection=db)
        self._sql, self._constants = compiler.as_sql()
        places = {at: p for at, p in enumerate(self._constants) if isinstance(p, Parameter)}
        self._names = {at: parameter.name for at, parameter in places.items()}
        self._fields = Fields(parameter.model_field for parameter in places.values())
        selected = [column for column, *_ in compiler.select]
        self._columns = Columns(db, selected)
        self._make = _maker(compiler.klass_info, selected)
        self._annotations = compiler.annotation_col_map

    def statement(self, db: Any, values: dict[str, object]) -> Statement:
        given = self._fields.stored(db, [values[name] for name in self._names.values()])
        all_values = list(self._constants)
        for at, value in zip(self._names, given, strict=True):
            all_values[at] = value
        return self._sql, all_values

    def read(self, db: Any, row: Sequence[Any]) -> Any:
        made = self._make(values := self._columns.loaded(db, row))
        for name, at in self._annotations.items():
            setattr(made, name, values[at])
        return made


def _maker(info: dict[str, Any], selected: list[Any]) -> Callable[[list[Any]], Any]:
    """Return a function that makes a row's object. `info` is the compiler's `klass_info`."""
    model, places = info["model"], info["select_fields"]
    span = slice(places[0], places[-1] + 1)
    names = [column.target.attname for column in selected[span]]
    key = span.start + names.index(model._meta.pk_fields[0].attname)
    related = [
        (_maker(each, selected), each["local_setter"], each["remote_setter"])
        for each in info.get("related_klass_infos", ())
    ]

    def make(values: list[Any]) -> Any:
        if values[key] is None:  # An outer join found nothing.
            return None
        own = loaded(model, names, values[span])
        for make_other, give_to_own, give_to_other in related:
            give_to_own(own, other := make_other(values))
            if other is not None:
                give_to_other(other, own)
        return own

    return make
