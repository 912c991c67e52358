"""How the deal, a capture, a borrow and a departure unfold."""

from itertools import islice

from games.engine.messages import Action
from games.engine.play import Play
from games.rules.animal_maniacs import events
from games.rules.animal_maniacs.actions import Borrow, Capture, Defend
from games.rules.animal_maniacs.choices import check
from games.rules.animal_maniacs.table import (
    ANIMALS,
    DECK,
    HAND_SIZE,
    WILD_SIZE,
    ZOO_SIZE,
    Animal,
    Card,
    PendingBorrow,
    Score,
    Table,
)


def deal(play: Play[Table]) -> None:
    _deal_animals(play)
    play.emit(events.DeckShuffled(play.shuffle(DECK)))
    for seat in play.playing:
        _refill_hand(play, seat)
    _pass_turn(play, play.table.options.first_seat)


def decide(play: Play[Table], seat: int, action: Action) -> None:
    check(play.table, seat, action)
    match action:
        case Capture(animal, card):
            _capture(play, animal, card)
        case Borrow(defender, animal, card):
            play.emit(events.BorrowStarted(seat, defender, animal, card))
            play.ask(defender)
        case Defend(card) if play.table.borrow:
            _defend(play, play.table.borrow, card)


def time_out(play: Play[Table], seat: int) -> None:
    if play.table.borrow:
        _defend(play, play.table.borrow, min(play.table.zoos[seat].hand))
    else:
        _end_turn(play)


def leave(play: Play[Table], seat: int) -> None:
    table = play.table
    if (borrow := table.borrow) and seat in (table.turn, borrow.defender):
        play.emit(events.BorrowCalledOff(table.turn, borrow.card))
        play.excuse(borrow.defender)
        if seat != table.turn:
            play.ask(table.turn)

    zoo = table.zoos[seat]
    deck = play.shuffle(table.deck + sorted(zoo.hand))
    bowl = play.shuffle(table.bowl + sorted(zoo.animals))
    play.emit(events.ZooReturned(seat, deck, bowl))
    _top_up_wild(play)
    if seat == table.turn and len(play.playing) > 1:
        _pass_turn(play, play.seat_after(seat))


def _deal_animals(play: Play[Table]) -> None:
    while True:
        bowl = iter(play.shuffle(ANIMALS))
        wild = tuple(islice(bowl, WILD_SIZE))
        zoos = tuple(tuple(islice(bowl, ZOO_SIZE)) for _ in play.playing)
        if not any(Score.of(zoo).triplets for zoo in zoos):
            play.emit(events.AnimalsDealt(wild, zoos, tuple(bowl)))
            return


def _capture(play: Play[Table], animal: Animal, card: Card) -> None:
    seat = play.table.turn
    [against] = _top_cards(play, 1)
    play.emit(events.CaptureTried(seat, animal, card, against, won=card > against))
    _top_up_wild(play)
    _refill_hand(play, seat)
    _end_turn(play)


def _defend(play: Play[Table], borrow: PendingBorrow, card: Card) -> None:
    seat, won = play.table.turn, borrow.card > card
    play.emit(events.BorrowSettled(seat, borrow.defender, borrow.animal, borrow.card, card, won))
    _refill_hand(play, seat)
    _refill_hand(play, borrow.defender)
    _end_turn(play)


def _top_up_wild(play: Play[Table]) -> None:
    while play.table.bowl and len(play.table.wild) < WILD_SIZE:
        play.emit(events.AnimalReleased(play.table.bowl[0]))


def _refill_hand(play: Play[Table], seat: int) -> None:
    wanted = 0 if play.table.zoos[seat].hand else HAND_SIZE
    while wanted:
        cards = _top_cards(play, wanted)
        play.emit(events.CardsDealt(seat, len(cards), tuple(sorted(cards))))
        wanted -= len(cards)


def _top_cards(play: Play[Table], most: int) -> tuple[Card, ...]:
    """Return the deck's top cards. An empty deck is first made again from the discard pile."""
    if not play.table.deck:
        play.emit(events.DeckShuffled(play.shuffle(play.table.discard_pile)))
    return tuple(play.table.deck[:most])


def _end_turn(play: Play[Table]) -> None:
    table = play.table
    zoo = table.zoos[table.turn]
    play.emit(events.TurnUsed(table.turn, zoo.turns_left - 1))
    assert table.options.triplets_to_win, "settled at the deal"
    if Score.of(zoo.animals).triplets >= table.options.triplets_to_win:
        _finish(play)
    else:
        _pass_turn(play, play.seat_after(table.turn))


def _pass_turn(play: Play[Table], seat: int) -> None:
    if play.table.zoos[seat].turns_left == 0:
        play.emit(events.ZoosClosed())
        _finish(play)
    else:
        play.emit(events.TurnPassed(seat))
        play.ask(seat)


def _finish(play: Play[Table]) -> None:
    play.finish(lambda seat: Score.of(play.table.zoos[seat].animals))
