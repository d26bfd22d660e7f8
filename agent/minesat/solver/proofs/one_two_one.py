"""The 1-2-1 and the 1-2-2-1, which players take in at once, although two clues would do."""

from collections.abc import Iterable, Iterator

from minesat.board import Position
from minesat.solver.components import Constraint
from minesat.solver.step import Proof, Sum


def runs_among(board: Position, constraints: Iterable[Constraint]) -> Iterator[Sum]:
    """The 2s are added, and the 1s at either end taken away."""
    at = {clue.clue: clue for clue in constraints}
    for first in at.values():
        if not (along := _stride_of_wall(board, first)):
            continue
        twos = [first]
        second = at.get(first.clue + along)
        shifted = tuple(cell + along for cell in first.cells)
        if second and second.cells == shifted and _stride_of_wall(board, second):
            twos.append(second)
        before, after = at.get(first.clue - along), at.get(twos[-1].clue + along)
        if before and after and before.need == after.need == 1:
            yield Sum(tuple(twos), (before, after))


def whole_run(run: Sum) -> Sum:
    """Counting the clues more than once settles the cells that counting them once leaves even."""
    twos, ones = (3, 2) if len(run.added) == 1 else (2, 3)
    return Sum(run.added * twos, run.subtracted * ones)


def is_run(proof: Proof) -> bool:
    return proof.balance in list(runs_among(proof.position, proof.constraints))


def _stride_of_wall(board: Position, clue: Constraint) -> int | None:
    """For a clue that needs two of three cells in a line, the step from one of them to the next."""
    if (clue.need, len(clue.cells)) != (2, 3):
        return None
    rows, columns = (set(part) for part in zip(*map(board.cell, clue.cells), strict=True))
    return 1 if len(rows) == 1 else board.width if len(columns) == 1 else None
