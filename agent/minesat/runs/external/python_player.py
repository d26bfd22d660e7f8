"""`module:Class`: a Python agent, kept in a process of its own so that it can be stopped.

host.py is the other side.
"""

import json
import os
import sys
import weakref
from typing import Any

from minesat.board import Position
from minesat.errors import BadInput, Crash, IllegalMove, Unavailable
from minesat.players import Move
from minesat.processes.agent_process import AgentProcess, stop_programs
from minesat.runs.external.program_player import ProgramPlayer

FAULTS = {fault.kind: fault for fault in (Crash, IllegalMove)}


class PythonPlayer(ProgramPlayer):
    together = False  # it is async or takes batches, so its games belong in one process

    def __init__(self, name: str, move_timeout: float | None = None) -> None:
        super().__init__(name, move_timeout)
        self._ensure_started()  # so that a bad name is refused at once
        self.rest()
        weakref.finalize(self, stop_programs, self.token)  # its run may be refused, and never start

    def _launch(self) -> AgentProcess:
        """Loading counts in no move's time."""
        command = [sys.executable, "-P", "-u", "-m", "minesat.runs.external.host", self.name]
        path = os.pathsep.join(os.path.abspath(folder) for folder in sys.path)
        program = AgentProcess(self.token, command, self._folder, {"PYTHONPATH": path})
        try:
            loaded = json.loads(program.ask('{"call": "load"}', None))
        except Crash as crash:
            raise BadInput(f"the agent {self.name} cannot be loaded: ", *crash.phrase) from None
        if "identity" not in loaded or self._identity not in ({}, loaded["identity"]):
            program.stop()
            why = loaded.get("why", "has changed since the run began")
            raise BadInput(f"the agent {self.name} {why}")
        self._identity, self._counted = loaded["identity"], program.tree.cpu_seconds()
        self.together = loaded["together"]
        return program

    def start(self, game: int, random: int) -> None:
        self._ensure_started()
        self._call("start", random=random)

    def decide(self, position: Position) -> Move:
        shown = position.width, position.height, position.cells, position.mines
        move = self._call("decide", position=shown)
        cells = tuple((row, column) for row, column in move["open"])
        return Move(cells, move["certain"], move["note"])

    def finish(self, won: bool) -> None:
        if self._program and self._program.status is None:
            self._call("finish", won=won)

    def _call(self, call: str, **arguments: Any) -> Any:
        answer = json.loads(self._ask({"call": call} | arguments))
        if "tokens" in answer:
            self.usage.add_tokens(*answer["tokens"])
        if "fault" in answer:
            raise FAULTS[answer["fault"]](answer["why"])
        if "error" in answer:
            raise Unavailable(
                answer["error"], retry_after=answer["retry_after"], permanent=answer["permanent"]
            )
        return answer
