import tomllib

from packaging.requirements import Requirement
from packaging.version import Version

from harness.programs import ROOT


def test_the_lowest_versions_are_the_floors_that_we_declare():
    def version(requirement, operator):
        [found] = (each.version for each in requirement.specifier if each.operator == operator)
        return Version(found)

    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    floors = {each.name: version(each, ">=") for each in map(Requirement, declared)}
    lines = (ROOT / "requirements-lowest.txt").read_text().splitlines()
    pinned = (Requirement(line) for line in lines if not line.startswith("#"))
    assert floors == {each.name: version(each, "==") for each in pinned if each.name in floors}
