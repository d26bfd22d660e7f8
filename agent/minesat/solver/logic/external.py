"""Any DIMACS solver that exits 10 for satisfiable and 20 for unsatisfiable."""

import shutil
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from minesat.errors import BadInput
from minesat.processes.children import run_child
from minesat.solver.logic.cnf import Assignment
from minesat.solver.logic.dimacs import dimacs
from minesat.solver.logic.encodings import Encoding
from minesat.solver.logic.solvers import PYSAT_SOLVERS, Assumption, ClauseSolver, Model
from minesat.temp_files import clear_stale

SATISFIABLE, UNSATISFIABLE = (10, 30), 20  # clasp gives 30 for a model that was the only one


class Program(NamedTuple):
    path: str
    writes_file: bool  # as MiniSat does, rather than printing its model on `v` lines


class ExternalSolver(ClauseSolver):
    """Starts the program afresh for each query. It has no budget, but Ctrl-C stops it."""

    def __init__(self, encoding: Encoding, program: Program) -> None:
        super().__init__(encoding)
        self.program = program

    def solve(self, assumptions: Iterable[Assumption], conflicts: int) -> Model | None:
        literals = self.cnf.literals(assumptions)
        clauses = [*self.cnf.clauses, *([literal] for literal in literals)]
        true = _ask(self.program, dimacs(self.cnf.variables, clauses))
        if true is None:
            return None
        values = [v if v in true else -v for v in range(1, self.cnf.variables + 1)]
        model = set(values)
        if not model.issuperset(literals) or any(map(model.isdisjoint, self.cnf.clauses)):
            raise BadInput(f"the solver {self.program.path} gave a model that does not fit")
        return Assignment(self.cnf, values)


def _ask(program: Program, text: str) -> set[int] | None:
    clear_stale(Path(tempfile.gettempdir()), "minesat-query-*")
    with tempfile.TemporaryDirectory(prefix="minesat-query-") as folder:
        formula, answer = Path(folder, "formula.cnf"), Path(folder, "answer")
        formula.write_text(text)
        files = [formula, answer] if program.writes_file else [formula]
        try:
            done = run_child([program.path, *map(str, files)])
        except OSError as error:
            raise BadInput(f"the solver {program.path} cannot run: {error.strerror}") from None
        if done.returncode == UNSATISFIABLE:
            return None
        if done.returncode not in SATISFIABLE:
            ending = "was killed by signal" if done.returncode < 0 else "exited with status"
            raise BadInput(
                f"the solver {program.path} {ending} {abs(done.returncode)}; "
                "a DIMACS solver exits with 10 or 20"
            )
        if answer.exists():
            words = answer.read_text(errors="replace").split()
        else:
            lines = [line for line in done.stdout.splitlines() if line.startswith("v")]
            words = " ".join(lines).split()
    return {int(word) for word in words if word.isdecimal() and len(word) < 12}


@cache
def find_program(name: str) -> Program:
    """Find the program, and try it on two formulas whose answers are known."""
    path = shutil.which(name)
    if path is None:
        raise BadInput(
            f"the solver {name!r} is not a program that can be run, "
            f"nor one of {', '.join(PYSAT_SOLVERS)}"
        )
    for program in (Program(path, False), Program(path, True)):
        model = _ask(program, "p cnf 3 3\n-1 0\n1 2 0\n-2 -3 0\n")
        if model and model - {0} == {2}:
            if _ask(program, "p cnf 2 3\n-1 0\n1 2 0\n-2 0\n") is None:
                return program
            break
    raise BadInput(f"the solver {path} gave a wrong or unreadable answer to a trial formula")
