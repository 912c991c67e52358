"""The rules that the suite holds a game to, each with its remedy. Every failure is one of these."""

import reprlib
from enum import Enum
from typing import Any

import msgspec

from games.engine.snapshot import Snapshot

__tracebackhide__ = True  # pytest then ends a traceback at the check, and not in this file.

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 200

_REDEAL_TOO_MUCH = "If the viewer may know it, stop `redeal` from changing it."


class BrokenRule(AssertionError):
    def __init__(self, rule: "Rule", found: str, at: Snapshot[Any] | None) -> None:
        lines = [f"Rule: {rule.statement}", f"Found: {found}", f"Remedy: {rule.remedy}"]
        if at:
            lines += [
                f"Where: after move {at.version}, with {at.seat_count} seats, "
                f"under rules version {at.rules_version}",
                f"Table: {at.table}",
            ]
        super().__init__("\n".join(["the game breaks a rule.", *lines]))
        self.rule = rule


class Rule(Enum):
    VIEW_TAG = (
        "A view's tag is the game's slug.",
        "Give the class in `view_type` the slug as its `tag`.",
    )
    TAGS = (
        "No two actions share a tag, nor two events, and none takes one of the server's.",
        "Give the class another `tag`.",
    )
    SEATS = (
        "A game is for at least two seats.",
        "Set 2 <= `min_seats` <= `max_seats`.",
    )
    DEFAULTS = (
        "Every option and every order has a valid default.",
        "Give the field a default that is within its bounds.",
    )
    FIELD_TYPES = (
        "A field of an action or an option is a bounded integer, a boolean or a literal.",
        "Use `bool`, `Literal[...]`, or `Annotated[int, Meta(ge=..., le=...)]`.",
    )
    PRIVATE_NEEDS_SEAT = (
        "An event with a `Private` field says whose it is.",
        "Add `seat: Public[int]` to the event. If no seat may see the field, take off its mark.",
    )
    EVENTS_LISTED = (
        "Every event is in `event_types`, or a log that holds it cannot be read.",
        "Add the event's class to `event_types`.",
    )
    ACTIONS_SENDABLE = (
        "The API accepts every action that the game offers.",
        "Add the action's class to `action_types`, and keep each field within its type and bounds.",
    )
    STORABLE = (
        "A table, an event and a view are the same after a trip through JSON.",
        "Make each field hold what its annotation says. Return a `view_type` from `view`.",
    )
    ENDS = (
        "Random play ends.",
        "Call `play.finish` or `play.knock_out` sooner or later, as after a limit of turns.",
    )
    WAITS = (
        "Until a match is over, it waits on somebody, and only on seats that are in play.",
        "End `deal`, `decide`, `time_out` and `leave` with `play.ask` or `play.finish`, unless "
        "another seat is still to answer. Ask only seats in `play.playing`.",
    )
    RANKS = (
        "A match ends once, and the seats that left rank last, in the order that they left.",
        "End it with `play.finish`, and return: knock nobody out after that.",
    )
    HAS_ACTIONS = (
        "A seat that is waited on has a legal action.",
        "Have `legal_actions` list one, such as a pass, or do not `play.ask` that seat.",
    )
    NO_REPEATS = (
        "`legal_actions` and `plan_choices` list each action once.",
        "Drop the repeats, as with `list(dict.fromkeys(actions))`.",
    )
    LISTED_ACCEPTED = (
        "`decide` accepts every action that `legal_actions` lists.",
        "Make the two agree. If they differ by rules version, base the table on `VersionedState`.",
    )
    UNLISTED_REFUSED = (
        "`decide` refuses every action that `legal_actions` leaves out.",
        "Raise `IllegalAction` for it in `decide`, or list it. If they differ by rules version, "
        "base the table on `VersionedState`.",
    )
    REASON_IS_CODE = (
        "A refusal's `reason` is a code.",
        'Write it as in `IllegalAction("not_in_hand", "You do not hold that card.")`.',
    )
    REFUSAL_WORDED = (
        "A refusal says why, in words.",
        "Give the `IllegalAction` a `detail`, or word its reason in `tell_refusal`.",
    )
    ONLY_EVENTS_CHANGE = (
        "Only an event's `apply` changes the table, and it uses nothing but the event's fields.",
        "Move the change into an event, and `play.emit` it. Put each shuffle or roll in a field.",
    )
    PIECES_KEPT = (
        "The `pieces` are never made or lost.",
        "Have `pieces` list every place where one can be, and mend the `apply` that loses one.",
    )
    NEVER_REFUSED = (
        "A timeout or a departure is never refused.",
        "In `time_out` and `leave`, play only what is legal, such as the first legal action.",
    )
    TIMEOUT_PROGRESSES = (
        "A timeout moves the match on.",
        "In `time_out`, play a choice for the seat or pass its turn. Do not just ask it again.",
    )
    LAST_SEAT_WINS = (
        "When all the others have left, the last seat wins.",
        "In `leave`, return at once if `len(play.playing) == 1`. The engine ends the match.",
    )
    VIEW_REPEATS = (
        "The same table gives the same view.",
        "Build the view from its arguments alone: use no clock, counter or random number.",
    )
    REDEAL_REARRANGES = (
        "`redeal` leaves a valid table, with the same pieces.",
        "`mix(cards)` shuffles in place and returns `None`. Put back as many as you took.",
    )
    REDEAL_MOVES = (
        "In a game with secrets, `redeal` changes them.",
        "Call `mix` on the table's own lists, or store a mixed copy back in the table. If nothing "
        "is hidden, mark every field of every event `Public`.",
    )
    VIEW_SECRET = (
        "A view leaks nothing that its viewer cannot know, even in the middle of a move.",
        f"Leave the secret out in `view`. {_REDEAL_TOO_MUCH}",
    )
    ACTIONS_SECRET = (
        "A seat's legal actions leak nothing that it cannot know.",
        f"In `legal_actions`, use only what that seat sees. {_REDEAL_TOO_MUCH}",
    )
    REFUSAL_SECRET = (
        "A refusal leaks nothing that its seat cannot know, whether a move or a plan meets it.",
        f"Choose the `reason` and `detail` from what that seat sees. {_REDEAL_TOO_MUCH}",
    )
    LOG_SECRET = (
        "The log leaks nothing that the viewer's own view does not show.",
        "Mark the field `Private`, or take off its mark. If it is no secret, show it in `view`.",
    )
    FROM_VIEW_ALONE = (
        "`merit`, `easy_choices` and `plan_choices` leak nothing: they use the seat's view alone.",
        "Use only their arguments. Keep nothing on the game, and draw no random number.",
    )
    SENTENCE_WHOLE = (
        "Every event can be put into words for every reader, and no sentence says None.",
        "`tell` and `tell_reader` get `None` in each field that the reader may not see. Test for "
        'that, and word the event without it, as in "made a bid".',
    )
    SENTENCE_SECRET = (
        "A sentence leaks nothing: it is made from its own event alone.",
        "In `tell` and `tell_reader`, use only the arguments. Keep nothing on the game, which all "
        "matches and all readers share.",
    )
    ORDERS_ASK = (
        "The default orders leave every choice to the player.",
        "Return `None` from `follow_orders` while the orders have their defaults.",
    )
    EASY_BOT_LEGAL = (
        "An easy bot has a choice, and only legal ones.",
        "Return at least one of its `actions` from `easy_choices`, and no other.",
    )
    QUESTION_GROUPS = (
        "An action type is in at most one group of `same_question`, with all that are legal "
        "beside it.",
        "Put the types that answer one question in one group, and list each in `action_types`.",
    )
    PLANS_COVER = (
        "A seat can plan each of its legal actions.",
        "Have `plan_choices` list them too.",
    )
    SCORE_CODES = (
        "Each key of `score_names` is a code.",
        'Write it as in `{"rounds_won": noop("Rounds won")}`.',
    )
    SCORE_SHAPE = (
        "A score is whole numbers, each with a name.",
        "Return an `int` from `seat_score` for each of `score_names`, or for the first few.",
    )
    SCORE_SECRET = (
        "A score leaks nothing that a spectator cannot know.",
        f"In `seat_score`, use only public facts. {_REDEAL_TOO_MUCH}",
    )
    SCORE_RANKS = (
        "At the end, the scores order the seats as the ranks do.",
        "Give `play.finish` the same numbers that `seat_score` gives.",
    )

    def __init__(self, statement: str, remedy: str) -> None:
        self.statement = statement
        self.remedy = remedy

    def broken(self, found: str, at: Snapshot[Any] | None = None) -> BrokenRule:
        return BrokenRule(self, found, at)

    def require(
        self, holds: object, found: str, *blanks: object, at: Snapshot[Any] | None = None
    ) -> None:
        """Fail unless it holds. Only then do `blanks` fill `found`, since most checks pass."""
        if not holds:
            raise self.broken(found.format(*blanks), at)

    def require_same(
        self, one: object, other: object, found: str, *blanks: object, at: Snapshot[Any] | None
    ) -> None:
        """Fail unless two values are equal, and say where they first differ."""
        if one != other:
            where = _difference(msgspec.to_builtins(one), msgspec.to_builtins(other))
            where = where or f"{_brief.repr(one)} against {_brief.repr(other)}"
            raise self.broken(f"{found.format(*blanks)}: {where}", at)


def _difference(one: Any, other: Any, path: str = "") -> str:
    """Describe the first place where two JSON values differ, if there is one."""
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        parts = [(one[key], other[key], f"{path}.{key}") for key in one]
    elif isinstance(one, list | tuple) and type(other) is type(one) and len(one) == len(other):
        parts = [(each, other[index], f"{path}[{index}]") for index, each in enumerate(one)]
    elif one == other:
        return ""
    else:
        values = f"{_brief.repr(one)} against {_brief.repr(other)}"
        return f"`{path.lstrip('.')}` is {values}" if path else values
    return next(filter(None, (_difference(*part) for part in parts)), "")
