"""The names that players have for some arguments."""

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, Cell, Position
from minesat.solver.step import Proof


def _need_and_cells(position: Position, cell: Cell) -> tuple[int, set[Cell]] | None:
    if not position.contains(cell) or position[cell] not in DIGITS:
        return None
    near = position.around(position.index(cell))
    need = int(position[cell]) - sum(position.cells[index] == MINE for index in near)
    return need, {position.cell(i) for i in near if position.cells[i] in HIDDEN + FLAG}


def _runs_along_a_wall(position: Position, run: list[Cell], needs: tuple[int, ...]) -> bool:
    """Whether the clues need these numbers, with all their hidden cells in one line beside them."""
    clues = [_need_and_cells(position, cell) for cell in run]
    if tuple(clue and clue[0] for clue in clues) != needs:
        return False
    across = 0 if run[0][0] == run[1][0] else 1
    return len({cell[across] for clue in clues if clue for cell in clue[1]}) == 1


def pattern_name(proof: Proof) -> str | None:
    position, clues = proof.position, sorted(proof.clues)
    if proof.uses_total or len(clues) < 2:
        return None
    row, column = clues[0]
    for needs in ((1, 2, 2, 1), (1, 2, 1)):
        for down, along in ((0, 1), (1, 0)):
            for start in range(1 - len(needs), 1):
                steps = range(start, start + len(needs))
                run = [(row + down * step, column + along * step) for step in steps]
                if set(clues) <= set(run) and _runs_along_a_wall(position, run, needs):
                    return _named(needs, [position[cell] for cell in run])
    pair = tuple(sorted(constraint.need for constraint in proof.constraints))
    side_by_side = clues[1] in ((row, column + 1), (row + 1, column))
    if pair in ((1, 1), (1, 2)) and side_by_side and all(c.cells[1:] for c in proof.constraints):
        return _named(pair, sorted(position[cell] for cell in clues))
    return None


def _named(needs: tuple[int, ...], shown: list[str]) -> str:
    name = "-".join(map(str, needs))
    return f"{name} pattern" + ("" if name == "-".join(shown) else ", less the known mines")
