"""The route that serves the OpenAPI document."""

import threading
from functools import cache
from typing import Annotated

from drf_spectacular.generators import SchemaGenerator
from msgspec import Meta

from webapi.routing.routes import operation
from webapi.routing.schemas import Schema

_MAKING = threading.Lock()  # drf-spectacular fails if two threads run it at once.


@operation("Get this OpenAPI document", public=True, compress=True)
def get_schema() -> Annotated[Schema, Meta(extra_json_schema={"type": "object"})]:
    with _MAKING:
        return _document()


@cache
def _document() -> Schema:
    document: Schema = SchemaGenerator().get_schema(request=None, public=True)
    return document
