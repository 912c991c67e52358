import random
from argparse import ArgumentParser
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandError

from games.engine import automation, runner
from games.engine.chance import SEED_BYTES, Chance
from games.engine.contract import Game
from games.engine.messages import Action, show_action
from games.engine.narration import narrate, narrate_to
from games.engine.server_actions import Resign, Timeout
from games.engine.snapshot import Snapshot
from games.rules import all_games

MOST_MOVES = 5000


class Command(BaseCommand):
    help = "Play a game in the terminal, with no server or database. An error shows in full."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", type=lambda text: text.strip().lower(), choices=all_games())
        parser.add_argument("--seats", type=int, help="default: the fewest that the game takes")
        parser.add_argument("--people", type=int, default=0, help="how many seats you play by hand")
        parser.add_argument("--options", default="{}", help="as JSON")
        parser.add_argument("--seed", type=int, help="the same one plays the same match")

    def handle(self, *, slug: str, seats: int | None, people: int, **given: Any) -> None:
        game = all_games()[slug]
        seats = game.min_seats if seats is None else seats
        if not game.min_seats <= seats <= game.max_seats:
            raise CommandError(f"{game.name} is for {game.min_seats} to {game.max_seats} seats.")
        try:
            options = msgspec.json.decode(given["options"], type=game.options_type)
        except msgspec.DecodeError as error:
            raise CommandError(f"Bad --options: {error}") from None
        if options.first_seat >= seats:
            raise CommandError(f"Bad --options: first_seat must be below {seats}.")
        seed = random.randrange(10**6) if given["seed"] is None else given["seed"]
        self.stdout.write(f"{game.name}, with --seed {seed}")

        luck, names = random.Random(seed), [f"Seat {seat}" for seat in range(seats)]
        chance = Chance(luck.randbytes(SEED_BYTES))
        outcome = runner.start(game, seat_count=seats, options=options, chance=chance)
        you = 0 if people == 1 else None  # Several people share the screen, as spectators.
        while True:
            if you is None:
                told = narrate(game, outcome.events, names, secrets=not people)
            else:
                told = [narrate_to(game, event, names, you=you) for event in outcome.events]
            self.stdout.write(" ".join(filter(None, told)))
            if (state := outcome.snapshot).over:
                break
            if state.version == MOST_MOVES:
                raise CommandError(f"The match has not ended after {MOST_MOVES} moves.")
            if (seat := min(state.waiting)) < people:
                action = self._ask(game, state, seat)
            else:
                action = automation.by_bot(game, state, seat, luck.choice)
            shown = show_action(action, actor=seat, viewer=you) if people else action
            self.stdout.write(f"Move {state.version + 1}, seat {seat}: {_as_text(shown)}")
            outcome = runner.apply(game, state, seat=seat, action=action, chance=chance)
        self.stdout.write(f"Ranks: {state.ranks}")

    def _ask(self, game: Game[Any, Any], state: Snapshot[Any], seat: int) -> Action:
        actions = [*runner.legal_actions(game, state, seat), Timeout(), Resign()]
        choices = {str(number): action for number, action in enumerate(actions, start=1)}
        self.stdout.write(runner.view(game, state, seat).draw())
        for number, action in choices.items():
            self.stdout.write(f"{number:>4}  {_as_text(action)}")
        try:
            while (typed := input(f"Seat {seat}, 1 to {len(choices)}: ").strip()) not in choices:
                pass
        except (EOFError, KeyboardInterrupt):
            raise CommandError("Stopped before the end.") from None
        return choices[typed]


def _as_text(action: Action | dict[str, Any]) -> str:
    return msgspec.json.encode(action).decode()
