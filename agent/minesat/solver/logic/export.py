"""A position as DIMACS, OPB or SMT-LIB, and the refutation of a formula as DRUP."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from minesat.board import COVERED, DIGITS, MINE, SAFE, Cell, Position, cell_name, surroundings_of
from minesat.checks import require_type
from minesat.errors import BadInput, WrongType
from minesat.limits import LARGEST_SUM, SAT_CONFLICTS, TOTAL_CELLS
from minesat.messages import Setting
from minesat.solver.logic.backends import solver_factory
from minesat.solver.logic.cnf import Cnf
from minesat.solver.logic.dimacs import dimacs
from minesat.solver.logic.encodings import Encoding, check_afresh, encode, own
from minesat.solver.logic.solvers import Assumption, PySatSolver


@dataclass(frozen=True, repr=False)
class Formula:
    """A position in conjunctive normal form. str() gives DIMACS."""

    clauses: list[list[int]]
    variables: dict[Cell, int]  # true means a mine; an encoding's own variables come after these
    variable_count: int
    comments: list[str]  # what the variables and the clauses stand for
    # It raises if a user's encoding, and not the position, is why there is no model.
    _confirm: Callable[[], None] | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return dimacs(self.variable_count, self.clauses, self.comments, self.variables.values())

    def __repr__(self) -> str:
        return f"<Formula: {self.variable_count} variables, {len(self.clauses)} clauses>"

    def refutation(self) -> str | None:
        """A DRUP proof that the formula has no model; None if it has one."""
        solver = PySatSolver(with_proof=True)
        solver.cnf.clauses = list(self.clauses)
        if solver.is_satisfiable([], 100 * SAT_CONFLICTS):
            return None
        if self._confirm:
            self._confirm()
        lines = [line for line in solver.backend.get_proof() or [] if not line.startswith("d")]
        if "0" not in lines:  # PySAT often leaves out the closing empty clause
            lines.append("0")
        return "\n".join(lines) + "\n"


class Equation(NamedTuple):
    what: str
    cells: list[int]
    mines: int


class Equations:
    """A position as sums of its hidden cells, whose variables are in reading order."""

    def __init__(self, position: Position, assumptions: Sequence[Assumption] = ()) -> None:
        self.position, symbols = position, position.cells
        self.hidden = hidden = [index for index, symbol in enumerate(symbols) if symbol in COVERED]
        self.variable_of = {index: variable for variable, index in enumerate(hidden, 1)}
        self.comments = [f"Minesweeper, {position.width}x{position.height}; true means a mine"]
        self.comments += [
            f"variable {v} is cell {self._name(i)}" for i, v in self.variable_of.items()
        ]
        self.all, by_clue = list[Equation](), list[int]()
        for index, symbol in enumerate(symbols):
            if symbol in DIGITS:
                near = [other for other in position.around(index) if symbols[other] in COVERED]
                self.all.append(Equation(f"the {symbol} at {self._name(index)}", near, int(symbol)))
                by_clue += near
            elif symbol in MINE + SAFE:
                self.all.append(
                    Equation(f"{self._name(index)} is known", [index], int(symbol == MINE))
                )
        if position.mines is not None:
            cells = list(dict.fromkeys(by_clue + hidden))
            self.all.append(Equation(f"{position.mines} mines in all", cells, position.mines))
        for index, mined in assumptions:
            position.require_covered(index)
            what = f"assume {self._name(index)} is {'a mine' if mined else 'safe'}"
            self.all.append(Equation(what, [index], int(mined)))

    def _name(self, index: int) -> str:
        return cell_name(self.position.cell(index))

    def as_opb(self, short_header: bool = False) -> str:
        """A constraint needs a term, so one with no cells is left out if it holds."""
        lines = []
        for what, cells, mines in self.all:
            terms = " ".join(f"+1 x{self.variable_of[cell]}" for cell in cells)
            if cells or mines:
                lines += [f"* {what}", f"{terms} = {mines} ;" if cells else "+1 x1 = 2 ;"]
        variables = max(len(self.hidden), min(len(lines), 1))
        # intsize is the bits in the largest sum of one constraint's coefficients and bound.
        largest = max((len(cells) + mines for _, cells, mines in self.all), default=0)
        count, bits = len(lines) // 2, max(largest, 3).bit_length()
        header = f"* #variable= {variables} #constraint= {count}"
        header += "" if short_header else f" #equal= {count} intsize= {bits}"
        return "\n".join([header, *(f"* {comment}" for comment in self.comments), *lines]) + "\n"

    def as_smtlib(self) -> str:
        lines = [*(f"; {comment}" for comment in self.comments), "(set-logic QF_LIA)"]
        lines += [f"(declare-const x{variable} Bool)" for variable in self.variable_of.values()]
        for what, cells, mines in self.all:
            terms = [f"(ite x{self.variable_of[cell]} 1 0)" for cell in cells]
            total = f"(+ {' '.join(terms)})" if len(terms) > 1 else (terms or ["0"])[0]
            lines += [f"(assert (= {total} {mines})) ; {what}"] if cells or mines else []
        return "\n".join([*lines, "(check-sat)"]) + "\n"

    def as_formula(self, encoding: Encoding) -> Formula:
        check_afresh(encoding)
        if encoding == "native":
            raise BadInput(
                "DIMACS has no cardinality constraints, so it cannot use ",
                Setting("encoding", "native"),
            )
        if self.position.mines is not None and len(self.hidden) > LARGEST_SUM:
            raise BadInput(
                f"the total over {len(self.hidden):,} hidden cells is too large to write out "
                f"(the limit is {LARGEST_SUM:,}): use ",
                Setting("total", False),
            )
        cnf, comments = Cnf(), list(self.comments)
        variables = {self.position.cell(index): cnf.literal(index) for index in self.hidden}
        for what, cells, mines in self.all:
            start = len(cnf.clauses)
            encode(
                cnf,
                "sorting-network" if len(cells) > TOTAL_CELLS else encoding,
                cells,
                mines,
                mines,
            )
            if len(cnf.clauses) > start:
                comments.append(f"clauses {start + 1} to {len(cnf.clauses)}: {what}")
        confirm = partial(self._solve_with_checks, encoding) if own(encoding) else None
        return Formula([*map(list, cnf.clauses)], variables, cnf.variables, comments, confirm)

    def _solve_with_checks(self, encoding: Encoding) -> None:
        solver = solver_factory("sat", encoding, None)()
        for _, cells, mines in self.all:
            solver.require(cells, mines, mines)
        solver.solve([], 100 * SAT_CONFLICTS)


def equations_of(
    position: Position, total: bool, assume_mine: Iterable[Cell], assume_safe: Iterable[Cell]
) -> Equations:
    """From what a user gives, for a board or a fragment."""
    require_type("total", total, bool, "True or False")
    whole, assumptions = surroundings_of(position), []
    for name, cells, mined in (
        ("assume_mine", assume_mine, True),
        ("assume_safe", assume_safe, False),
    ):
        require_type(name, cells, Iterable, "a list of cells")
        for cell in cells:
            if isinstance(cell, int):
                raise WrongType(f"{name} must be a list of cells, as in {name}=[(0, 1)]")
            assumptions.append((whole.index(position.cell(position.index(cell))), mined))
    return Equations(whole if total else replace(whole, mines=None), assumptions)
