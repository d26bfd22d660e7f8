"""The library's functions. They check what a program hands in, and pass it on."""

import os
import warnings
from collections import deque
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from minesat.agent import Agent
from minesat.board import Cell, Position
from minesat.board.position import require_position
from minesat.checks import integer, require_choice, require_type
from minesat.errors import BadInput, WrongType, warn_unused
from minesat.explanations.words import explain_proof, explain_step
from minesat.explanations.words.lines import pattern_in
from minesat.explanations.words.pattern_lessons import LESSONS, PatternLesson
from minesat.formats import Reading, read_board, read_source
from minesat.game import Game, Layout
from minesat.game.layout import check_seed
from minesat.limits import COUNT_BUDGET
from minesat.messages import for_programs
from minesat.solver import analysis
from minesat.solver.analysis import Analysis, Doubt, odds_of
from minesat.solver.budget import request
from minesat.solver.counting.odds import Odds
from minesat.solver.evidence import simplest_step
from minesat.solver.methods import Methods
from minesat.solver.outcomes import Outcome, outcomes_of
from minesat.solver.step import Proof, Step

if TYPE_CHECKING:
    from minesat.clicks import ClickPlan
    from minesat.runs import Thought
    from minesat.schemas.progress import StatsJson
    from minesat.schemas.reviews import ReviewJson

_USUAL = Methods()
_USUAL_COUNTING = (
    _USUAL.count_budget,
    _USUAL.counter,
    _USUAL.epsilon,
    _USUAL.delta,
    _USUAL.counter_seed,
)


def odds(
    position: Position,
    *,
    count_budget: int = COUNT_BUDGET,
    counter: str = _USUAL.counter,
    epsilon: float = _USUAL.epsilon,
    delta: float = _USUAL.delta,
    counter_seed: int = _USUAL.counter_seed,
    density: float | None = None,
) -> Odds:
    """The risk of every cell: exact within the budget, and otherwise a labelled estimate."""
    require_position(position)
    methods = _USUAL  # checking settings takes as long as a small count
    if (count_budget, counter, epsilon, delta, counter_seed) != _USUAL_COUNTING:
        methods = Methods(
            count_budget=count_budget,
            counter=counter,
            epsilon=epsilon,
            delta=delta,
            counter_seed=counter_seed,
        )
    return odds_of(position.at_density(density), methods)


def _agent_without(settings: dict[str, Any], *unused: str) -> Agent:
    for name in filter(settings.__contains__, unused):
        warn_unused(name, "on this answer")
    return Agent(**settings)


def analyze(position: Position, *, density: float | None = None, **settings: Any) -> Analysis:
    """What is certain, the odds, and the best guess if one is due. The settings are Agent's.

    Where there is no total, `density` is the share of cells that are taken to be mines.
    """
    require_position(position)
    agent = _agent_without(settings, "style").for_one_question()
    return analysis.analyze(position.at_density(density), agent)


def explain(
    position: Position, cell: Cell, *, density: float | None = None, **settings: Any
) -> Proof | Doubt:
    """A proof of a hidden cell; or, if it is not certain, two layouts that differ there."""
    require_position(position)
    position = position.at_density(density)
    position.index(cell)
    agent = _agent_without(settings, "style", "strategy")
    with request(position.size, agent.count_budget):
        return analysis.analyze(position, agent, with_guess=False).why(cell)


def hint(position: Position, *, density: float | None = None, **settings: Any) -> Step | None:
    """The simplest next step that opens a cell, with its proof, or else the guess.

    None if there is nothing left to open.
    """
    return simplest_step(analyze(position, density=density, **settings))


def read(
    source: str | os.PathLike[str],
    *,
    mines: int | None = None,
    left: int | None = None,
    first: Cell | None = None,
    trust_flags: bool = False,
    cut: str | Iterable[str] = (),
    header: bool | None = None,
    line: int | None = None,
    **symbols: str | Iterable[str],
) -> Position:
    """A position from a file, a screenshot, a link or a game ID.

    Whatever is assumed is given as a warning. A screenshot that cannot be read for sure raises
    BadInput, which names the cells.

    `hidden`, `zero`, `flag`, `mine` and `wall` each name the file's symbol for that, or several.
    """
    require_type("source", source, str | os.PathLike, "a path or a link")
    line = None if line is None else integer("line", line)
    left = None if left is None else integer("left", left)
    reading = Reading.of("position", symbols, header, line, cut, mines, left)
    board = read_board(read_source(os.fspath(source)), reading)
    position = board.as_told(board.visible(first), reading, trust_flags)
    board.require_sure()
    board.note_doubts(position)
    for note in board.notes:
        warnings.warn(for_programs(note), stacklevel=2)
    return position


def outcomes(
    position: Position, cell: Cell, *, density: float | None = None
) -> tuple[Outcome, ...] | None:
    """Each number that a hidden cell could show, with its chance and the cells that it frees.

    None if they cannot be counted exactly within the budget.
    """
    require_position(position)
    position.require_covered(index := position.index(cell))
    return outcomes_of(odds_of(position.at_density(density), _USUAL), position.cell(index))


def think(
    position: Position,
    games: int | None = None,
    *,
    also: Iterable[Cell] = (),
    seed: int = 0,
    workers: int = 1,
    **settings: Any,
) -> "Thought":
    """Play out the likely guesses, and those in `also`. The settings are Agent's.

    With no number of games, it stops when the leader is clear, or within about 20 seconds.
    """
    from minesat.runs import FEWEST_GAMES, thoughts  # slow to import

    require_type("also", also, Iterable, "a list of cells")
    require_position(position)
    agent = _agent_without(settings, "style")
    found, named = (
        analysis.analyze(position, agent.for_one_question()),
        [position.cell(position.index(c)) for c in also],
    )
    check_seed(integer("seed", seed))
    for name, value, least in (("games", games, FEWEST_GAMES), ("workers", workers, 1)):
        if value is not None and integer(name, value) < least:
            raise BadInput(f"{name} is {value}, but must be at least {least}")
    return deque(thoughts(found, agent, named, games=games, seed=seed, workers=workers), 1)[0]


def lesson(subject: str | Step | Proof) -> PatternLesson | None:
    """On the pattern of that name; or on the one that a step or a proof uses, if it has one."""
    require_type("subject", subject, str | Step | Proof, "a pattern's name, a Step or a Proof")
    if isinstance(subject, str):
        require_choice("pattern", subject, LESSONS)
        return LESSONS[subject]
    name = pattern_in(
        explain_step(subject) if isinstance(subject, Step) else explain_proof(subject)
    )
    return LESSONS[name] if name else None


def fewest_clicks(
    board: Game | Layout | Sequence[str] | str | os.PathLike[str], *, quick: bool = False
) -> "ClickPlan":
    """The shortest play for a game, its layout, rows of * and ., or a file or link with the mines.

    With `quick` it is a good play, found sooner and with no proof.
    """
    from minesat.clicks import shortest_play

    if isinstance(board, str) and "\n" in board:
        board = board.split()
    if isinstance(board, str | os.PathLike):
        board = read_board(read_source(os.fspath(board)), Reading("layout")).layout_from(None)
    elif isinstance(board, Game):
        if not (dealt := board.layout or board.setup.layout):
            raise BadInput("the game has no mines yet: they are dealt at the first click")
        board = dealt
    elif isinstance(board, Sequence) and all(isinstance(row, str) for row in board):
        board = Layout.of_rows(board)
    if not isinstance(board, Layout):
        raise WrongType(f"board must be a Game, a layout, its rows or a path, not {board!r:.40}")
    return shortest_play(board, quick)


def load(path: str | os.PathLike[str]) -> Game:
    """The game in a saved game or a replay, as it stood after its last move."""
    from minesat.coach import read_saved_game

    require_type("path", path, str | os.PathLike, "a path")
    return Game.of(read_saved_game(Path(path)))


def review(game: Game | str | os.PathLike[str]) -> "ReviewJson":
    """Of a game, a saved game or a replay, as the command's JSON has it. Cells count from 1."""
    from minesat.coach import Recap, Review
    from minesat.schemas import review_json

    require_type("game", game, Game | str | os.PathLike, "a Game or a path")
    played = game if isinstance(game, Game) else load(game)
    if not len(played.record):
        raise BadInput("the game has no moves")
    return review_json(Recap(Review(played)))


def stats(*files: str | os.PathLike[str], workers: int = 1) -> "StatsJson":
    """Progress over these files and folders, or the games kept, as the command's JSON has it."""
    from minesat.coach import saved_game_files
    from minesat.coach.progress import Progress, drill_records, files_under, stats_of_files
    from minesat.schemas.progress import stats_json

    for file in files:
        require_type("a file", file, str | os.PathLike, "a path")
    if integer("workers", workers) < 1:
        raise BadInput(f"workers is {workers}, but must be at least 1")
    names = files_under([os.fspath(file) for file in files] or list(map(str, saved_game_files())))
    return stats_json(Progress(stats_of_files(names, workers), () if files else drill_records()))
