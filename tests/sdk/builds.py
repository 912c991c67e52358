"""Builds an SDK strictly, with its README's example, and the app and the driver in this folder.

It needs `dart`, `kotlinc` and Gradle's jars from conda-forge, Debian's OkHttp, and npm.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from harness.programs import ROOT, find

HERE = Path(__file__).parent


class Build(NamedTuple):
    """The commands of three programs, and where to run them. The example reads `$SERVER`."""

    folder: Path
    example: list[str]
    app: list[str]
    driver: list[str]


def run(*command, cwd):
    command = [str(part) for part in command]
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def copy(language, fence, url, folder):
    """The SDK, and beside it a folder for an app. Gives the README's example, with `url` in it."""
    built = shutil.ignore_patterns("node_modules", "dist", "build", ".dart_tool")
    shutil.copytree(ROOT / "sdk" / language, folder / "sdk", ignore=built)
    shutil.copytree(HERE / language, folder / "app")
    readme = (folder / "sdk/README.md").read_text()
    example = re.findall(rf"```{fence}\n(.*?)```", readme, re.DOTALL)[0]
    assert len(example.splitlines()) <= 20
    return re.sub(r"""["']http://127\.0\.0\.1:8000["']""", url, example)


def dart(folder):
    sdk, app = folder / "sdk", folder / "app"
    example = copy("dart", "dart", "Platform.environment['SERVER']!", folder)
    (app / "example.dart").write_text(f"import 'dart:io';\n{example}")
    shutil.copy(sdk / "analysis_options.yaml", app)
    for package in (sdk, app):
        run("dart", "pub", "get", "--offline", cwd=package)
        run("dart", "analyze", "--fatal-infos", cwd=package)
    run("dart", "compile", "js", "web.dart", cwd=app)
    assert "dart:io" not in "".join(path.read_text() for path in sdk.glob("lib/src/**/*.dart"))
    return Build(app, *(["dart", "run", f"{name}.dart"] for name in ("example", "app", "driver")))


def typescript(folder):
    app, names = folder / "app", ("example", "app", "driver")
    (app / "example.ts").write_text(copy("typescript", "ts", "process.env.SERVER!", folder))
    run("npm", "install", cwd=folder / "sdk")
    run("npm", "install", cwd=app)
    strictly = ["--strict", "--noUncheckedIndexedAccess", "--module", "nodenext"]
    run("npx", "tsc", *strictly, "--target", "es2022", *(f"{name}.ts" for name in names), cwd=app)
    return Build(app, *(["node", f"{name}.js"] for name in names))


def kotlin(folder):
    app, conda = folder / "app", Path(find("kotlinc")).parents[1]
    (app / "Example.kt").write_text(copy("kotlin", "kotlin", 'System.getenv("SERVER")', folder))
    jars = [*conda.glob("share/gradle-*/lib/kotlinx-*-jvm-*.jar")]
    jars += [conda / "libexec/kotlin/lib/kotlin-stdlib.jar"]
    jars += [f"/usr/share/java/{name}.jar" for name in ("okhttp", "okio")]
    libraries = os.pathsep.join(map(str, jars))
    path = f"{libraries}{os.pathsep}{folder / 'sdk.jar'}"
    strictly = ["env", f"CONDA_PREFIX={conda}", "kotlinc", "-J-Xmx2g", "-Werror", "-cp"]
    run(*strictly, libraries, "-Xexplicit-api=strict", "sdk/src", "-d", "sdk.jar", cwd=folder)
    run(*strictly, path, "Example.kt", "App.kt", "Driver.kt", "-d", "app.jar", cwd=app)
    java = ["java", "-cp", f"{path}{os.pathsep}app.jar"]
    return Build(app, *([*java, name] for name in ("ExampleKt", "app.AppKt", "driver.DriverKt")))


BUILDERS = {"dart": dart, "kotlin": kotlin, "typescript": typescript}
