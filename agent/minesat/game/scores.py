"""The figures that players go by: time, 3BV, clicks and efficiency."""

from functools import lru_cache
from typing import NamedTuple

from minesat.board import DIGITS, MINE, Position, pack, unpack
from minesat.game.layout import Layout
from minesat.game.record import PLAYER, Record


class Scores(NamedTuple):
    time: float | None  # seconds
    bbbv: int  # 3BV: the fewest clicks that clear the board without chording
    solved: int  # the part of it that is done
    clicks: int | None
    helped: bool = False  # an agent made some of the moves, so no rate is the person's own
    skipped: bool = False  # nor is any if the game made the trivial ones

    @property
    def _has_rates(self) -> bool:
        return not (self.helped or self.skipped)

    @property
    def speed(self) -> float | None:
        return self.solved / self.time if self.time and self._has_rates else None

    @property
    def efficiency(self) -> float | None:
        return self.solved / self.clicks if self.clicks and self._has_rates else None


def scores_of(layout: Layout, record: Record, number: int) -> Scores:
    """Before move `number`."""
    actions, needed = record.actions[:number], _needed_clicks(layout)
    time = max((action.time for action in actions if action.time is not None), default=None)
    own = [action for action in actions if action.by == PLAYER]
    clicks = max(len(own), *(action.clicks or 0 for action in own)) if own else None
    solved = _opened(needed, record.position(number))
    if record.skips_trivial and not time:  # a win by the first click alone is no record
        time = None
    helped = any(map(record.is_agents, actions))
    return Scores(time, len(needed), solved, clicks, helped, record.skips_trivial)


def bbbv_of(layout: Layout) -> int:
    return len(_needed_clicks(layout))


def solved_by_move(layout: Layout, record: Record) -> list[int]:
    """How much of the 3BV each move did."""
    needed = set(_needed_clicks(layout))
    shown = (unpack(action.shown or b"") for action in record.actions)
    return [sum(clue >> 4 in needed for clue in clues) for clues in shown]


def _opened(cells: list[int], position: Position) -> int:
    return sum(position.cells[cell] in DIGITS for cell in cells)


@lru_cache(maxsize=4)
def _needed_clicks(layout: Layout) -> list[int]:
    """A zero of each opening, and each number that no opening shows."""
    field, numbers, needed = layout.field(), layout.numbers, []
    shown: set[int] = set()
    for index in sorted(range(layout.size), key=lambda index: numbers[index] != "0"):
        if numbers[index] != MINE and index not in shown:
            needed.append(index)
            shown.update(clue >> 4 for clue in unpack(field.reveal(pack([index]))))
    return needed
