"""Reads the reference client's settings, and the links that lead into a client."""

import re
from collections.abc import Callable
from pathlib import Path

from games.rules import all_games, folder_of


def tables() -> dict[str, Path]:
    """Map each game that brings a table of its own to the folder that it is in."""
    folders = {slug: folder_of(game) / "client" for slug, game in all_games().items()}
    return {slug: folder for slug, folder in folders.items() if folder.is_dir()}


def link_template(blank: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        is_url = re.fullmatch(r"([a-zA-Z][a-zA-Z0-9+.-]*:|/)[!-~]+", text)
        if text and not (is_url and set(re.findall(r"{[^}]*}", text)) == {blank}):
            raise ValueError(f"expected a URL with {blank} in it, as in myapp://open/{blank}")
        return text

    return parse
