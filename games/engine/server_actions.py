"""The actions that come from the server. None is ever among a seat's legal actions."""

from games.engine.messages import Action


class Start(Action, frozen=True, tag="start"):
    """The deal: always move 1."""


class Timeout(Action, frozen=True, tag="timeout"):
    """The seat's time ran out, and the game carries on without its choice."""


class Resign(Action, frozen=True, tag="resign"):
    """The seat leaves by its own choice."""


class Forfeit(Action, frozen=True, tag="forfeit"):
    """The seat is made to leave."""


class DecideByScore(Action, frozen=True, tag="decide_by_score"):
    """The match ends where it stands, and the seats rank by their scores."""


class Abort(Action, frozen=True, tag="abort"):
    """The match ends with no ranks."""
