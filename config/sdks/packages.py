"""An SDK's files: those that are written by hand, and those generated from an OpenAPI document."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from config.sdks import dart, document, kotlin, typescript
from config.sdks.names import Reserved
from config.sdks.schemas import Schema
from config.sdks.shapes import Api

_HERE = Path(__file__).resolve().parent
SOURCES = _HERE / "sources" if (_HERE / "sources").is_dir() else _HERE.parents[1] / "sdk"
"""The hand-written parts. They are the checkout's `sdk`, which a wheel carries as `sources`."""

MARK = "// Generated from the OpenAPI document. Do not edit.\n"
_DOCUMENTS = ("README.md", "CHANGELOG.md", "LICENSE")


class Language(NamedTuple):
    write: Callable[[Api], dict[str, Iterator[str]]]
    source_folder: str
    manifests: tuple[str, ...]
    declaration: str
    """Finds the types that a hand-written file declares or imports."""


LANGUAGES = {
    "dart": Language(
        write=dart.files,
        source_folder="lib",
        manifests=("pubspec.yaml", "analysis_options.yaml"),
        declaration=r"^(?:\w+ )*?(?:class|enum|mixin|typedef|type const|type) ([A-Z]\w*)",
    ),
    "kotlin": Language(
        write=kotlin.files,
        source_folder="src",
        manifests=("build.gradle.kts", "settings.gradle.kts"),
        declaration=r"^(?:import \S+\.|(?:\w+ )*?(?:class|interface|object|typealias) )([A-Z]\w*)",
    ),
    "typescript": Language(
        write=typescript.files,
        source_folder="src",
        manifests=("package.json", "tsconfig.json"),
        declaration=r"^export (?:\w+ )*?(?:class|interface|type) ([A-Z]\w*)",
    ),
}


def whole(language: str, openapi: Schema) -> dict[str, bytes]:
    """Return every file of a package, by its path in the package."""
    return _written_by_hand(language) | generated(language, openapi)


def generated(language: str, openapi: Schema) -> dict[str, bytes]:
    files = LANGUAGES[language].write(read(language, openapi))
    return {name: (MARK + "\n".join(lines) + "\n").encode() for name, lines in files.items()}


def read(language: str, openapi: Schema) -> Api:
    """Read the API, with names that hide none of the language's types, nor any of the SDK's."""
    listed = (_HERE / "core_names" / f"{language}.txt").read_text("utf-8").partition("\n")[2]
    sources = "\n".join(path.read_text("utf-8") for path in _sources(language))
    declared = re.findall(LANGUAGES[language].declaration, sources, re.MULTILINE)
    return document.read(
        openapi, reserved=Reserved(listed.split(), [*declared, "Calls", "ProblemCode"])
    )


def _written_by_hand(language: str) -> dict[str, bytes]:
    root = SOURCES / language
    at_the_top = [root / name for name in (*_DOCUMENTS, *LANGUAGES[language].manifests)]
    paths = [*at_the_top, *_sources(language)]
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def _sources(language: str) -> list[Path]:
    found = (SOURCES / language / LANGUAGES[language].source_folder).rglob("*")
    return sorted(
        path
        for path in found
        if path.suffix in (".dart", ".kt", ".ts") and path.parent.name != "generated"
    )
