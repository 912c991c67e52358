"""ANiMaL MaNiacS!: capture and borrow animals until your zoo holds triplets."""

from collections.abc import Iterator, Sequence
from itertools import chain

import msgspec

from games.engine.contract import Game, Mix
from games.engine.language import noop
from games.engine.messages import Action, Event, Viewer, declared_in
from games.rules.animal_maniacs import actions, bot, choices, easy_bot, events, rules, telling
from games.rules.animal_maniacs.nouns import NOUNS
from games.rules.animal_maniacs.orders import Orders, follow
from games.rules.animal_maniacs.presets import PRESETS
from games.rules.animal_maniacs.refusals import tell_refusal
from games.rules.animal_maniacs.table import ANIMALS, Animal, Card, Options, Score, Table, Zoo
from games.rules.animal_maniacs.view import View, build_view


class AnimalManiacs(Game[Options, Table]):
    slug = "animal-maniacs"
    name = noop("ANiMaL MaNiacS!")
    provisional_matches = 20
    is_built_in = True
    min_seats = 2
    max_seats = 5

    options_type = Options
    orders_type = Orders
    table_type = Table
    view_type = View
    action_types = declared_in(actions, Action)
    same_question = ((actions.Capture, actions.Borrow),)
    event_types = declared_in(events, Event)
    first_deck = ANIMALS
    presets = PRESETS
    piece_names = {animal: noun.bare for animal, noun in NOUNS.items()}
    score_names = {"triplets": noop("Triplets"), "pairs": noop("Pairs"), "animals": noop("Animals")}

    deal = staticmethod(rules.deal)
    legal_actions = staticmethod(choices.list_choices)
    decide = staticmethod(rules.decide)
    time_out = staticmethod(rules.time_out)
    leave = staticmethod(rules.leave)
    view = staticmethod(build_view)
    plan_choices = staticmethod(choices.plan_choices)
    tell_refusal = staticmethod(tell_refusal)
    merit = staticmethod(bot.merit)
    easy_choices = staticmethod(easy_bot.choices)
    picture = staticmethod(telling.picture)
    picture_secrets = staticmethod(telling.picture_secrets)
    tell = staticmethod(telling.tell)
    tell_reader = staticmethod(telling.tell_reader)

    def settle(self, options: Options, seat_count: int) -> Options:
        # With four or five seats, one triplet can come before everyone has played.
        usual = 1 if seat_count <= 3 else 2
        return msgspec.structs.replace(options, triplets_to_win=options.triplets_to_win or usual)

    def empty_table(self, options: Options, seat_count: int) -> Table:
        return Table(options, [Zoo(options.turns_each) for _ in range(seat_count)])

    def seat_score(self, table: Table, seat: int) -> Score:
        return Score.of(table.zoos[seat].animals)

    def follow_orders(self, view: View, actions: Sequence[Action], orders: Orders) -> Action | None:
        return follow(view, orders)

    def dealt_order(self, event: Event[Table]) -> Sequence[str]:
        if isinstance(event, events.AnimalsDealt):
            return [*event.wild, *chain(*event.zoos), *event.bowl]
        return ()

    def pieces(self, table: Table) -> Iterator[Animal | Card]:
        yield from table.wild + table.bowl
        yield from table.deck + table.discard_pile
        for zoo in table.zoos:
            yield from zoo.animals
            yield from zoo.hand
        if table.borrow:
            yield table.borrow.card

    def redeal(self, table: Table, viewer: Viewer, mix: Mix) -> None:
        mix(table.bowl)
        others = [zoo for seat, zoo in enumerate(table.zoos) if seat != viewer]
        face_down = [table.borrow] if table.borrow and viewer != table.turn else []
        cards = table.deck + [card for zoo in others for card in zoo.hand]
        cards += [borrow.card for borrow in face_down]
        mix(cards)
        for borrow in face_down:
            borrow.card = cards.pop()
        for zoo in others:
            zoo.hand = [cards.pop() for _ in zoo.hand]
        table.deck = cards


game = AnimalManiacs()
