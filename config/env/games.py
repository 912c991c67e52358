"""Reads which games are on offer."""

from config.env.values import between_commas
from games.rules import all_games


def on_offer(text: str) -> list[str]:
    slugs = between_commas(text.lower())
    if not set(slugs) <= set(all_games()):
        raise ValueError(f"expected some of these, between commas: {', '.join(all_games())}")
    return list(dict.fromkeys(slugs or all_games()))
