"""What a screen needs of the app that it is in."""

from typing import Literal, Protocol

from minesat import Agent, Position
from minesat.game import Setup
from minesat_tui.solver_thread import SolverThread

Mode = Literal["watch", "step", "play", "review"]


class Host(Protocol):
    solver: SolverThread
    speed: int
    ascii_only: bool
    pause_on_guess: bool

    def start(self, subject: Setup | Position, agent: Agent, mode: Mode | None = None) -> None: ...

    def report(self, error: Exception) -> None: ...
