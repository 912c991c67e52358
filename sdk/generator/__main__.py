import argparse
import json
from pathlib import Path

from sdk.generator import clashes, dart, document, kotlin, typescript

SDK = Path(__file__).parents[1]
MARK = "// Generated from the OpenAPI document by `make openapi`. Do not edit.\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes the SDKs' models and calls.")
    parser.add_argument("document", type=Path, help="such as docs/openapi.json")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if stale")
    options = parser.parse_args()

    source = json.loads(options.document.read_bytes())
    files = {}
    for language, write in {
        "dart": dart.files,
        "kotlin": kotlin.files,
        "typescript": typescript.files,
    }.items():
        files |= write(clashes.avoid(document.read(source), language))
    for name, lines in files.items():
        path, text = SDK / name, MARK + "\n".join(lines) + "\n"
        if not options.check:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, "utf-8")
        elif not path.exists() or path.read_text("utf-8") != text:
            parser.exit(1, f"sdk/{name} is stale. Run: make openapi\n")


if __name__ == "__main__":
    main()
