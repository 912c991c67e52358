"""How a turn unfolds. One action plays a whole chain, and stops only for a real decision."""

from itertools import islice

from games.engine.messages import Action
from games.engine.play import Play
from games.rules.too_many_monkeys import actions, events
from games.rules.too_many_monkeys.choices import list_choices, refusal
from games.rules.too_many_monkeys.table import DECK, Card, Phase, Table

MAX_RESHUFFLES = 4


def deal_round(play: Play[Table], *, starter: int) -> None:
    table = play.table
    cards = iter(play.shuffle(DECK))
    sizes = tuple(row.size for row in table.rows)
    rows = tuple(tuple(islice(cards, size)) for size in sizes)
    play.emit(events.RoundDealt(table.round + 1, sizes, rows, draw_pile=tuple(cards)))
    _start_turn(play, starter)


def decide(play: Play[Table], action: Action) -> None:
    if action not in list_choices(play.table, play.table.phase):
        raise refusal(play.table, action)
    _perform(play, action)


def end_turn(play: Play[Table]) -> None:
    _discard_held(play)
    _start_turn(play, _seat_after(play, play.table.turn))


def leave(play: Play[Table], seat: int) -> None:
    table = play.table
    returned = table.draw_pile + [slot.card for slot in table.rows[seat].slots]
    play.emit(events.RowReturned(seat, play.shuffle(returned)))
    if table.rows[seat].skip:
        play.emit(events.SkipDiscarded(seat))

    if len(play.playing) == 1:
        _discard_held(play)
    elif seat == table.turn:
        end_turn(play)
    elif table.phase in ("disturb", "give_skip") and len(list_choices(table, table.phase)) < 2:
        play.excuse(table.turn)
        _choose(play, table.phase)


def _perform(play: Play[Table], action: Action) -> None:
    table = play.table
    match action:
        case actions.Draw("pile"):
            _draw_from_pile(play)
        case actions.Draw("discard"):
            play.emit(events.CardDrawn(table.turn, "discard", table.discard_pile[-1]))
            _place(play, int(_held(table)))
        case actions.SwapWild():
            _place(play, int(_held(table)))
        case actions.KeepWild():
            end_turn(play)
        case actions.PlaceWild(position):
            _place(play, position)
        case actions.Rummage(number):
            pile = table.discard_pile
            topmost = max(index for index, card in enumerate(pile) if card == str(number))
            play.emit(events.CardRummaged(table.turn, topmost, pile[topmost]))
            _place(play, number)
        case actions.Disturb(seat, position):
            play.emit(events.CardTurnedDown(seat, position))
            end_turn(play)
        case actions.GiveSkip(seat):
            play.emit(events.SkipGiven(seat))
            end_turn(play)


def _draw_from_pile(play: Play[Table]) -> None:
    table = play.table
    if not table.draw_pile:
        if table.reshuffles == MAX_RESHUFFLES:
            play.emit(events.RoundStalled())
            deal_round(play, starter=_seat_after(play, table.turn))
            return
        play.emit(events.PileReshuffled(play.shuffle(table.discard_pile)))
    play.emit(events.CardDrawn(table.turn, "pile", table.draw_pile[0]))
    _use_held(play)


def _use_held(play: Play[Table]) -> None:
    row = play.table.row
    match _held(play.table):
        case "wild":
            _choose(play, "place_wild")
        case "skip":
            _choose(play, "give_skip")
        case "do_not_disturb":
            _choose(play, "disturb")
        case "raccoon":
            _discard_held(play)
            _choose(play, "rummage")
        case number if row.needs(number):
            _place(play, int(number))
        case number if row.has_wild_for(number):
            _choose(play, "swap_wild")
        case _:
            end_turn(play)


def _choose(play: Play[Table], phase: Phase) -> None:
    match list_choices(play.table, phase):
        case []:
            end_turn(play)
        case [only]:
            _perform(play, only)
        case _:
            play.emit(events.ChoiceOffered(play.table.turn, phase))
            play.ask(play.table.turn)


def _place(play: Play[Table], position: int) -> None:
    table = play.table
    picked_up = table.row.slots[position - 1].card
    play.emit(events.CardPlaced(table.turn, position, _held(table), picked_up))
    if table.row.positions(face_up=False):
        _use_held(play)
    else:
        _win_round(play)


def _win_round(play: Play[Table]) -> None:
    table = play.table
    _discard_held(play)
    play.emit(events.RoundWon(table.turn, table.row.size - 1))
    if table.row.size == 0:
        play.finish(lambda seat: (-table.rows[seat].size,))
    else:
        deal_round(play, starter=_seat_after(play, table.turn))


def _start_turn(play: Play[Table], seat: int) -> None:
    while play.table.rows[seat].skip:
        play.emit(events.SkipDiscarded(seat))
        seat = _seat_after(play, seat)
    play.emit(events.TurnStarted(seat))
    play.ask(seat)


def _seat_after(play: Play[Table], seat: int) -> int:
    return play.seat_after(seat, step=1 if play.table.options.direction == "clockwise" else -1)


def _discard_held(play: Play[Table]) -> None:
    if play.table.held is not None:
        play.emit(events.CardDiscarded(play.table.turn, play.table.held))


def _held(table: Table) -> Card:
    assert table.held is not None
    return table.held
