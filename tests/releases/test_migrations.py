import ast

import pytest

from harness.programs import ROOT

OURS = ("accounts", "client", "config", "games", "store", "webapi")
MIGRATIONS = sorted(path for app in OURS for path in (ROOT / app).glob("**/migrations/0*.py"))


@pytest.mark.parametrize("app", ["accounts", "games", "webapi"])
def test_no_migration_calls_code_that_may_change(app):
    """A field may name its default or its validator, with a plain `import`."""
    imported = [
        (path.name, node.module)
        for path in MIGRATIONS
        if path.is_relative_to(ROOT / app)
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ImportFrom)
    ]
    assert imported
    assert [each for each in imported if each[1].startswith(OURS)] == []
