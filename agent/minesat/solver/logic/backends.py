"""Choosing a back end."""

from collections.abc import Callable

from minesat.errors import BadInput
from minesat.messages import Setting
from minesat.solver.logic.encodings import Encoding, own
from minesat.solver.logic.solvers import NATIVE_SOLVERS, PYSAT_SOLVERS, PySatSolver, Solver
from minesat.solver.logic.work import Question, counting_in


def solver_factory(
    prover: str, encoding: Encoding, solver: str | None, refuted: dict[int, Question] | None = None
) -> Callable[[], Solver]:
    """Check that the choices work together, and return what makes an empty solver.

    Each query that has no model is put in `refuted`, by its cell.
    """
    theirs, plain = own(encoding), _plain_factory(prover, encoding, solver)

    def made() -> Solver:
        made, work = plain(), counting_in()
        if work or theirs or refuted is not None:
            from minesat.solver.logic.instrumented import (
                CheckedSolver,
                CountedSolver,
                RecordedSolver,
            )

            made = CountedSolver(made, work) if work else made
            made = CheckedSolver(made, theirs) if theirs else made
            made = made if refuted is None else RecordedSolver(made, refuted)
        return made

    return made


def solver_name(prover: str, encoding: Encoding, solver: str | None) -> str:
    """MiniSat is the quickest on a game's many small queries. The counting prover asks SAT only
    about what is too hard to count, and asks Glucose, which is made for hard formulas.
    """
    usual = "minisat22" if prover == "sat" else "glucose4"
    return solver or ("minicard" if encoding == "native" else usual)


def _plain_factory(prover: str, encoding: Encoding, solver: str | None) -> Callable[[], Solver]:
    if prover == "z3":
        from minesat.solver.logic.z3_solver import Z3Solver, import_z3

        if solver is not None or encoding != "binomial":
            raise BadInput(
                "the z3 prover sums integers, so it takes no ",
                Setting("solver"),
                " or ",
                Setting("encoding"),
            )
        import_z3()
        return Z3Solver
    name = solver_name(prover, encoding, solver)
    if encoding == "native" and name not in NATIVE_SOLVERS:
        raise BadInput(
            f"{name} has no native cardinality constraints: use {', '.join(NATIVE_SOLVERS)}, "
            "or another encoding"
        )
    if name in PYSAT_SOLVERS:
        return lambda: PySatSolver(encoding, name)
    from minesat.solver.logic.external import ExternalSolver, find_program

    program = find_program(name)
    return lambda: ExternalSolver(encoding, program)
