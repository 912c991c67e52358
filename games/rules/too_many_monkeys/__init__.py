"""Too Many Monkeys: be the first to turn a shrinking row of cards face up, in order."""

from collections.abc import Iterator, Sequence
from itertools import chain

from games.engine.contract import Game, Mix
from games.engine.language import noop
from games.engine.messages import Action, Event, Viewer, declared_in
from games.engine.play import Play
from games.rules.too_many_monkeys import actions, bot, easy_bot, events, rules, telling
from games.rules.too_many_monkeys.choices import list_choices, plan_choices
from games.rules.too_many_monkeys.orders import Orders, follow
from games.rules.too_many_monkeys.presets import PRESETS
from games.rules.too_many_monkeys.refusals import tell_refusal
from games.rules.too_many_monkeys.table import DECK, Card, Options, Row, Table
from games.rules.too_many_monkeys.view import View, build_view


class TooManyMonkeys(Game[Options, Table]):
    slug = "too-many-monkeys"
    name = noop("Too Many Monkeys")
    provisional_matches = 60
    is_built_in = True
    min_seats = 2
    max_seats = 6

    options_type = Options
    orders_type = Orders
    table_type = Table
    view_type = View
    action_types = declared_in(actions, Action)
    same_question = ((actions.SwapWild, actions.KeepWild),)
    event_types = declared_in(events, Event)
    first_deck = DECK
    presets = PRESETS
    piece_names = {card: noun.bare for card, noun in telling.NOUNS.items()}
    score_names = {"rounds_won": noop("Rounds won"), "face_up": noop("Cards face up")}

    leave = staticmethod(rules.leave)
    follow_orders = staticmethod(follow)
    plan_choices = staticmethod(plan_choices)
    tell_refusal = staticmethod(tell_refusal)
    merit = staticmethod(bot.merit)
    easy_choices = staticmethod(easy_bot.choices)
    picture = staticmethod(telling.picture)
    picture_secrets = staticmethod(telling.picture_secrets)
    tell = staticmethod(telling.tell)

    def empty_table(self, options: Options, seat_count: int) -> Table:
        return Table(options, [Row(options.row_size) for _ in range(seat_count)])

    def deal(self, play: Play[Table]) -> None:
        rules.deal_round(play, starter=play.table.options.first_seat)

    def legal_actions(self, table: Table, seat: int) -> list[Action]:
        return list_choices(table, table.phase)

    def decide(self, play: Play[Table], seat: int, action: Action) -> None:
        rules.decide(play, action)

    def time_out(self, play: Play[Table], seat: int) -> None:
        rules.end_turn(play)

    def view(self, table: Table, viewer: Viewer, *, finished: bool) -> View:
        return build_view(table, finished=finished)

    def seat_score(self, table: Table, seat: int) -> tuple[int, ...]:
        row = table.rows[seat]
        rounds_won = table.options.row_size - row.size
        if table.row.size == 0 and table.row.slots:
            return (rounds_won,)  # The last round is won, and face-up cards break no tie.
        return rounds_won, sum([slot.face_up for slot in row.slots])

    def is_mid_turn(self, view: View) -> bool:
        return view.phase != "draw"

    def dealt_order(self, event: Event[Table]) -> Sequence[str]:
        if isinstance(event, events.RoundDealt):
            return [*chain(*event.rows), *event.draw_pile]
        return ()

    def tell_reader(self, event: Event[Table], names: Sequence[str], you: int) -> str | None:
        return telling.tell_reader(event, you)

    def pieces(self, table: Table) -> Iterator[Card]:
        yield from table.draw_pile + table.discard_pile
        if table.held:
            yield table.held
        for row in table.rows:
            yield from (slot.card for slot in row.slots)
            if row.skip:
                yield "skip"

    def redeal(self, table: Table, viewer: Viewer, mix: Mix) -> None:
        unseen = [slot for row in table.rows for slot in row.slots if not slot.seen]
        cards = table.draw_pile + [slot.card for slot in unseen]
        mix(cards)
        for slot in unseen:
            slot.card = cards.pop()
        table.draw_pile = cards


game = TooManyMonkeys()
