"""The refusals that concern a match. Each docstring is an example of its `detail`."""

from webapi.problems import Problem


class NotYourTurn(Problem):
    """The match is waiting on ben, not on you."""

    status, code = 409, "not_your_turn"


class StaleVersion(Problem):
    """You sent version 3, but the match is at 5. Fetch it again."""

    status, code = 409, "stale_version"


class MatchNotActive(Problem):
    """The match is finished."""

    status, code = 409, "match_not_active"


class MatchNotOpen(Problem):
    """The match has started."""

    status, code = 409, "match_not_open"


class MatchNotOver(Problem):
    """A rematch follows a match that has been played."""

    status, code = 409, "match_not_over"


class TooFewPlayers(Problem):
    """This game needs at least 2 players."""

    status, code = 409, "too_few_players"


class Illegal(Problem):
    """You have no 7 in your hand."""

    status, code = 422, "illegal_action"


class NotWaitedOn(Problem):
    """No opponent is waited on with a running clock."""

    status, code = 409, "not_waited_on"
