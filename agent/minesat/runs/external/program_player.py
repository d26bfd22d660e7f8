"""Agents in processes of their own. `exec:COMMAND` is here, with the JSON Lines that it speaks."""

import hashlib
import json
import os
import time
from abc import abstractmethod
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

from minesat.board import Position
from minesat.errors import BadInput, Cancelled, Crash, IllegalMove, Unavailable
from minesat.messages import CellName, shell_words
from minesat.players import Move
from minesat.players.usage import Usage, count_tokens, tokens_counted_in
from minesat.processes.agent_process import AgentProcess, excerpt, stop_programs
from minesat.runs.external.agent import ExternalAgent, note_of, problem_with

CANNOT_RUN = (126, 127)  # a shell's statuses
STALE = " (if that was its answer to the line that ended the last game, it must give none)"

# A worker is sent a new copy of a player with each stretch of games. The program waits here.
_resting: defaultdict[str, list[AgentProcess]] = defaultdict(list)
_dismissed: set[str] = set()


class ProgramPlayer(ExternalAgent):
    """Its program lives for many games, and is started again after a fault that ends it."""

    def __init__(self, name: str, move_timeout: float | None) -> None:
        super().__init__(name, move_timeout)
        self.token, self._folder = os.urandom(8).hex(), os.getcwd()  # copies share the token
        self._identity: dict[str, Any] = {}  # a digest of its version, and its own settings
        self._program: AgentProcess | None = None
        self._counted = 0.0  # of that program's CPU time

    @abstractmethod
    def _launch(self) -> AgentProcess: ...

    def settings(self) -> dict[str, Any]:
        return {"name": self.name, "digest": None} | self._identity

    def cpu_seconds(self) -> float:
        if self._program:
            spent = self._program.tree.cpu_seconds()
            self._cpu += spent - self._counted  # in this order, rounding cannot turn the clock back
            self._counted = spent
        return self._cpu

    def rest(self) -> None:
        if self._program:
            _resting[self.token].append(self._program)
        self._program = None

    def dismiss(self) -> None:
        _dismissed.add(self.token)
        stop_programs(self.token)
        _resting.pop(self.token, None)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_program": None}

    def _ensure_started(self) -> AgentProcess:
        """Gives a program that is ready for a game."""
        if self.token in _dismissed:  # a worker may still be partway through its games
            raise Cancelled("cancelled")
        self.cpu_seconds()
        if self._program is None:
            with suppress(IndexError):
                self._program = _resting[self.token].pop()
                self._counted = self._program.tree.cpu_seconds()
        if self._program is None or self._program.status is not None:
            self._program, self._counted = None, 0.0
            self._program = self._launch()
        self._program.new_game()
        return self._program

    def _ask(self, request: dict[str, Any]) -> bytes:
        assert self._program, "start() comes first"
        started = time.perf_counter()
        try:
            return self._program.ask(json.dumps(request), self.move_timeout)
        finally:
            self._wall += time.perf_counter() - started


class ExecPlayer(ProgramPlayer):
    def __init__(self, name: str, move_timeout: float | None = None) -> None:
        super().__init__(name, move_timeout)
        self._command = name.removeprefix("exec:")
        try:
            words = shell_words(self._command)
        except ValueError as error:
            raise BadInput(f"the agent {name} cannot be run: {str(error).lower()}") from None
        if not words:
            raise BadInput("exec: needs a command after it, as in exec:./agent")
        # The first file is its program or script. Later ones may be logs, which change.
        if first := next(filter(os.path.isfile, words), None):
            with Path(first).open("rb") as file:
                self._identity["digest"] = hashlib.file_digest(file, "sha256").hexdigest()[:12]
        self._game = self._random = 0
        self._told_ending = False

    def _launch(self) -> AgentProcess:
        return AgentProcess(self.token, self._command, self._folder, {"PYTHONUNBUFFERED": "1"})

    def start(self, game: int, random: int) -> None:
        self._game, self._random = game, random
        self._told_ending = self._ensure_started().answers > 0

    def decide(self, position: Position) -> Move:
        after_ending, self._told_ending = self._told_ending, False
        try:
            return self._decided(position)
        except IllegalMove as fault:
            raise IllegalMove(*fault.phrase, STALE if after_ending else "") from None

    def _decided(self, position: Position) -> Move:
        program = self._program or self._ensure_started()
        game = {"game": self._game, "random": self._random}
        try:
            answer = self._ask(game | {"total": position.mines, "rows": position.rows})
        except Crash as crash:
            if program.status in CANNOT_RUN and not program.answers:
                raise BadInput("its command cannot be run: ", *crash.phrase) from None
            raise
        if (move := _move_in(answer, self.usage)) is None:
            program.stop()  # there is no telling which question its next line would answer
            example = '{"open": [[1, 3]]}'
            raise IllegalMove(f"it answered {excerpt(answer)}, and not a line such as {example}")
        if not move.open:
            raise IllegalMove("it answered with no cell to open")
        for cell in move.open:
            if problem := problem_with(cell, position):
                raise IllegalMove("illegal move: ", CellName(*cell).for_people(), f" is {problem}")
        return move

    def finish(self, won: bool) -> None:
        if self._program:
            ending = {"game": self._game, "result": "won" if won else "lost"}
            self._program.tell(json.dumps(ending), self.move_timeout)


def _move_in(answer: bytes, usage: Usage) -> Move | None:
    try:
        move = json.loads(answer)
        if isinstance(tokens := move.get("tokens"), dict) and tokens.keys() == {"input", "output"}:
            with tokens_counted_in(usage):
                count_tokens(tokens["input"], tokens["output"])
        if "open" not in move and move.get("error") is not None:
            wait, permanent = move.get("retry_after"), move.get("permanent") is True
            raise Unavailable(move["error"], retry_after=wait, permanent=permanent)
        pairs = [(row, column) for row, column in move["open"]]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None
    if not all(type(number) is int and abs(number) < 2**31 for pair in pairs for number in pair):
        return None
    cells = tuple((row - 1, column - 1) for row, column in pairs)
    return Move(cells, move.get("certain") is True, note_of(move.get("note")))
