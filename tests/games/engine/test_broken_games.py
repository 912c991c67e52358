"""Each rule of the conformance suite has a game that breaks it, and is told the remedy."""

import ast
import inspect
import itertools
from typing import Annotated

import pytest
from games.rules.rock_paper_scissors import (
    BEATS,
    RockPaperScissors,
    Shape,
    Table,
    Throw,
    Thrown,
    Tied,
)
from games.rules.rock_paper_scissors import View as ThrowsView
from msgspec import Meta, defstruct

from games.conformance import Conformance, sentences, simulation
from games.conformance.rules import BrokenRule, Rule
from games.engine import contract
from games.engine.errors import IllegalAction
from games.engine.messages import Action, Event, Private, Public
from games.engine.narration import narrate_to
from games.engine.server_actions import Resign
from games.engine.snapshot import State
from games.engine.telling import Clause
from harness.programs import ROOT

honest = RockPaperScissors
counter = itertools.count()


def changed(**members):
    return type("Changed", (RockPaperScissors,), members)()


def run(game, test):
    """Run the suite's one test with these words in its name, on a few matches."""
    [name] = [name for name in vars(Conformance) if name.startswith("test_") and test in name]
    method = getattr(Conformance(), name)
    playouts = [simulation.play_out(game, seed) for seed in range(6)]
    positions = [(playout, each) for playout in playouts for each in playout.positions(3)]
    given = {"game": game, "playouts": playouts, "positions": positions, "action": Resign()}
    method(*(given[name] for name in inspect.signature(method).parameters))


def struct(base, *fields, **config):
    return defstruct("Odd", fields, bases=(base,), frozen=True, **config)


def refuse(*arguments):
    raise IllegalAction(*arguments)


def no_paper(refusal):
    """Paper is not listed, and meets `refusal(play, seat)`."""

    def decide(self, play, seat, action):
        if action.shape == "paper":
            refusal(play, seat)
        honest.decide(self, play, seat, action)

    return {"legal_actions": lambda *_: [Throw("rock"), Throw("scissors")], "decide": decide}


def then(extra):
    """After each throw, do something more."""
    return lambda self, play, *move: (honest.decide(self, play, *move), extra(self, play, *move))


def keep_table(self, table, viewer, finished):
    self.table = table
    return honest.view(self, table, viewer, finished=finished)


def tell_with(words):
    return lambda self, event, names: (
        Clause(event.seat, words(self, event)) if isinstance(event, Thrown) else None
    )


def forget_the_result(self, table, viewer, mix):
    table.throws = mix(table.throws)


def leaver_wins(self, play, seat):
    play.knock_out(1 - seat)
    play.snapshot.departures.reverse()


class Cards(State):
    pass


class Shown(Event[Cards], frozen=True, tag="shown"):
    pass


class Rare(Event[Cards], frozen=True, tag="rare"):
    pass


class OpenThrow(Action, frozen=True, tag="throw"):
    shape: Public[Shape]


class Pass(Action, frozen=True, tag="pass"):
    pass


SCORED = {"score_names": {"wins": "Wins"}}
# By what is wrong: the rule, the test that finds it, the game's changes, and what is found.
BROKEN = {
    "another slug": (Rule.VIEW_TAG, "types_fit", {"slug": "other"}, "the slug 'other'"),
    "the server's tag": (
        Rule.TAGS,
        "types_fit",
        {"action_types": (Throw, struct(Action, tag="resign"))},
        "'resign'",
    ),
    "one seat": (Rule.SEATS, "types_fit", {"min_seats": 1}, "1 to 2 seats"),
    "no default": (
        Rule.DEFAULTS,
        "types_fit",
        {"options_type": struct(contract.Options, ("jokers", bool), kw_only=True)},
        "jokers",
    ),
    "a default out of bounds": (
        Rule.DEFAULTS,
        "default_orders",
        {"orders_type": struct(contract.Orders, ("most", Annotated[int, Meta(ge=1)], 0))},
        "most",
    ),
    "free text": (
        Rule.FIELD_TYPES,
        "listed_actions",
        {"action_types": (Throw, struct(Action, ("words", str), tag="say"))},
        "Odd.words",
    ),
    "nobody's secret": (
        Rule.PRIVATE_NEEDS_SEAT,
        "types_fit",
        {"event_types": (Thrown, Tied, struct(Event, ("card", Private[int]), tag="odd"))},
        "Odd has no `seat`",
    ),
    "an unlisted event": (Rule.EVENTS_LISTED, "ends", {"event_types": (Tied,)}, "emits Thrown"),
    "an unlisted event in the deal": (
        Rule.EVENTS_LISTED,
        "ends",
        {"event_types": (Thrown,), "deal": lambda self, play: play.emit(Tied())},
        "at the deal: rock-paper-scissors emits Tied",
    ),
    "an unlisted action": (Rule.ACTIONS_SENDABLE, "types_fit", {"action_types": (Pass,)}, "Throw("),
    "a table of the wrong type": (
        Rule.STORABLE,
        "ends",
        {"empty_table": lambda *_: Table([0, 0])},
        "table.throws[0]",
    ),
    "a view of the wrong type": (
        Rule.STORABLE,
        "types_fit",
        {"view": lambda *_, finished: ThrowsView(None, None)},
        "$.ready",
    ),
    "no end": (
        Rule.ENDS,
        "ends",
        {"decide": lambda _, play, seat, action: play.ask(seat)},
        "going",
    ),
    "nobody is asked": (Rule.WAITS, "ends", {"decide": lambda *_: None}, "waits on []"),
    "a knock-out after the end": (
        Rule.RANKS,
        "ends",
        {"decide": then(lambda _, play, seat, action: play.snapshot.over and play.knock_out(0))},
        "these seats left: [0]",
    ),
    "no action": (Rule.HAS_ACTIONS, "ends", {"legal_actions": lambda *_: []}, "has none"),
    "an action twice": (
        Rule.NO_REPEATS,
        "has_actions",
        {"legal_actions": lambda *_: [Throw(shape) for shape in (*BEATS, "rock")]},
        "Throw(shape='rock') is listed 2 times",
    ),
    "a listed action is refused": (
        Rule.LISTED_ACCEPTED,
        "listed_actions",
        {"decide": no_paper(lambda *_: refuse("no_paper"))["decide"]},
        "refused as 'no_paper'",
    ),
    "no refusal": (Rule.UNLISTED_REFUSED, "listed_actions", no_paper(lambda *_: None), "'paper'"),
    "a reason in words": (
        Rule.REASON_IS_CODE,
        "listed_actions",
        no_paper(lambda *_: refuse("No paper!")),
        "No paper!",
    ),
    "no detail": (
        Rule.REFUSAL_WORDED,
        "listed_actions",
        no_paper(lambda *_: refuse("no_paper")),
        "no_paper",
    ),
    "a change with no event": (
        Rule.ONLY_EVENTS_CHANGE,
        "folding",
        {"decide": then(lambda _, play, *move: play.snapshot.over and play.table.throws.reverse())},
        "`table.throws[0]` is ",
    ),
    "a piece is made": (
        Rule.PIECES_KEPT,
        "pieces_are",
        {"pieces": lambda _, table: ["hand" for each in table.throws if each]},
        "['hand'] are made",
    ),
    "a refused timeout": (
        Rule.NEVER_REFUSED,
        "a_timeout",
        {"time_out": lambda *_: refuse("too_late")},
        "Timeout()",
    ),
    "a timeout asks again": (
        Rule.TIMEOUT_PROGRESSES,
        "a_timeout",
        {"time_out": lambda _, play, seat: play.ask(seat)},
        "nothing changes",
    ),
    "the leaver wins": (Rule.LAST_SEAT_WINS, "can_leave", {"leave": leaver_wins}, "leaves"),
    "a view that counts": (
        Rule.VIEW_REPEATS,
        "change_no_view",
        {"view": lambda *_, finished: ThrowsView([True] * next(counter), None)},
        "`ready` is ",
    ),
    "mix is taken to return": (
        Rule.REDEAL_REARRANGES,
        "redealing",
        {"redeal": forget_the_result},
        "table.throws",
    ),
    "mix is looped over": (
        Rule.REDEAL_REARRANGES,
        "change_no_view",
        {"redeal": lambda _, table, viewer, mix: list(mix([]))},
        "TypeError",
    ),
    "a copy is mixed": (
        Rule.REDEAL_MOVES,
        "redealing",
        {"redeal": lambda _, table, viewer, mix: mix(list(table.throws))},
        "Thrown.shape",
    ),
    "everybody sees seat 0's throw": (
        Rule.VIEW_SECRET,
        "change_no_view",
        {"view": lambda _, table, viewer, finished: ThrowsView([], table.throws[0])},
        "`yours` is '",
    ),
    "no tie is offered": (
        Rule.ACTIONS_SECRET,
        "change_no_view",
        {"legal_actions": lambda _, t, seat: [Throw(s) for s in BEATS if s not in t.throws]},
        "what seat",
    ),
    "a refusal names the other throw": (
        Rule.REFUSAL_SECRET,
        "change_no_view",
        no_paper(lambda play, seat: refuse("no_paper", f"Not against {play.table.throws}.")),
        "Not against",
    ),
    "a public throw": (
        Rule.LOG_SECRET,
        "no_log_entry",
        {
            "action_types": (OpenThrow,),
            "legal_actions": lambda *_: [OpenThrow(shape) for shape in BEATS],
        },
        "shape` is '",
    ),
    "a bot peeks": (
        Rule.FROM_VIEW_ALONE,
        "default_orders",
        {"view": keep_table, "merit": lambda self, _, a: BEATS[a.shape] in self.table.throws},
        "what seat",
    ),
    "threw None": (
        Rule.SENTENCE_WHOLE,
        "sentences",
        {"tell": tell_with(lambda _, event: f"threw {event.shape}")},
        "threw None.",
    ),
    "you are told None": (
        Rule.SENTENCE_WHOLE,
        "sentences",
        {"tell_reader": lambda _, event, names, you: f"You saw {getattr(event, 'shape', 0)}"},
        "You saw None.",
    ),
    "a sentence fails on None": (
        Rule.SENTENCE_WHOLE,
        "sentences",
        {"tell": tell_with(lambda _, event: event.shape.upper())},
        "for a spectator raises AttributeError",
    ),
    "a sentence from the last move": (
        Rule.SENTENCE_SECRET,
        "sentences",
        {
            "decide": then(lambda self, play, seat, action: setattr(self, "last", action.shape)),
            "tell": tell_with(lambda self, event: f"threw {self.last}"),
        },
        "threw",
    ),
    "a sentence that was made for another": (
        Rule.SENTENCE_SECRET,
        "sentences",
        {
            "tell": tell_with(
                lambda self, event: (
                    vars(self).update({"last": event.shape} if event.shape else {})
                    or f"threw {vars(self).get('last', 'something')}"
                )
            )
        },
        "threw",
    ),
    "orders that always play": (
        Rule.ORDERS_ASK,
        "default_orders",
        {"follow_orders": lambda _, view, actions, orders: actions[0]},
        "they play Throw",
    ),
    "no easy choice": (Rule.EASY_BOT_LEGAL, "easy_bot", {"easy_choices": lambda *_: []}, "[]"),
    "two groups": (
        Rule.QUESTION_GROUPS,
        "share_a_question",
        {"same_question": ((Throw,), (Throw,))},
        "Throw is in two groups",
    ),
    "only rock can be planned": (
        Rule.PLANS_COVER,
        "can_plan",
        {"plan_choices": lambda *_: [Throw("rock")]},
        "'paper'",
    ),
    "a label for a code": (Rule.SCORE_CODES, "scores", {"score_names": {"Won!": ""}}, "'Won!'"),
    "no score": (Rule.SCORE_SHAPE, "scores", SCORED, "['wins']"),
    "a score tells the throw": (
        Rule.SCORE_SECRET,
        "scores",
        SCORED | {"seat_score": lambda _, table, seat: [len(table.throws[seat] or "")]},
        "value` is ",
    ),
    "all score alike": (
        Rule.SCORE_RANKS,
        "scores",
        SCORED | {"seat_score": lambda *_: [0]},
        "(0,)",
    ),
}


@pytest.mark.parametrize(("rule", "test", "changes", "found"), BROKEN.values(), ids=BROKEN)
def test_a_failure_gives_the_rule_and_its_remedy(monkeypatch, rule, test, changes, found):
    monkeypatch.setattr(simulation, "MAX_MOVES", 100)
    with pytest.raises(BrokenRule) as failure:
        run(changed(**changes), test)
    _, said_rule, said_found, said_remedy, *_ = str(failure.value).splitlines()
    assert (said_rule, said_remedy) == (f"Rule: {rule.statement}", f"Remedy: {rule.remedy}")
    assert found in said_found


def test_each_rule_is_broken_above_and_the_suite_fails_in_no_other_way():
    assert {rule for rule, *_ in BROKEN.values()} == set(Rule)
    for path in (ROOT / "games/conformance").glob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text()))
        assert not [node.lineno for node in nodes if isinstance(node, ast.Assert)], path


def test_an_unlisted_event_is_caught_though_no_match_reaches_it():
    game = changed(table_type=Cards, event_types=(Shown,))
    with pytest.raises(BrokenRule, match="Rare is not listed"):
        Conformance().test_its_types_fit_the_server(game, [])
    game.event_types = (Shown, Rare)
    Conformance().test_its_types_fit_the_server(game, [])


def test_a_sentence_may_begin_with_none_of():
    run(changed(tell=lambda *_: Clause(None, "None of them blinked")), "sentences")


def test_a_sentence_that_says_none_is_caught_in_any_event_and_not_only_the_last():
    playout = simulation.play_out(changed(), 0)
    *earlier, last = (e for step in playout.steps for e in step.events if isinstance(e, Thrown))
    seat = next(each.seat for each in earlier if each.seat != last.seat)
    words = tell_with(lambda _, event: f"threw {event.shape}" if event.seat == seat else "threw")
    with pytest.raises(BrokenRule, match="threw None"):
        sentences.check(simulation.play_out(changed(tell=words), 0))


def test_tell_gets_all_of_an_events_secrets_or_none():
    drew = struct(Event, ("seat", Public[int]), ("card", Private[int]), ("rest", int), tag="drew")
    game = changed(tell=lambda _, event, names: Clause(None, f"{event.card}, {event.rest}"))
    assert narrate_to(game, drew(0, 2, 5), ["Ada"], you=0) == "None, None."
    game = changed(tell_reader=lambda _, event, names, you: f"{event.card}, {event.rest}")
    assert narrate_to(game, drew(0, 2, 5), ["Ada"], you=0) == "2, None."
