"""Brings the checkout's generated files up to date, for `make openapi`."""

import argparse
import json
from pathlib import Path

from config.sdks import packages


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes the SDKs' models and calls.")
    parser.add_argument("document", type=Path, help="such as docs/openapi.json")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if stale")
    options = parser.parse_args()

    openapi = json.loads(options.document.read_bytes())
    for language in packages.LANGUAGES:
        for name, content in packages.generated(language, openapi).items():
            path = packages.SOURCES / language / name
            if not options.check:
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(content)
            elif not path.exists() or path.read_bytes() != content:
                parser.exit(1, f"sdk/{language}/{name} is stale. Run: make openapi\n")


if __name__ == "__main__":
    main()
