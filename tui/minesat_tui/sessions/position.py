"""A position from elsewhere, and the edits made to it."""

from dataclasses import replace
from typing import NamedTuple

from minesat import Agent, MinesatError
from minesat.board import Cell, Position
from minesat.explanations import (
    Line,
    cell_list,
    explain_analysis,
    explain_assumed_total,
    marked,
    resting_on_total,
    sentence,
)
from minesat.explanations.history import Deductions
from minesat.formats import BoardFile
from minesat.solver.analysis import Analysis
from minesat.solver.proofs.clash import Refused
from minesat_tui.sessions.base import Session, View

OVERVIEW = -1  # a position's findings all at once, before its first deduction
HOW_TO_CHECK = (
    "Type what the cell under the cursor shows: 0 to 8, f for a flag, or space if it is hidden. "
    "Enter keeps it as it was read, and a keeps them all."
)


class Draft(NamedTuple):
    """A position as it stands in the editor."""

    position: Position
    unsure: tuple[Cell, ...] = ()  # there is no answer until a person has checked these
    total_assumed: bool = False

    @classmethod
    def of(cls, board: BoardFile, position: Position) -> "Draft":
        return cls(position, board.unsure, board.total_assumed)

    def followed_by(self, board: BoardFile) -> "Draft":
        """Text keeps the edges that were cut. A screenshot of the same size keeps a given total."""
        old, new = self.position, board.visible(None)
        if not board.screenshot:
            return Draft(board.amended(new, None, False, old.cut))
        if old.mines is None or self.total_assumed or new.cut or new.geometry != old.geometry:
            return Draft.of(board, new)
        return Draft(replace(new, mines=old.mines), board.unsure)

    def with_cell(self, cell: Cell, symbol: str) -> "Draft":
        unsure = tuple(other for other in self.unsure if other != cell)
        return self._replace(position=self.position.changed({cell: symbol}), unsure=unsure)


class PositionSession(Session):
    """An edit is always kept, even one that makes the position impossible."""

    def __init__(self, draft: Draft, agent: Agent) -> None:
        super().__init__(agent)
        self.drafts = [draft]
        self.history, self.index = None, OVERVIEW
        self.analysis: Analysis | None = None
        self.problem: Line | None = None
        self.assumed: list[Line] = []

    @property
    def position(self) -> Position:
        return self.drafts[-1].position

    def edit(self, draft: Draft) -> None:
        """`restart` analyses it. While a board is being typed, that can wait for the last key."""
        self.drafts.append(draft)
        self.has_own_work = True
        self.history, self.analysis, self.index, self.problem = None, None, OVERVIEW, None

    def undo(self) -> None:
        self.drafts = self.drafts[:-1] or self.drafts
        self.restart()

    def restart(self) -> None:
        self.history, self.analysis, self.index = None, None, OVERVIEW
        self.problem, self.assumed = Line("the analysis was cancelled"), []
        position, unsure, total_assumed = self.drafts[-1]
        if unsure:
            return
        try:
            deductions = Deductions(position, self.agent)
            if total_assumed:
                resting = resting_on_total(deductions.analysis, self.agent)
                self.assumed = [Line(explain_assumed_total(position.mines, resting))]
            self.history, self.analysis = deductions, deductions.analysis
        except Refused as refusal:
            self.problem = Line(refusal.for_people(), marked("clue", refusal.clash.clues))
        except MinesatError as error:
            self.problem = Line(error.for_people())

    def go(self, index: int) -> None:
        super().go(index)
        if index < 0 or self.history is None:
            self.index = OVERVIEW

    def view(self) -> View:
        (position, unsure, total_assumed), history, analysis = (
            self.drafts[-1],
            self.history,
            self.analysis,
        )
        total = "no total" if position.mines is None else f"{position.mines} mines"
        if position.cut:
            total = f"cut at the {', '.join(position.cut)}"
        title = f"Position {position.width}x{position.height}, {total}{' assumed' * total_assumed}"
        if unsure:
            text = f"{cell_list(unsure)} could not be read for sure. {HOW_TO_CHECK}"
            return View(
                title,
                OVERVIEW,
                position,
                "Check the reading",
                [Line(text, marked("unsure", unsure))],
            )
        if history is None or analysis is None:
            if self.problem is None:
                return View(title, OVERVIEW, position, "Analysis", [])
            text = f"{sentence(self.problem.text)}. Edit on, or undo with z."
            return View(title, OVERVIEW, position, "No answer", [self.problem._replace(text=text)])
        if 0 <= self.index < len(history.record):
            return self._agent_step(title, {})
        at_end = self.index != OVERVIEW
        found, *rest = explain_analysis(analysis)
        return View(
            title,
            self.index,
            history.latest.inside if at_end else position,
            "Nothing more follows" if at_end else "Analysis (] steps through it)",
            [found, *self.assumed, *rest],
            tuple(history.record.actions) if at_end else (),
            guess=analysis.guess,
            odds=analysis.odds,
            at_end=at_end,
        )
