"""Reads and writes `.po` files, as gettext's tools, Poedit or a text editor save them."""

import re
from pathlib import Path

import polib

_QUOTED_LINE = re.compile(r'(msg\w+(\[\d\])?\s*)?"([^"\\]|\\.)*"')


class _Text(str):
    def splitlines(self, keepends: bool = False) -> list[str]:
        """Split at newlines alone. Python also splits at U+2028, which a translation may hold."""
        return self.split("\n")


def read(path: Path) -> polib.POFile:
    try:
        lines = enumerate(path.read_text("utf-8-sig").split("\n"), start=1)
        text = _Text("\n".join(_for_polib(line.strip(), number) for number, line in lines))
        return polib.pofile(text, encoding="utf-8", wrapwidth=0)
    except UnicodeError as error:
        raise ValueError(f"{path} cannot be read: {error}. Save it in UTF-8.") from None
    except (OSError, ValueError) as error:
        raise ValueError(f"{path} cannot be read as a .po file: {error}") from None


def write(path: Path, file: polib.POFile) -> None:
    file.metadata["Content-Type"] = "text/plain; charset=utf-8"
    path.write_bytes(str(file).encode())


def _for_polib(line: str, number: int) -> str:
    """Bridge the places where polib reads a line otherwise than gettext does."""
    if line.startswith("#~|"):
        return line.replace("#~|", "#|", 1)  # It would drop this, though it can write it.
    if line.startswith("#"):
        # It needs a space after a comment's mark.
        return "" if line in ("#~", "#|") else re.sub(r"^(#[.:,|~]?+)(?=[^\s#])", r"\1 ", line)
    if line and not _QUOTED_LINE.fullmatch(line):
        # It would take the last letter for a missing quote.
        raise ValueError(f"line {number} is neither a comment nor one text in quotes: {line!r}")
    return re.sub(r'^([^\s"]+)"', r'\1 "', line)
