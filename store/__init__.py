"""A faster way to the database than the ORM, for moves, timeouts and the busiest reads.

This is its whole interface. Everything else uses the ORM: `pyproject.toml` lists the modules that
may import this package. It imports nothing of the project's.
"""

from store.batching import batch
from store.fields import check
from store.reading import Parameter, Select, select_together
from store.rows import new
from store.writing import insert, set_true, update

__all__ = [
    "Parameter",
    "Select",
    "batch",
    "check",
    "insert",
    "new",
    "select_together",
    "set_true",
    "update",
]
