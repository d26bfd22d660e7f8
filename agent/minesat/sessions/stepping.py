"""Going back and forth through the steps of a game or a position, and asking about their cells."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

from minesat.board import DIGITS, MINE, SAFE, Cell, cell_name
from minesat.coach.history import History
from minesat.game import PLAYER, Action
from minesat.limits import checkpoint
from minesat.sessions.base import Session, action
from minesat.sessions.view import Aside, View
from minesat.solver.step import Rung, written_as
from minesat.words.cells import explain_cell
from minesat.words.steps import explain_step, headline, is_trivial, rungs_skipped


class HistorySession(Session):
    """It stands at move `index` of a history, which a position that has no answer lacks."""

    index: int
    _peeking: Callable[[], Aside] | None = None

    @property
    @abstractmethod
    def history(self) -> History | None: ...

    @action("sets")
    def ask(self) -> None:
        """About the cell under the cursor."""
        if self.cursor and self.history:
            self._ask(partial(self._about, self.cursor, self.history))

    @action("sets")
    def peek(self, cell: Cell | None = None) -> None:
        """Ask about a covered cell in passing. What was asked before comes back afterwards."""
        if self._asked is None or self._asked is not self._peeking:
            self._put_by = self._asked, self._aside, self._link
        if cell and self.history and self.position[cell] not in DIGITS:
            self._peeking = partial(self._about, cell, self.history)
            self._asked, self._aside, self._link = self._peeking, None, None
        else:
            self._asked, self._aside, self._link = self._put_by

    def _about(self, cell: Cell, history: History) -> Aside:
        position, as_solver = self.board_view().position, self.preferences.as_solver
        heading = f"{'Clue' if position[cell] in DIGITS else 'Cell'} {cell_name(cell)}"
        earlier = (
            history.record.actions[: max(self.index, 0)] if position[cell] in MINE + SAFE else []
        )
        for index, move in enumerate(earlier):
            if move.by != PLAYER and cell in position.cells_in(
                move.to_mark + move.to_open + move.cleared
            ):
                first, *rest = (
                    n.unlettered() for n in explain_step(history.step(index), as_solver)
                )
                return Aside(heading, [first.prefixed(f"Proved at step {index + 1}. "), *rest])
        with_clauses = as_solver or self.preferences.technical
        return Aside(heading, explain_cell(position, cell, self.agent, as_solver, with_clauses))

    def _agent_step(self, title: str, history: History) -> View:
        index, record = self.index, history.record
        step, position = history.step(index), record.agents_position(index)
        by_ladder = step.rung != "click" and not (step.guess and step.guess.odds.safe)
        return View(
            title,
            index,
            position.inside,
            heading=f"Step {index + 1}: {headline(record.actions[index])}",
            lines=explain_step(step, self.preferences.as_solver),
            actions=tuple(record.actions[: index + 1]),
            rung=step.rung if by_ladder else None,
            skipped=rungs_skipped(position, self.agent),
            guess=step.guess,
            proof=step.proof,
            trivial=is_trivial(step),
            odds=step.guess.odds if step.guess else None,
        )


class SteppingSession(HistorySession):
    def _go(self, index: int) -> None:
        history = self.history
        while history and len(history.record) <= index and not history.finished:
            checkpoint()
            history.advance()
            self.index = len(history.record) - 1
        self.index = max(min(index, len(history.record) if history else 0), 0)

    @action("moves")
    def go(self, index: int) -> None:
        """To that step, or as near to it as there is one."""
        self._go(index)

    @action("moves")
    def step(self, by: int) -> None:
        self._go(self.index + by)

    @action("moves")
    def seek(self, *rungs: Rung) -> None:
        """To the next step on one of these rungs, or else to the end."""
        self._seek(1, lambda move: self._rung_of(move) in rungs)

    @action("moves")
    def seek_idea(self, by: int) -> None:
        """To the next step that is not trivial, or with -1 to the one before."""
        self._seek(by, lambda move: move.by != PLAYER and not self._is_trivial(self.index))

    def _rung_of(self, move: Action) -> str:
        """Of the move at `index`."""
        return written_as(move.by)

    def _seek(self, by: int, wanted: Callable[[Action], bool]) -> None:
        while history := self.history:
            checkpoint()
            self._go(self.index + by)
            moves = history.record.actions
            if (
                self.index == len(moves)
                or (by < 0 and self.index <= 0)
                or wanted(moves[self.index])
            ):
                return

    def _is_trivial(self, index: int) -> bool:
        assert self.history is not None
        by = self.history.record.actions[index].by
        return by in ("start", "clue") or (by != "guess" and is_trivial(self.history.step(index)))
