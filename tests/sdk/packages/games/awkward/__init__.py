"""Two games with the same types. The first seat makes every move, and the view shows its last."""

from awkward import types
from awkward.types import BOARD, Add, Options, Pass, Result, Spot, Table
from games.engine.contract import Game


class String(Game[Options, Table]):
    slug = name = "string"
    min_seats = max_seats = 2
    options_type = Options
    table_type = Table
    view_type = types.View
    action_types = (Add, Pass)
    event_types = (Result, types.Zählung)

    def empty_table(self, options, seat_count):
        return Table(options)

    def deal(self, play):
        play.ask(0)

    def legal_actions(self, table, seat):
        return [Pass(), *(Add(sign, Spot(1), None) for sign in "+-")]

    def decide(self, play, seat, action):
        play.emit(Result(action))
        play.ask(0)

    def time_out(self, play, seat):
        self.decide(play, seat, Pass())

    def leave(self, play, seat):
        pass

    def view(self, table, viewer, *, finished):
        return self.view_type(table.options, BOARD, table.last)

    def redeal(self, table, viewer, mix):
        pass


class View(types.View, frozen=True, tag="2048"):
    pass


class Twin(String):
    slug = name = "2048"
    view_type = View


string, twin = String(), Twin()
