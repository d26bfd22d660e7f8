"""The exported functions for those who train or question an agent of their own."""

from itertools import islice
from typing import TYPE_CHECKING, Any, cast

from minesat.agent import Agent
from minesat.board import COVERED, DIGITS, Cell, Position, cell_name
from minesat.board.position import require_position
from minesat.checks import positive_integer, require_choice, require_type
from minesat.errors import BadInput
from minesat.game import Game
from minesat.players import Move

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from minesat.coach.grading import Grade

_AS_OBSERVED = bytes.maketrans(
    (DIGITS + COVERED).encode(), bytes(range(9)) + b"\xff" * len(COVERED)
)


def prompt(position: Position) -> str:
    """The position as a question in words. It counts from 1, as `parse_move` expects."""
    from minesat.explanations.words.prompts import prompt_for

    require_position(position)
    return prompt_for(position)


def parse_move(text: str, position: Position) -> Move:
    """The final choice in a free-text answer, with the text as its note.

    It raises BadInput, which says why, if it cannot tell, or if the cell cannot be opened.
    """
    from minesat.formats.answers import cells_chosen_in

    require_type("text", text, str, "a string")
    require_position(position)
    for cell in (cells := cells_chosen_in(text)):
        if not (position.contains(cell) and position[cell] in COVERED):
            problem = "not hidden" if position.contains(cell) else "off the board"
            raise BadInput(f"the answer opens {cell_name(cell)}, which is {problem}")
    return Move(cells, note=text)


def grade(position: Position, cell: Cell | Move) -> "Grade":
    """What a review would say of opening that cell, or a move's first."""
    from minesat.coach.grading import grade_of

    require_position(position)
    cell = cell.open[0] if isinstance(cell, Move) and cell.open else cast(Cell, cell)
    position.require_covered(index := position.index(cell))
    return grade_of(position, position.cell(index))


def observation(position: Position) -> "NDArray[np.int8]":
    """As the Gymnasium environment shows it: a number for each open cell, and -1 for the others."""
    import numpy as np

    require_position(position)
    if position.cut or not set(position.cells) <= set(DIGITS + COVERED):
        raise BadInput("the environment has no walls and no cut edges, and this position has")
    cells = bytearray(position.cells.encode().translate(_AS_OBSERVED))
    return np.frombuffer(cells, np.int8).reshape(position.height, position.width)


class PositionRecord(dict[str, Any]):
    """A line of `positions`. Its keys are attributes too, and their cells count from 1."""

    position: Position

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"a line of positions has no {name!r}")
        return self[name]


def positions(
    level: str | None = None,
    *,
    count: int = 1,
    needs: str | None = None,
    seed: int | None = None,
    width: int | None = None,
    height: int | None = None,
    mines: int | None = None,
    rule: str = "modern",
    first: Cell | None = None,
) -> list[PositionRecord]:
    """Those that the command would write, each with its `position`."""
    from minesat.puzzles import samples_of
    from minesat.schemas import sample_json
    from minesat.solver import NEEDS, advise

    board = Game(level, width=width, height=height, mines=mines, rule=rule, seed=seed, first=first)
    if needs is not None:
        require_choice("needs", needs, NEEDS)
    count = positive_integer("count", count)
    lines = []
    for sample in islice(samples_of(board.setup, lambda _, need: needs in (None, need)), count):
        advice = advise(sample.position, Agent(), counted=True, proved=True)
        lines.append(line := PositionRecord(sample_json(sample, advice)))
        line.position = sample.position
    return lines
