"""Encodings and solvers set side by side on the same work: some games, or a hard family."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from minesat.agent import Agent
from minesat.board import Position
from minesat.errors import BadInput
from minesat.game import Game, Setup, child_seed
from minesat.limits import RACE_CONFLICTS, checkpoint
from minesat.players import play
from minesat.puzzles import of_family
from minesat.solver.logic.backbone import backbone
from minesat.solver.logic.backends import solver_factory
from minesat.solver.logic.encodings import Encoding, name_of, takes_long_sums
from minesat.solver.logic.export import Equations
from minesat.solver.logic.solvers import NATIVE_SOLVERS
from minesat.solver.logic.work import SatWork, counted_in

USUAL_SOLVERS = ("glucose4", "cadical195", "minicard")
USUAL_SCALES = {"scatter": (8, 16, 24, 32), "pigeonhole": (2, 4, 6, 8)}


class RaceResult(NamedTuple):
    """The figures are means, for a game or a position."""

    encoding: str
    solver: str
    scale: int | None
    figures: dict[str, float | None]
    cpu_ms: float
    gave_up: int  # queries, in all
    stand_in: bool  # the totalizer takes any total in this encoding's place


Workload = dict[int | None, list[Callable[[Agent], object]]]  # by scale, the pieces of work


def games_workload(run: Setup, games: int) -> Workload:
    setups = [run._replace(seed=child_seed(run.seed, number)) for number in range(games)]
    return {None: [partial(_played, setup) for setup in setups]}


def family_workload(family: str, scales: Sequence[int], seed: int, count: int) -> Workload:
    seeds = [(seed + number) % 2**64 for number in range(count)]  # as `generate` numbers them
    return {n: [partial(_settled, of_family(family, n, each)) for each in seeds] for n in scales}


def _played(setup: Setup, agent: Agent) -> None:
    for _ in play(Game.of(setup), agent):
        checkpoint()


def _settled(position: Position, agent: Agent) -> None:
    """Every certain cell is found by SAT alone, with one solver for the whole position."""
    solver, equations = solver_factory("sat", agent.encoding, agent.solver)(), Equations(position)
    for _, cells, mines in equations.all:
        solver.require(cells, mines, mines)
    constrained = {cell for equation in equations.all for cell in equation.cells}
    backbone(solver, [[cell] for cell in sorted(constrained)], RACE_CONFLICTS)


def agents_to_race(encodings: Sequence[Encoding], solvers: Sequence[str]) -> list[Agent]:
    """Every pair that can work together."""
    pairs = [(e, s) for e in encodings for s in solvers if e != "native" or s in NATIVE_SOLVERS]
    if not pairs:
        raise BadInput(f"the native encoding needs one of the solvers {', '.join(NATIVE_SOLVERS)}")
    return [Agent(strategy="safest", prover="sat", encoding=e, solver=s) for e, s in pairs]


def race_results(agents: Sequence[Agent], workload: Workload) -> Iterator[RaceResult]:
    for scale, pieces in workload.items():
        for agent in agents:
            started, work = agent.cpu_seconds(), SatWork()
            with counted_in(work):
                for piece in pieces:
                    piece(agent)
            cpu_ms = 1000 * max(agent.cpu_seconds() - started, 0) / len(pieces)
            means = {name: n and n / len(pieces) for name, n in work.counts().items()}
            stand_in = not takes_long_sums(agent.encoding)
            yield RaceResult(
                name_of(agent.encoding),
                str(agent.solver),
                scale,
                means,
                cpu_ms,
                work.gave_up,
                stand_in,
            )
