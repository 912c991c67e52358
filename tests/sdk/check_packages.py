"""A studio installs the wheel and its own games, runs `turnpost make_sdks`, and ships on those.

Each SDK is packed, installed into an empty project, and plays games whose types are awkward. It
needs `dart`, `kotlinc` and `gradle` from conda-forge, Debian's OkHttp, npm and PyPI.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from django.conf import settings

from harness.programs import ROOT, find
from harness.servers import Turnpost

HERE = Path(__file__).parent / "packages"
VERSION = settings.TURNPOST_VERSION


def run(*command, cwd, **variables):
    command, env = [str(part) for part in command], os.environ | variables
    result = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=900)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    """A running server that has the games, and whose code all comes from wheels."""
    folder = tmp_path_factory.mktemp("studio")
    games = shutil.copytree(HERE / "games", folder / "source")
    site = folder / "site"
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--target",
        site,
        ROOT,
        games,
        cwd=folder,
    )
    with Turnpost(folder, PYTHONPATH=site) as server:
        sources = "from config.sdks.packages import SOURCES; print(SOURCES)"
        assert server.run("python", "-c", sources).stdout.startswith(str(site))
        yield server


def make_sdk(studio, language, folder):
    made = studio.run("turnpost", "make_sdks", str(folder), "--language", language)
    assert made.returncode == 0, made.stderr
    return folder / language


def changelog(language):
    text = (ROOT / "sdk" / language / "CHANGELOG.md").read_text()
    assert f"## {VERSION}" in text
    return text


def dart(sdk, folder):
    archive = folder / "turnpost.tar.gz"
    # Pub's own checks of a package ask its server, so they are skipped.
    run("dart", "pub", "publish", "--skip-validation", "--to-archive", archive, cwd=sdk)
    with tarfile.open(archive) as packed:
        packed.extractall(folder / "unpacked", filter="data")
    shutil.rmtree(sdk)
    assert (folder / "unpacked/CHANGELOG.md").read_text() == changelog("dart")
    assert f"\nversion: {VERSION}\n" in (folder / "unpacked/pubspec.yaml").read_text()
    app = shutil.copytree(HERE / "dart", folder / "app")
    for package in (folder / "unpacked", app):
        run("dart", "pub", "get", "--offline", cwd=package)
        run("dart", "analyze", "--fatal-infos", cwd=package)
    return ["dart", "run", "app.dart"]


def typescript(sdk, folder, main="app"):
    run("npm", "install", "--ignore-scripts", cwd=sdk)
    run("npm", "pack", "--pack-destination", folder, cwd=sdk)
    shutil.rmtree(sdk)
    app = shutil.copytree(HERE / "typescript", folder / "app")
    run("npm", "install", folder / f"turnpost-{VERSION}.tgz", cwd=app)
    assert (app / "node_modules/turnpost/CHANGELOG.md").read_text() == changelog("typescript")
    strictly = ["--strict", "--noUncheckedIndexedAccess", "--module", "nodenext"]
    run("npx", "tsc", *strictly, "--target", "es2023", f"{main}.ts", cwd=app)
    return ["node", f"{main}.js"]


def kotlin(sdk, folder):
    conda, repository = Path(find("kotlinc")).parents[1], folder / "maven"
    shutil.copytree(HERE / "kotlin_plugin", folder / "kotlin_plugin")
    offline = shutil.copy(HERE / "offline.gradle", folder)
    gather_jars(conda, folder / "jars")
    gradle = ["gradle", "--offline", "--no-daemon", "--init-script", offline]
    gradle += [f"--gradle-user-home={folder / 'gradle'}", f"-Dmaven.repo.local={repository}"]
    variables = {"CONDA_PREFIX": str(conda), "JARS": str(folder / "jars")}
    # Each of these Java programs ends before the optimising compiler would pay for itself.
    variables["JAVA_TOOL_OPTIONS"] = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"

    run(*gradle, "publishToMavenLocal", cwd=sdk, **variables)
    shutil.rmtree(sdk)
    published = repository / f"turnpost/turnpost/{VERSION}/turnpost-{VERSION}.jar"
    with zipfile.ZipFile(published) as jar:
        assert jar.read("META-INF/turnpost/CHANGELOG.md").decode() == changelog("kotlin")
    app = shutil.copytree(HERE / "kotlin", folder / "app")
    run(*gradle, "installDist", f"-PturnpostVersion={VERSION}", cwd=app, **variables)
    return [
        "java",
        "-Dstdout.encoding=UTF-8",
        "-Dfile.encoding=UTF-8",
        "-cp",
        "build/install/app/lib/*",
        "AppKt",
    ]


def gather_jars(conda, folder):
    """Put this machine's copy of each library where `offline.gradle` looks for it."""

    def from_gradle(name):
        return next(conda.glob(f"share/gradle-*/lib/{name}-jvm-*.jar"))

    jars = {
        "declared/kotlinx-coroutines-core": from_gradle("kotlinx-coroutines-core"),
        "declared/kotlinx-serialization-json": from_gradle("kotlinx-serialization-json"),
        "declared/okhttp": "/usr/share/java/okhttp.jar",
        "indirect/kotlinx-serialization-core": from_gradle("kotlinx-serialization-core"),
        "indirect/kotlin-stdlib": conda / "libexec/kotlin/lib/kotlin-stdlib.jar",
        "indirect/okio": "/usr/share/java/okio.jar",
    }
    for name, source in jars.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, folder / f"{name}.jar")


@pytest.mark.parametrize("install", [dart, kotlin, typescript])
def test_an_app_plays_a_studios_own_games_with_their_types(install, studio, tmp_path):
    app = install(make_sdk(studio, install.__name__, tmp_path / "sdks"), tmp_path)
    said = run(*app, studio.url, cwd=tmp_path / "app")

    dump = "import awkward, msgspec; print(msgspec.json.encode(awkward.BOARD).decode())"
    # Python writes a time to the microsecond, and the others leave off the last zeros.
    said, board = (
        text.replace("123000Z", "123Z") for text in (said, studio.run("python", "-c", dump).stdout)
    )
    action = {"type": "+/-", "at": {"in": 1}, "limit": None}
    assert [json.loads(line) for line in said.splitlines()] == [
        True,
        {"first_seat": 0, "type": "quick", "limit": None},
        json.loads(board),
        action | {"sign": "-"},
        2,
        action | {"sign": "+"},
        True,
        None,
        [1, None],
        "precondition_failed",
    ]


def test_the_stock_typescript_package_plays_a_game_that_it_does_not_know(studio, tmp_path):
    built = shutil.ignore_patterns("node_modules", "dist")
    sdk = shutil.copytree(ROOT / "sdk/typescript", tmp_path / "sdk", ignore=built)
    said = run(*typescript(sdk, tmp_path, "stock"), studio.url, cwd=tmp_path / "app")
    assert json.loads(said) == [
        {"$kind": "unknown", "first_seat": 0, "type": "quick", "limit": 3},
        {"$kind": "unknown", "type": "it's $0"},
    ]
