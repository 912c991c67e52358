"""Reads which games are on offer, and finds their tables for the reference client."""

from pathlib import Path

from config.env.values import between_commas
from games.rules import all_games, folder_of


def on_offer(text: str) -> list[str]:
    slugs = between_commas(text.lower())
    if not set(slugs) <= set(all_games()):
        raise ValueError(f"expected some of these, between commas: {', '.join(all_games())}")
    return list(dict.fromkeys(slugs or all_games()))


def tables() -> dict[str, Path]:
    """Map each game that brings a table of its own to the folder that it is in."""
    folders = {slug: folder_of(game) / "client" for slug, game in all_games().items()}
    return {slug: folder for slug, folder in folders.items() if folder.is_dir()}
