"""Which method does each of the solver's jobs, and with what budget."""

from copy import copy
from dataclasses import dataclass, fields
from typing import Any, Self

from minesat.checks import require_budget, require_choice, require_type
from minesat.errors import WrongType, warn_unused
from minesat.limits import COUNT_BUDGET
from minesat.messages import Setting
from minesat.solver.counting.counter import USUAL_SEED, check_counter
from minesat.solver.logic.backends import solver_factory, solver_name
from minesat.solver.logic.encodings import Encoding, check_afresh, own
from minesat.solver.strategy import STRATEGIES, Strategy

PROVERS = ("sat", "z3", "count")
STYLES = ("plain", "efficient")
SMALLEST_ENDGAME = 48  # undecided cells


class _Unset(str):
    """A default, which can be told from the same value given on purpose."""


_USUAL_STRATEGY, _USUAL_PROVER, _USUAL_ENCODING = map(_Unset, ("lookahead", "count", "binomial"))


@dataclass(frozen=True, kw_only=True)
class Methods:
    """How to prove, to count and to guess."""

    strategy: str | Strategy = _USUAL_STRATEGY  # but "deep" for one question
    prover: str = _USUAL_PROVER  # but "sat" if any setting that is for SAT is given
    encoding: Encoding = _USUAL_ENCODING
    solver: str | None = None  # a PySAT solver's name, or a DIMACS solver's path
    counter: str = "auto"
    count_budget: int = COUNT_BUDGET
    endgame: int | None = None  # undecided cells from which SAT is given the total
    epsilon: float = 0.8
    delta: float = 0.2
    counter_seed: int = USUAL_SEED  # ApproxMC's

    def __post_init__(self) -> None:
        for_sat = (
            self.solver,
            self.endgame,
            None if type(self.encoding) is _Unset else self.encoding,
        )
        if type(self.prover) is _Unset and for_sat != (None, None, None):
            object.__setattr__(self, "prover", "sat")
        if isinstance(self.strategy, type):
            raise WrongType(f"strategy must be an object, as {self.strategy.__name__}() is")
        if not hasattr(self.strategy, "guess"):
            require_choice("strategy", self.strategy, STRATEGIES)
        require_choice("prover", self.prover, PROVERS)
        if not hasattr(self.solver, "__fspath__"):
            require_type("solver", self.solver, str | None, "a name or a path")
        require_budget("count_budget", self.count_budget)
        if self.endgame is not None:
            require_budget("endgame", self.endgame)
        check_counter(self.counter, self.epsilon, self.delta, self.counter_seed)
        check_afresh(self.encoding)
        solver_factory(self.prover, self.encoding, self.solver)
        self._warn_of_unused()

    def _warn_of_unused(self) -> None:
        if self.prover == "count" and self.endgame is not None:
            warn_unused("endgame", "on ", Setting("prover", "count"))
        if self.counter != "approxmc":
            for name in ("epsilon", "delta", "counter_seed"):
                if getattr(self, name) != getattr(Methods, name):
                    warn_unused(name, "without ", Setting("counter", "approxmc"))

    def but(self, **changes: Any) -> Self:
        """As dataclasses.replace, but nothing is checked or warned of again."""
        changed = copy(self)
        vars(changed).update(changes)
        return changed

    @property
    def guesser(self) -> Strategy:
        return STRATEGIES[self.strategy] if isinstance(self.strategy, str) else self.strategy

    @property
    def solver_name(self) -> str:
        """That of the SAT solver, or else of the prover that stands in for one."""
        name = solver_name(self.prover, self.encoding, self.solver)
        return str(name) if self.prover == "sat" else self.prover

    def for_one_question(self) -> Self:
        """That has time for the deepest search, unless a strategy was chosen."""
        return self.but(strategy="deep") if type(self.strategy) is _Unset else self

    def gives_sat_the_total(self, cells: int, undecided: int) -> bool:
        """Only the SAT provers use it, and only in the endgame, where they are quick with it."""
        return self.prover != "count" and undecided <= self.endgame_cells(cells)

    def endgame_cells(self, cells: int) -> int:
        """The undecided cells at which the endgame begins, on a board of so many cells."""
        return max(cells // 10, SMALLEST_ENDGAME) if self.endgame is None else self.endgame

    def settings(self) -> dict[str, Any]:
        """As JSON."""
        given = {field.name: getattr(self, field.name) for field in fields(Methods)}
        if theirs := own(self.encoding):
            given |= {"encoding": theirs.name, "digest": theirs.digest}
        plain = {name: str(value) for name, value in given.items() if type(value) is _Unset}
        return given | plain | {"strategy": self.guesser.name}
