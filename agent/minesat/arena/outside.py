"""Someone else's agent: loading it, and refereeing its games."""

import hashlib
import importlib
import operator
import os
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from minesat.api import odds
from minesat.board import HIDDEN, Cell, Position, cell_name, pack
from minesat.errors import AgentFault, BadInput
from minesat.game import Game
from minesat.solver.step import Guess, Step


@dataclass(frozen=True)
class OutsideAgent:
    name: str  # module:Class
    digest: str  # of the module's source, which stands for the agent's version

    @classmethod
    def named(cls, name: str) -> "OutsideAgent":
        _load(name)
        source = getattr(sys.modules[name.partition(":")[0]], "__file__", None)
        code = Path(source).read_bytes() if source and Path(source).is_file() else b""
        return cls(name, hashlib.sha256(code).hexdigest()[:12])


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


class Referee:
    """Hands an agent positions only, and calls each of its clicks a guess unless it is certain."""

    def __init__(self, agent: OutsideAgent) -> None:
        self.maker = _load(agent.name)
        self.player: Any = None  # made afresh for each game, so that games do not depend on others
        self.seconds = 0.0  # of CPU, in the agent alone

    def play(self, game: Game, first: Cell) -> Iterator[Step]:
        game.open([first])
        yield Step("start", game.layout.geometry, pack([game.layout.index(first)]))
        while not game.over:
            position = game.position()
            move = self._ask(position)
            counted = odds(position)
            for cell in _cells_of(move, position):
                if counted.risk(cell):  # what the move has shown so far may have made it safe
                    counted = odds(game.position())
                risk = counted.risk(cell)
                game.open([cell])
                if game.exploded and getattr(move, "certain", False):
                    raise AgentFault(f"it lost on {cell_name(cell)}, which it called certain")
                guess = Guess(cell, risk, counted, "replayed") if risk else None
                yield Step(
                    "guess" if guess else "count",
                    position.geometry,
                    pack([position.index(cell)]),
                    b"",
                    guess,
                )
                if game.over:
                    return

    def _ask(self, position: Position) -> Any:
        started = time.thread_time()
        try:
            with redirect_stdout(sys.stderr):
                if self.player is None:
                    self.player = self.maker()
                return self.player.decide(position)
        except (Exception, SystemExit) as error:
            raise AgentFault(f"it raised {_describe(error)}") from None
        finally:
            self.seconds += time.thread_time() - started
