from webapi.problems import Problem


class NotYourTurn(Problem):
    status, code = 409, "not_your_turn"


class StaleVersion(Problem):
    status, code = 409, "stale_version"


class MatchNotActive(Problem):
    status, code = 409, "match_not_active"


class MatchNotOpen(Problem):
    status, code = 409, "match_not_open"


class TooFewPlayers(Problem):
    status, code = 409, "too_few_players"


class Illegal(Problem):
    status, code = 422, "illegal_action"


class IdempotencyKeyReused(Problem):
    status, code = 422, "idempotency_key_reused"


class NotWaitedOn(Problem):
    status, code = 409, "not_waited_on"
