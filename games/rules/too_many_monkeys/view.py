"""The table as everybody sees it: no seat knows more than a spectator."""

from typing import Literal

from msgspec import Struct

from games.engine import contract
from games.rules.too_many_monkeys.table import Card, Phase, Table


class SlotView(Struct, frozen=True):
    """`card` is null until somebody has seen it."""

    face_up: bool
    card: Card | None

    def draw(self) -> str:
        face = self.card or "?"
        return f"[{face}]" if self.face_up else f"({face})"


class RowView(Struct, frozen=True):
    seat: int
    skip: bool
    slots: list[SlotView]


class View(contract.View, frozen=True, tag="too-many-monkeys"):
    round: int
    phase: Phase | Literal["over"]
    turn: int | None
    held: Card | None
    draw_pile: int
    discard_pile: list[Card]
    rows: list[RowView]

    def draw(self) -> str:
        top = self.discard_pile[-1] if self.discard_pile else "nothing"
        lines = [f"Round {self.round}: {self.draw_pile} to draw, {top} on the discard pile"]
        for row in self.rows:
            cards = " ".join(slot.draw() for slot in row.slots) or "left"
            playing = row.seat == self.turn
            held = f"  holding {self.held}" if playing and self.held else ""
            skip = "  misses a turn" if row.skip else ""
            lines.append(f"{'>' if playing else ' '} seat {row.seat}  {cards}{held}{skip}")
        return "\n".join(lines)


def build_view(table: Table, *, finished: bool) -> View:
    return View(
        round=table.round,
        phase="over" if finished else table.phase,
        turn=None if finished else table.turn,
        held=table.held,
        draw_pile=len(table.draw_pile),
        discard_pile=list(table.discard_pile),
        rows=[
            RowView(
                seat=seat,
                skip=row.skip,
                slots=[SlotView(s.face_up, s.card if s.seen else None) for s in row.slots],
            )
            for seat, row in enumerate(table.rows)
        ],
    )
