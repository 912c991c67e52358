"""The docs and the example games use only what the engine exports."""

import ast
import re

import pytest

from harness.programs import ROOT
from tests.releases import names

EXPORTED = {name for name in names.engine() if re.fullmatch(r"games\.engine\.\w+:\w+", name)}
FOR_CONTRIBUTORS = {ROOT / "docs/architecture.md", ROOT / "docs/contributing.md"}
MODULES = "|".join(path.stem for path in (ROOT / "games/engine").glob("[a-z]*.py"))


def used_in_code(source):
    nodes, modules = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        match node:
            case ast.ImportFrom(module="games.engine"):
                modules |= {each.asname or each.name: each.name for each in node.names}
            case ast.ImportFrom(module=str(module)) if module.startswith("games.engine."):
                yield from (f"{module}:{each.name}" for each in node.names)
    for node in nodes:
        match node:
            case ast.Attribute(value=ast.Name(id=name), attr=attr) if name in modules:
                yield f"games.engine.{modules[name]}:{attr}"


def used_in_page(text):
    for statement in re.findall(r"^from games\.engine\S* import (?:\([^)]*\)|.+)", text, re.M):
        yield from used_in_code(statement)
    # `play.emit` is a method of an argument, so a short path counts only if it names a class.
    paths = re.findall(rf"games\.engine\.({MODULES})\.(\w+)", text)
    paths += re.findall(rf"[`(]({MODULES})\.([A-Z]\w+)", text)
    yield from (f"games.engine.{module}:{name}" for module, name in paths)


@pytest.mark.parametrize(
    ("files", "used_in"),
    [
        ("docs/*.md", used_in_page),
        ("examples/**/*.py", used_in_code),
        ("games/rules/*/*.py", used_in_code),
        ("tests/extra_games/**/*.py", used_in_code),
        ("tests/releases/[0-9]*/**/*.py", used_in_code),
    ],
)
def test_docs_and_games_use_only_what_the_engine_exports(files, used_in):
    paths = set(ROOT.glob(files)) - FOR_CONTRIBUTORS
    used = {name for path in paths for name in used_in(path.read_text())}
    assert used
    assert used - EXPORTED == set()


def test_the_reference_lists_what_the_engine_exports():
    page = (ROOT / "docs/game-reference.md").read_text()
    rows = re.findall(r"^\| `(games\.engine\.\w+)` \| (.+) \|$", page, re.M)
    listed = {f"{module}:{name}" for module, cell in rows for name in re.findall(r"`(\w+)`", cell)}
    assert listed == EXPORTED
