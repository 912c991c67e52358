"""Each SDK is built strictly, and runs its README's example and the app in this folder.

It needs `dart`, `kotlinc` and Gradle's jars from conda-forge, Debian's OkHttp, and npm.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from harness.programs import ROOT, find
from harness.servers import Turnpost
from tests.sdk.bad_network import BadNetwork

HERE = Path(__file__).parent


def run(*command, cwd):
    command = [str(part) for part in command]
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def copy(language, fence, url, folder):
    """The SDK, and beside it a folder for an app. Gives the README's example, aimed at `url`."""
    built = shutil.ignore_patterns("node_modules", "dist", "build", ".dart_tool")
    shutil.copytree(ROOT / "sdk" / language, folder / "sdk", ignore=built)
    shutil.copytree(HERE / language, folder / "app")
    readme = (folder / "sdk/README.md").read_text()
    example = re.findall(rf"```{fence}\n(.*?)```", readme, re.DOTALL)[0]
    assert len(example.splitlines()) <= 20
    return example.replace("http://127.0.0.1:8000", url)


def dart(url, folder):
    sdk, app = folder / "sdk", folder / "app"
    (app / "example.dart").write_text(copy("dart", "dart", url, folder))
    shutil.copy(sdk / "analysis_options.yaml", app)
    for package in (sdk, app):
        run("dart", "pub", "get", "--offline", cwd=package)
        run("dart", "analyze", "--fatal-infos", cwd=package)
    run("dart", "compile", "js", "web.dart", cwd=app)
    assert "dart:io" not in "".join(path.read_text() for path in sdk.glob("lib/src/**/*.dart"))
    return ["dart", "run", "example.dart"], ["dart", "run", "app.dart"]


def typescript(url, folder):
    app = folder / "app"
    (app / "example.ts").write_text(copy("typescript", "ts", url, folder))
    run("npm", "install", cwd=folder / "sdk")
    run("npm", "install", cwd=app)
    strictly = ["--strict", "--noUncheckedIndexedAccess", "--module", "nodenext"]
    run("npx", "tsc", *strictly, "--target", "es2022", "example.ts", "app.ts", cwd=app)
    return ["node", "example.js"], ["node", "app.js"]


def kotlin(url, folder):
    app, conda = folder / "app", Path(find("kotlinc")).parents[1]
    (app / "Example.kt").write_text(copy("kotlin", "kotlin", url, folder))
    jars = [*conda.glob("share/gradle-*/lib/kotlinx-*-jvm-*.jar")]
    jars += [conda / "libexec/kotlin/lib/kotlin-stdlib.jar", folder / "sdk.jar"]
    jars += [f"/usr/share/java/{name}.jar" for name in ("okhttp", "okio")]
    path = os.pathsep.join(map(str, jars))
    strictly = ["env", f"CONDA_PREFIX={conda}", "kotlinc", "-J-Xmx2g", "-Werror", "-cp"]
    libraries = path.replace(f"{os.pathsep}{folder / 'sdk.jar'}", "")
    run(*strictly, libraries, "-Xexplicit-api=strict", "sdk/src", "-d", "sdk.jar", cwd=folder)
    run(*strictly, path, "Example.kt", "App.kt", "-d", "app.jar", cwd=app)
    java = ["java", "-cp", f"{path}{os.pathsep}app.jar"]
    return [*java, "ExampleKt"], [*java, "app.AppKt"]


def test_the_guide_to_building_an_app_plays_a_match(folder, tmp_path):
    guide = (ROOT / "docs/building-an-app.md").read_text()
    with Turnpost(folder) as server:
        copy("dart", "dart", server.url, tmp_path)
        lines = [
            "import 'package:turnpost/io.dart';",
            "import 'package:turnpost/turnpost.dart';",
            f"void main() async {{ const url = '{server.url}'; final store = MemoryStore();",
            *re.findall(r"```dart\n(.*?)```", guide, re.DOTALL),
            "await home.cancel(); await sending.cancel(); transport.close(); }",
        ]
        (tmp_path / "app/guide.dart").write_text("\n".join(lines))
        run("dart", "pub", "get", "--offline", cwd=tmp_path / "app")
        said = run("dart", "run", "guide.dart", cwd=tmp_path / "app")

    # The deal decides whether it is a win, a loss or a tie.
    assert re.search("die Partie gewonnen|gewann die Partie|teilst dir den ersten Platz", said)


@pytest.mark.parametrize("build", [dart, kotlin, typescript])
def test_an_app_works_on_a_bad_network_against_a_later_server(build, folder, tmp_path):
    with Turnpost(folder) as server, BadNetwork(server) as network:
        example, app = build(server.url, tmp_path)
        assert run(*example, cwd=tmp_path / "app") == "Played move 2\n"
        said = run(*app, network.url, tmp_path / "stored", cwd=tmp_path / "app")
        users = "from accounts.models import User; print(User.objects.filter(is_guest=1).count())"
        guests = server.run("turnpost", "shell", "-v0", "-c", users).stdout

    assert said.splitlines() == [
        "animal-maniacs: finished, by_height, zoos 2, every move once, confetti red",
        "too-many-monkeys: finished, by_height, rows 2, every move once, confetti red",
        "matches, a page each: 2",
        "preferences: Europe/Paris, quiet from 22:00",
        "preferences: Europe/Paris, quiet from null",
        "problem: invalid seat_count",
        "not sent again: no answer",
        "invited: true",
        "invited, by polling: true",
        "after a restart: too late, stale_version; left for another account: 1",
        "league: active, places 1 1",
        "unknown game: chess",
        "a dead token is forgotten: true",
    ]
    assert guests == "4\n"  # The example's, and the app's three.
    assert network.seen["POST /me/friend_code"] == 1
    assert network.seen["an action that did not go back as it came"] == 0
    assert network.seen["an unknown action"] > 0
    assert network.seen[304] > 0
    # Each of two players opens a stream for each game, and again after the restart.
    assert network.seen["GET /me/events"] >= 6
