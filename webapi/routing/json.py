"""The API's JSON parser, and the DRF classes that keep it to JSON."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any, NoReturn

import msgspec
from rest_framework.metadata import BaseMetadata
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from webapi.problems import Invalid, Malformed

MEDIA_TYPE = "application/json"
MAX_DEPTH = 16
MAX_DIGITS = 100

# PostgreSQL cannot store NUL, and UTF-8 cannot encode half of a surrogate pair.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Parser(BaseParser):
    media_type = MEDIA_TYPE

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            data = _DECODER.decode(text := stream.read().decode().removeprefix("\ufeff"))
        except UnicodeDecodeError as error:
            raise Malformed(f"The body is not UTF-8: see byte {error.start}.") from None
        except json.JSONDecodeError as error:
            raise Malformed(f"The body is not JSON. {error}.") from None
        except RecursionError:
            raise _too_deep() from None
        # Only an escape can spell what is unstorable, and only brackets can nest.
        if "\\u" in text or text.count("{") + text.count("[") > MAX_DEPTH:
            _check(data, path=())
        return data


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise Malformed(f"The body gives the field {name[:40]!a} twice.")
        found[name] = value
    return found


def _constant(name: str) -> NoReturn:
    raise Malformed(f"The body is not JSON, which has no {name}.")


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise Malformed(f"The body has a number of more than {MAX_DIGITS} digits.")
    return int(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_constant, parse_int=_integer)


def _too_deep() -> Malformed:
    return Malformed(f"The body nests more than {MAX_DEPTH} levels deep.")


def _check(value: object, path: tuple[str, ...]) -> None:
    if isinstance(value, str) and (found := _UNSTORABLE.search(value)):
        what = "a NUL character" if found[0] == "\x00" else "a lone surrogate"
        raise Invalid.field(".".join(path), "invalid_character", f"Text cannot hold {what}.")
    if isinstance(value, dict | list):
        if len(path) == MAX_DEPTH:
            raise _too_deep()
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check(key, path)
            _check(item, (*path, str(key)))


class AlwaysJson(DefaultContentNegotiation):
    """Chooses a route's one representation, whatever `Accept` says."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser | None:
        exact = (parser for parser in parsers if parser.media_type == request.content_type)
        return next(exact, None) or super().select_parser(request, parsers)

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class NoMetadata(BaseMetadata):
    """Answers OPTIONS with `Allow` alone."""

    def determine_metadata(self, request: Request, view: Any) -> dict[str, Any]:
        return {}


def encode_in_parts(fields: Mapping[str, Any]) -> Iterator[bytes]:
    """Encode an object. A field that is an iterator is written as a list, an item at a time."""
    for index, (name, value) in enumerate(fields.items()):
        yield (b"," if index else b"{") + msgspec.json.encode(name) + b":"
        if isinstance(value, Iterator):
            yield b"["
            for place, item in enumerate(value):
                yield (b"," if place else b"") + msgspec.json.encode(item)
            yield b"]"
        else:
            yield msgspec.json.encode(value)
    yield b"}"
