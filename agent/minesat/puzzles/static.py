"""Puzzles in which nothing more is ever revealed."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from minesat.agent import Agent
from minesat.board import HIDDEN, MINE, Position, Rules, surroundings_of
from minesat.errors import BadInput, OutOfBudget
from minesat.game import Layout, Random
from minesat.limits import SAT_CONFLICTS
from minesat.messages import Setting
from minesat.solver.analysis import analyze
from minesat.solver.budget import request
from minesat.solver.counting.odds import Odds
from minesat.solver.counting.solutions import Solution, list_solutions
from minesat.solver.logic.solvers import PySatSolver
from minesat.solver.proofs.clash import refusal_of

LARGEST_PUZZLE = 2_500  # cells; making one takes a SAT query for each
HOPELESS_TO_LIST = 30  # digits in an estimated count
LISTED_TO_COUNT = 200  # over the count budget, up to this many solutions are counted one by one


@dataclass(frozen=True)
class Solutions:
    odds: Odds
    first: tuple[Solution, ...]  # as many as were wanted, if the budget allowed
    listed_all: bool = False  # though the odds are not exact

    @property
    def exact(self) -> bool:
        return self.odds.exact or self.listed_all

    def count(self) -> tuple[int, bool]:
        """With whether it is rounded."""
        if self.listed_all:
            return len(self.first), False
        number, rounded = self.odds.layouts_in_budget()
        return max(number, len(self.first)), rounded


def solve(puzzle: Position, agent: Agent, wanted: int = 2) -> Solutions:
    if puzzle.doubtful_edges and not puzzle.cut:
        raise BadInput(
            "the board may go on beyond the picture. If not, give ", Setting("cut", "none")
        )
    if puzzle.cut:
        raise BadInput("a fragment has no solutions of its own, though it can be analyzed")
    puzzle = surroundings_of(puzzle)
    found: list[Solution] = []
    listed_all = False
    with request(puzzle.size, agent.count_budget):
        odds = analyze(puzzle, agent, with_guess=False).odds
        may_count = not odds.exact and odds.log10_layouts < HOPELESS_TO_LIST
        most = max(wanted, LISTED_TO_COUNT if may_count else 0)
        with suppress(OutOfBudget), request(puzzle.size, share=0.7):
            for solution in islice(list_solutions(odds.position, agent.count_budget), most):
                found.append(solution)
            listed_all = len(found) < most
    if listed_all and not found:
        raise refusal_of(puzzle)
    return Solutions(odds, tuple(found), listed_all)


def make_puzzle(rules: Rules, seed: int) -> Position:
    """One solution, even without the total; and taking away any clue would allow another."""
    if rules.size > LARGEST_PUZZLE:
        raise BadInput(f"a puzzle can have at most {LARGEST_PUZZLE:,} cells, not {rules.size:,}")
    random = Random(seed)
    numbers = _layout_with_no_mine_unseen(rules, random).numbers
    solver = PySatSolver()
    cnf, selector = solver.cnf, {}
    cnf.clauses.append([cnf.literal(i, symbol != MINE) for i, symbol in enumerate(numbers)])
    for index, symbol in enumerate(numbers):
        if symbol != MINE:
            start, selector[index] = len(cnf.clauses), cnf.new_variable()
            solver.require([index], 0, 0)
            solver.require(rules.around(index), int(symbol), int(symbol))
            cnf.switch_on_by(selector[index], start)
    # Fewer clues never mean fewer solutions, so a clue that is needed once stays needed.
    untried, kept = sorted(selector, key=lambda _: random.next()), set()
    while untried:
        clue = untried.pop()
        needed = solver.is_satisfiable([selector[other] for other in untried], 50 * SAT_CONFLICTS)
        cnf.clauses.append([selector[clue] if needed else -selector[clue]])
        if needed:
            kept.add(clue)
    cells = "".join(symbol if index in kept else HIDDEN for index, symbol in enumerate(numbers))
    return Position(rules.width, rules.height, cells)


def _layout_with_no_mine_unseen(rules: Rules, random: Random) -> Layout:
    """A mine with no safe neighbour shows in no clue, so move such mines until there is none."""
    order = sorted(range(rules.size), key=lambda _: random.next())
    mines, safe = order[: rules.mines], order[rules.mines :]
    for _ in range(2_000):
        mined = set(mines)
        unseen = [n for n, mine in enumerate(mines) if mined.issuperset(rules.around(mine))]
        if not unseen:
            return Layout.of_mines(rules, mines)
        one, other = unseen[random.below(len(unseen))], random.below(len(safe))
        mines[one], safe[other] = safe[other], mines[one]
    raise OutOfBudget(f"no {rules} puzzle with one solution was found: try fewer mines")
