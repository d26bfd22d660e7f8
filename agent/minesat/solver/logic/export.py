"""A position as DIMACS, and the refutation of a formula as DRUP."""

from collections.abc import Sequence
from dataclasses import dataclass

from minesat.board import COVERED, DIGITS, MINE, SAFE, Cell, Position, cell_name
from minesat.checks import require_choice
from minesat.errors import BadInput
from minesat.limits import LARGEST_SUM, SAT_CONFLICTS, TOTAL_CELLS
from minesat.solver.logic.cnf import Cnf, dimacs
from minesat.solver.logic.encodings import ENCODINGS, encode
from minesat.solver.logic.solvers import Assumption, PySatSolver
from minesat.terms import Setting


@dataclass(frozen=True, repr=False)
class Formula:
    """A position in conjunctive normal form. str() gives DIMACS."""

    clauses: list[list[int]]
    variables: dict[Cell, int]  # true means a mine; an encoding's own variables come after these
    variable_count: int
    comments: list[str]  # what the variables and the clauses stand for

    def __str__(self) -> str:
        return dimacs(self.variable_count, self.clauses, self.comments)

    def __repr__(self) -> str:
        return f"<Formula: {self.variable_count} variables, {len(self.clauses)} clauses>"

    def refutation(self) -> str | None:
        """A DRUP proof that the formula has no model; None if it has one."""
        solver = PySatSolver(with_proof=True)
        solver.cnf.clauses = list(self.clauses)
        if solver.is_satisfiable([], 100 * SAT_CONFLICTS):
            return None
        lines = [line for line in solver.backend.get_proof() or [] if not line.startswith("d")]
        if "0" not in lines:  # PySAT often leaves out the closing empty clause
            lines.append("0")
        return "\n".join(lines) + "\n"


def formula_of(
    position: Position, encoding: str, assumptions: Sequence[Assumption] = ()
) -> Formula:
    """The cells' variables come first, in reading order."""
    require_choice("encoding", encoding, ENCODINGS)
    if encoding == "native":
        raise BadInput(
            "DIMACS has no cardinality constraints, so it cannot use ",
            Setting("encoding", "native"),
        )
    cnf, symbols = Cnf(), position.cells
    hidden = [index for index, symbol in enumerate(symbols) if symbol in COVERED]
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
            near = [other for other in position.around(index) if symbols[other] in COVERED]
            say(f"the {symbol} at {name}", near, int(symbol))
            by_clue += near
        elif symbol in MINE + SAFE:
            say(f"{name} is known", [index], int(symbol == MINE))
    if position.mines is not None:
        if len(hidden) > LARGEST_SUM:
            raise BadInput(
                f"the total over {len(hidden):,} hidden cells is too large to write out "
                f"(the limit is {LARGEST_SUM:,}): use ",
                Setting("total", False),
            )
        how = "sorting-network" if len(hidden) > TOTAL_CELLS else encoding
        cells = list(dict.fromkeys(by_clue + hidden))
        say(f"{position.mines} mines in all", cells, position.mines, how)
    for index, mined in assumptions:
        name = cell_name(position.cell(index))
        position.require_covered(index)
        say(f"assume {name} is {'a mine' if mined else 'safe'}", [index], int(mined))
    variables = {position.cell(index): variable for index, variable in cnf.variable_of.items()}
    return Formula(cnf.clauses, variables, cnf.variables, comments)
