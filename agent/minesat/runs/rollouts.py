"""Which guess is really best: each is played to the end, on layouts drawn from the position."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from minesat.agent import Agent
from minesat.board import DIGITS, MINE, WALL, Cell, Position, pack
from minesat.errors import BadInput, OutOfBudget
from minesat.game import Game, Layout, Setup
from minesat.limits import COUNT_BUDGET
from minesat.messages import CellName, Setting
from minesat.players import play
from minesat.processes.pool import Job, all_cores
from minesat.puzzles import drawn_layout
from minesat.runs.luck_adjustment import luck_of, outcomes_at
from minesat.solver.analysis import Analysis
from minesat.solver.counting.odds import Odds
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.step import Guess, Measured, Reason
from minesat.solver.strategy import Strategy
from minesat.solver.strategy.worth import Outcomes

LAYOUTS_A_JOB = 20
LEADERS = 4
FEWEST_GAMES = 30  # with fewer, the intervals would not hold
MOST_REMEMBERED_CELLS = 20_000_000  # in all the positions whose guesses one process keeps


class CellResult(NamedTuple):
    cell: Cell
    chance: Measured  # of winning, with the luck taken out
    lead: Measured  # over the first cell, on the layouts on which both were played
    games: int


def _require_playable(odds: Odds, asked: Setting) -> None:
    position = odds.position
    if position.cut or position.mines is None:
        raise BadInput(asked, " needs a whole board, and its total")
    if WALL in position.cells:
        raise BadInput(asked, " plays games, and a game has no walls")
    if not odds.exact:
        raise OutOfBudget("layouts cannot be drawn evenly from a position that is over budget")


def cells_to_try(analysis: Analysis, named: Sequence[Cell], asked: Setting) -> list[Cell]:
    """The agent's choice comes first."""
    position, guess = analysis.position, analysis.guess
    _require_playable(analysis.odds, asked)
    for cell in named:
        position.require_covered(position.index(cell))
        if analysis.odds.risk(cell) == 1:
            raise BadInput(Setting("try", CellName(*cell)), ": that cell is certainly a mine")
        if cell in analysis.odds.if_read_rightly(mined=True):
            raise BadInput(Setting("try", CellName(*cell)), ": as it is read, that cell is a mine")
    leaders = (
        [guess.cell, *(r.cell for r in guess.rivals[1:LEADERS])]
        if guess
        else analysis.odds.safe[:1]
    )
    if not (guess or named):
        raise BadInput(
            asked,
            ": no guess is due. To weigh one all the same, name it with ",
            Setting("try"),
        )
    return list(dict.fromkeys([*leaders, *named]))


class _CachingStrategy:
    """A strategy that keeps its guesses. Games from one position meet the same ones very often."""

    def __init__(self, strategy: Strategy) -> None:
        self._strategy, self.name = strategy, strategy.name
        self._guesses: dict[str, tuple[int, Reason, float | None]] = {}
        self._outcomes: dict[tuple[str, int], Outcomes] = {}

    def guess(self, knowledge: KnowledgeBase, odds: Odds, explain: bool) -> Guess:
        cells = odds.position.cells
        if len(self._guesses) * len(cells) > MOST_REMEMBERED_CELLS:
            self._guesses, self._outcomes = {}, {}
        if cells not in self._guesses:
            guess = self._strategy.guess(knowledge, odds, False)
            self._guesses[cells] = odds.position.index(guess.cell), guess.reason, guess.win
        return Guess.at(odds, *self._guesses[cells])

    def luck(self, position: Position, index: int, layout: Layout) -> float:
        key = position.cells, index
        if key not in self._outcomes:
            self._outcomes[key] = outcomes_at(position, index)
        return luck_of(self._outcomes[key], layout.numbers[index])


class _Simulator:
    """Where one position is played out, again and again."""

    def __init__(self, position: Position, agent: Agent) -> None:
        self._position, self._strategy = position, _CachingStrategy(agent.guesser)
        self._agent = agent.but(strategy=self._strategy)
        self._opened, self._mines = (position.batch(position.find(s)) for s in (DIGITS, MINE))

    def results(self, cells: Sequence[Cell], seed: int) -> list[float]:
        """Of each cell's game on one layout, less its luck."""
        layout, endings = drawn_layout(self._position, seed), dict[str, float]()
        setup = Setup.of_layout(layout)
        return [
            self._played(setup, layout, index, endings)
            - self._strategy.luck(self._position, index, layout)
            for index in map(self._position.index, cells)
        ]

    def _played(self, setup: Setup, layout: Layout, index: int, endings: dict[str, float]) -> float:
        """Games on one layout that come to the same position end alike, so `endings` keeps that."""
        if layout.mined[index]:
            return 0.0
        game, lucks, result = Game.of(setup), list[tuple[str, float]](), None
        game.make("guess", self._opened + pack([index]), self._mines)
        searches_in_full = self._agent.count_budget >= COUNT_BUDGET
        for guess in (step.guess for step in play(game, self._agent) if step.guess):
            position = guess.odds.position
            result = endings.get(position.cells, guess.win if searches_in_full else None)
            if result is not None:
                break
            if guess.odds.exact and 0 < guess.risk < 1:
                luck = self._strategy.luck(position, position.index(guess.cell), layout)
                lucks.append((position.cells, luck))
        result = float(game.won) if result is None else result
        for cells, luck in reversed(lucks):
            result = endings[cells] = result - luck
        return result


_simulator_for = lru_cache(maxsize=1)(_Simulator)


def _results(
    position: Position, cells: Sequence[Cell], agent: Agent, seeds: list[int]
) -> list[list[float]]:
    playground = _simulator_for(position, agent)
    return [playground.results(cells, seed) for seed in seeds]


def played_out(
    submit: Callable[[Job], Job],
    odds: Odds,
    cells: Sequence[Cell],
    agent: Agent,
    seeds: Iterable[int],
) -> Iterator[list[float]]:
    """Each cell's result, for each seed's layout in turn."""
    waiting: deque[Job] = deque()
    seeds = iter(seeds)
    while some := list(islice(seeds, LAYOUTS_A_JOB)):
        waiting.append(submit(partial(_results, odds.position, cells, agent, some)))
        if len(waiting) > 4 * all_cores():
            yield from waiting.popleft()()
    while waiting:
        yield from waiting.popleft()()
