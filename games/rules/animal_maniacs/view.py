"""The table as one viewer sees it: all that is face up, and their own cards."""

from typing import Literal

from msgspec import Struct

from games.engine import contract
from games.engine.messages import Viewer
from games.rules.animal_maniacs.table import Animal, Card, Table


class BorrowView(Struct, frozen=True):
    """`card` is null for all but the borrower."""

    borrower: int
    defender: int
    animal: Animal
    card: Card | None


class ZooView(Struct, frozen=True):
    seat: int
    animals: list[Animal]
    cards: int
    turns_left: int


class View(contract.View, frozen=True, tag="animal-maniacs"):
    phase: Literal["act", "defend", "over"]
    turn: int | None
    borrow: BorrowView | None
    wild: list[Animal]
    bowl: int
    deck: int
    discard_pile: list[Card]
    hand: list[Card] | None
    zoos: list[ZooView]

    def draw(self) -> str:
        lines = [f"Wild: {', '.join(self.wild) or 'empty'} ({self.bowl} in the bowl)"]
        for zoo in self.zoos:
            mark = ">" if zoo.seat == self.turn else " "
            animals = ", ".join(zoo.animals) or "no animals"
            lines.append(f"{mark} seat {zoo.seat}  {animals} (turns left: {zoo.turns_left})")
        if self.borrow:
            lines.append(f"Seat {self.borrow.defender} must defend its {self.borrow.animal}")
        if self.hand:
            lines.append(f"Hand: {' '.join(map(str, self.hand))}")
        return "\n".join(lines)


def build_view(table: Table, viewer: Viewer, *, finished: bool) -> View:
    return View(
        phase="over" if finished else "defend" if table.borrow else "act",
        turn=None if finished else table.turn,
        borrow=_borrow(table, viewer),
        wild=sorted(table.wild),
        bowl=len(table.bowl),
        deck=len(table.deck),
        discard_pile=list(table.discard_pile),
        hand=None if viewer is None else sorted(table.zoos[viewer].hand),
        zoos=[
            ZooView(seat, sorted(zoo.animals), len(zoo.hand), zoo.turns_left)
            for seat, zoo in enumerate(table.zoos)
        ],
    )


def _borrow(table: Table, viewer: Viewer) -> BorrowView | None:
    if table.borrow is None:
        return None
    card = table.borrow.card if viewer == table.turn else None
    return BorrowView(table.turn, table.borrow.defender, table.borrow.animal, card)
