"""The server and each SDK say that they are under Apache-2.0, and carry its text."""

import hashlib
import json
import re
import tomllib

import pytest
import yaml

from harness.programs import ROOT

# Of the text that the Apache Software Foundation publishes.
SHA256 = "cfc7749b96f63bd31c3c42b5c471bf756814053e847c10f3eb003417bc523d30"
METADATA = {
    "pyproject.toml": lambda text: tomllib.loads(text)["project"]["license"],
    "package.json": lambda text: json.loads(text)["license"],
    "pubspec.yaml": lambda text: yaml.safe_load(text)["license"],
    "build.gradle.kts": lambda text: re.search(r'license \{\s*name.set\("(.*)"\)', text)[1],
}
PACKAGES = [ROOT, *sorted(readme.parent for readme in ROOT.glob("sdk/*/README.md"))]


@pytest.mark.parametrize("folder", PACKAGES, ids=lambda folder: str(folder.relative_to(ROOT)))
def test_each_package_declares_it(folder):
    [file] = [folder / name for name in METADATA if (folder / name).exists()]
    assert METADATA[file.name](file.read_text()) == "Apache-2.0"
    assert hashlib.sha256((folder / "LICENSE").read_bytes()).hexdigest() == SHA256


def test_the_readme_says_what_it_covers():
    readme = " ".join((ROOT / "README.md").read_text().split())
    assert "`Apache-2.0`" in readme
    assert "our code, not the games' names" in readme
