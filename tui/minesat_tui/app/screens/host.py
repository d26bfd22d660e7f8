"""What a screen needs of the app that it is in."""

from collections.abc import Sequence
from typing import Any, Protocol

from minesat.sessions import Desk, Session
from minesat_tui.app.solver_thread import SolverThread


class Host(Protocol):
    solver: SolverThread
    ascii_only: bool
    desk: Desk
    inputs: Sequence[str]

    def act(
        self, session: Session, name: str, *arguments: Any, then: str | None = None
    ) -> None: ...
