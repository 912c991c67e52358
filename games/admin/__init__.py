"""The desk for running games. `docs/operating.md` is its guide."""

from games.admin import matches, people

__all__ = ["matches", "people"]
