"""Someone else's agent: any Python class with a `decide` method."""

import hashlib
import importlib
import operator
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from minesat.board import HIDDEN, Cell, Position, cell_name
from minesat.errors import AgentFault, BadInput
from minesat.limits import COUNT_BUDGET
from minesat.solver.analysis import odds_of
from minesat.solver.evidence import with_evidence
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.methods import Methods
from minesat.solver.step import Guess, Step

_GRADER = Methods()


class PythonPlayer:
    """The class is made afresh for each game, so that no game depends on another."""

    count_budget = COUNT_BUDGET

    def __init__(self, name: str) -> None:
        _load(name)
        source = getattr(sys.modules[name.partition(":")[0]], "__file__", None)
        code = Path(source).read_bytes() if source and Path(source).is_file() else b""
        self.name = name  # module:Class
        self.digest = hashlib.sha256(code).hexdigest()[:12]  # stands for the agent's version
        self._seconds = 0.0

    def settings(self) -> dict[str, Any]:
        return {"name": self.name, "digest": self.digest}

    def cpu_seconds(self) -> float:
        """In the agent alone, and not in grading its clicks."""
        return self._seconds

    def double(self) -> None:
        return None

    def think(self, knowledge: KnowledgeBase, explain: bool) -> Iterator[Step]:
        """A step for each click, which counts as a guess unless its cell is provably safe."""
        agent = self._run(_load(self.name))
        while True:
            position = knowledge.position()
            move = self._run(operator.methodcaller("decide", position), agent)
            cells, certain = _cells_of(move, position), bool(getattr(move, "certain", False))
            odds = odds_of(position, _GRADER)
            for cell in cells:
                position = knowledge.position()
                if position[cell] != HIDDEN:  # an earlier click of this move has opened it
                    continue
                if odds.risk(cell):  # what the move has shown so far may have made it safe
                    odds = odds_of(position, _GRADER)
                if risk := odds.risk(cell):
                    guess = Guess(cell, risk, odds, "replayed")
                    yield Step.guessing(guess, knowledge.geometry, certain)
                else:
                    step = Step("count", knowledge.geometry, position.batch([cell]))
                    yield with_evidence(step, position, _GRADER) if explain else step

    def _run(self, their_code: Callable[..., Any], *arguments: object) -> Any:
        started = time.thread_time()
        try:
            with redirect_stdout(sys.stderr):
                return their_code(*arguments)
        except (Exception, SystemExit) as error:
            raise AgentFault(f"it raised {_describe(error)}") from None
        finally:
            self._seconds += time.thread_time() - started


def _load(name: str) -> Any:
    module_name, _, class_name = name.partition(":")
    if not module_name or not class_name:
        raise BadInput(f"the agent {name!r} must be given as module:Class")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        with redirect_stdout(sys.stderr):
            maker = getattr(importlib.import_module(module_name), class_name)
    except (Exception, SystemExit) as error:
        raise BadInput(f"the agent {name} cannot be loaded: {_describe(error)}") from None
    if isinstance(maker, type) and not hasattr(maker, "decide"):
        raise BadInput(f"the agent {name} has no decide method")
    return maker


def _describe(error: BaseException) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    ours = place.filename.startswith("<") or place.filename == __file__
    where = "" if ours else f" ({Path(place.filename).name}, line {place.lineno})"
    return f"{type(error).__name__}: {' '.join(str(error).split())}{where}"


def _cells_of(move: Any, position: Position) -> list[Cell]:
    """A move is a Move, a cell, or a list of cells."""
    try:
        wanted = list(getattr(move, "open", move))
        if wanted and hasattr(wanted[0], "__index__"):
            wanted = [wanted]
        cells = [(operator.index(row), operator.index(column)) for row, column in wanted]
    except (TypeError, ValueError):
        raise AgentFault(f"decide returned {move!r:.60}, which is not a move or a cell") from None
    if not cells:
        raise AgentFault("decide returned no cell to open")
    for cell in cells:
        if not position.contains(cell) or position[cell] != HIDDEN:
            problem = "already open" if position.contains(cell) else "off the board"
            raise AgentFault(f"illegal move: {cell}, or {cell_name(cell)} from 1, is {problem}")
    return cells
