"""The library's functions. They check what a program hands in, and pass it on."""

from minesat.board import Position
from minesat.checks import require_type
from minesat.limits import COUNT_BUDGET
from minesat.solver.analysis import odds_of
from minesat.solver.counting.odds import Odds
from minesat.solver.methods import Methods

_USUAL = Methods()
_USUAL_COUNTING = (_USUAL.count_budget, _USUAL.counter, _USUAL.epsilon, _USUAL.delta)


def _require_position(position: object) -> None:
    require_type("position", position, Position, "a Position, from Position.parse() or read()")


def odds(
    position: Position,
    *,
    count_budget: int = COUNT_BUDGET,
    counter: str = _USUAL.counter,
    epsilon: float = _USUAL.epsilon,
    delta: float = _USUAL.delta,
) -> Odds:
    """The risk of every cell: exact within the budget, and otherwise a labelled estimate."""
    _require_position(position)
    methods = _USUAL  # checking settings takes as long as a small count
    if (count_budget, counter, epsilon, delta) != _USUAL_COUNTING:
        methods = Methods(count_budget=count_budget, counter=counter, epsilon=epsilon, delta=delta)
    return odds_of(position, methods)
