"""Call the next roll of two dice. A wrong call costs a life, and the last player left wins."""

from collections.abc import Sequence

from games.engine.contract import Game, Mix
from games.engine.language import _, listed, noop
from games.engine.messages import Action, Event, Viewer
from games.engine.play import Play
from games.engine.telling import Clause
from higher_lower.types import Call, LifeLost, Options, Rolled, Table, TurnBegan, View


class HigherLower(Game[Options, Table]):
    slug = "higher-lower"
    name = noop("Higher or Lower")
    min_seats = 2
    max_seats = 6

    options_type = Options
    table_type = Table
    view_type = View
    action_types = (Call,)
    event_types = (Rolled, LifeLost, TurnBegan)
    score_names = {"lives": noop("Lives")}

    def empty_table(self, options: Options, seat_count: int) -> Table:
        return Table([options.lives] * seat_count, turn=options.first_seat)

    def deal(self, play: Play[Table]) -> None:
        play.emit(Rolled(play.roll(2)))
        play.ask(play.table.turn)

    def legal_actions(self, table: Table, seat: int) -> list[Action]:
        return [Call("higher"), Call("lower")]

    def decide(self, play: Play[Table], seat: int, action: Action) -> None:
        before = sum(play.table.dice)
        play.emit(Rolled(play.roll(2)))
        after = sum(play.table.dice)
        if after == before or action != Call("higher" if after > before else "lower"):
            play.emit(LifeLost(seat))
        if play.table.lives[seat] == 0:
            play.knock_out(seat)
        self.pass_turn(play)

    def time_out(self, play: Play[Table], seat: int) -> None:
        self.decide(play, seat, Call("higher"))

    def leave(self, play: Play[Table], seat: int) -> None:
        if seat == play.table.turn:
            self.pass_turn(play)

    def pass_turn(self, play: Play[Table]) -> None:
        play.emit(TurnBegan(play.seat_after(play.table.turn)))
        play.ask(play.table.turn)

    def view(self, table: Table, viewer: Viewer, *, finished: bool) -> View:
        return View(table.lives, table.dice)

    def redeal(self, table: Table, viewer: Viewer, mix: Mix) -> None:
        """Nothing is hidden."""

    def merit(self, view: View, action: Action) -> float:
        return action == Call("higher" if sum(view.dice) < 7 else "lower")

    def easy_choices(self, view: View, actions: Sequence[Action]) -> Sequence[Action]:
        is_plain = not 4 <= sum(view.dice) <= 10
        return [each for each in actions if self.merit(view, each)] if is_plain else actions

    def seat_score(self, table: Table, seat: int) -> list[int]:
        return [table.lives[seat]]

    def tell(self, event: Event[Table], names: Sequence[str]) -> Clause | None:
        match event:
            case Rolled(dice):
                return Clause(None, _("The dice showed {dice}", dice=listed(dice)))
            case LifeLost(seat):
                return Clause(seat, _("lost a life"))
        return None
