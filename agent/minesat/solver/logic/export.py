"""A position as DIMACS, and the refutation of a formula as DRUP."""

from collections.abc import Sequence

from minesat.board import DIGITS, MINE, SAFE, Position, cell_name
from minesat.errors import BadInput
from minesat.limits import LARGEST_SUM, SAT_CONFLICTS, TOTAL_CELLS
from minesat.solver.logic.cnf import Cnf
from minesat.solver.logic.encodings import encode
from minesat.solver.logic.solvers import Assumption, PySatSolver


def formula_of(
    position: Position, encoding: str, assumptions: Sequence[Assumption] = ()
) -> tuple[Cnf, list[str]]:
    """The clauses, and comments that say what they mean. Cells come first, in reading order."""
    if encoding == "native":
        raise BadInput("DIMACS has no cardinality constraints, so it cannot use --encoding native")
    cnf, symbols = Cnf(), position.cells
    hidden = [index for index, symbol in enumerate(symbols) if symbol not in DIGITS]
    comments = [f"Minesweeper, {position.width}x{position.height}; true means a mine"]
    comments += [f"variable {cnf.literal(i)} is cell {cell_name(position.cell(i))}" for i in hidden]

    def say(what: str, cells: Sequence[int], mines: int, how: str = encoding) -> None:
        start = len(cnf.clauses)
        encode(cnf, how, cells, mines, mines)
        if len(cnf.clauses) > start:
            comments.append(f"clauses {start + 1} to {len(cnf.clauses)}: {what}")

    by_clue = []
    for index, symbol in enumerate(symbols):
        name = cell_name(position.cell(index))
        if symbol in DIGITS:
            near = [other for other in position.around(index) if symbols[other] not in DIGITS]
            say(f"the {symbol} at {name}", near, int(symbol))
            by_clue += near
        elif symbol in MINE + SAFE:
            say(f"{name} is known", [index], int(symbol == MINE))
    if position.mines is not None:
        if len(hidden) > LARGEST_SUM:
            raise BadInput(
                f"the total over {len(hidden):,} hidden cells is too large to write out "
                f"(the limit is {LARGEST_SUM:,}): use --no-total"
            )
        how = "sorting-network" if len(hidden) > TOTAL_CELLS else encoding
        cells = list(dict.fromkeys(by_clue + hidden))
        say(f"{position.mines} mines in all", cells, position.mines, how)
    for index, mined in assumptions:
        name = cell_name(position.cell(index))
        if symbols[index] in DIGITS:
            raise BadInput(f"{name} is already open, so there is nothing to assume of it")
        say(f"assume {name} is {'a mine' if mined else 'safe'}", [index], int(mined))
    return cnf, comments


def refute(cnf: Cnf) -> str | None:
    """A DRUP proof that the formula has no model; None if it has one."""
    solver = PySatSolver(with_proof=True)
    solver.cnf.clauses = list(cnf.clauses)
    if solver.is_satisfiable([], 100 * SAT_CONFLICTS):
        return None
    lines = [line for line in solver.backend.get_proof() or [] if not line.startswith("d")]
    if "0" not in lines:  # PySAT often leaves out the closing empty clause
        lines.append("0")
    return "\n".join(lines) + "\n"
