from functools import cache

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from webapi.schemas import Schema
from webapi.views import OpenView


class Document(OpenView):
    @extend_schema(
        operation_id="get_schema",
        summary="Get this OpenAPI document",
        responses={200: {"type": "object"}},
    )
    def get(self, request: Request) -> Response:
        return Response(_document())


@cache
def _document() -> Schema:
    document: Schema = SchemaGenerator().get_schema(request=None, public=True)
    return document
