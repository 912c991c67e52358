"""The errors of a game's rules."""

__all__ = ["IllegalAction"]


class IllegalAction(Exception):
    """A well-formed action that is against the rules.

    `reason` is a stable code and `detail` says why in a player's words. The player sees
    both, so neither may depend on anything hidden from them. Leave `detail` out where
    the game's `tell_refusal` words it, which can name players.
    """

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(detail or reason)
        self.reason = reason
        self.detail = detail


class BrokenGame(Exception):
    """A game broke the engine's contract. The move is not stored."""


class StuckMatch(BrokenGame):
    """A move left the match waiting on nobody, or on a seat that is out."""


class UnlistedEvent(BrokenGame):
    def __init__(self, slug: str, kind: type) -> None:
        super().__init__(f"{slug} emits {kind.__name__}, which is not in its event_types.")
