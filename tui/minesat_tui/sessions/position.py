"""A position from elsewhere, and the edits made to it."""

from minesat import Agent, MinesatError
from minesat.board import Position
from minesat.explanations import Deductions, Line, explain_analysis, marked, sentence
from minesat.solver.analysis import Analysis
from minesat.solver.proofs.clash import Refused
from minesat_tui.sessions.base import Session, View

OVERVIEW = -1  # a position's findings all at once, before its first deduction


class PositionSession(Session):
    """An edit is always kept, even one that makes the position impossible."""

    def __init__(self, position: Position, agent: Agent) -> None:
        super().__init__(agent)
        self.edits = [position]
        self.history, self.index = None, OVERVIEW
        self.analysis: Analysis | None = None
        self.problem: Line | None = None

    def edit(self, position: Position) -> None:
        """`restart` analyses it. While a board is being typed, that can wait for the last key."""
        self.edits.append(position)
        self.has_own_work = True
        self.history, self.analysis, self.index, self.problem = None, None, OVERVIEW, None

    def undo(self) -> None:
        self.edits = self.edits[:-1] or self.edits
        self.restart()

    def restart(self) -> None:
        self.history, self.analysis, self.index = None, None, OVERVIEW
        self.problem = Line("the analysis was cancelled")
        try:
            self.history = deductions = Deductions(self.edits[-1], self.agent)
            self.analysis = deductions.analysis
        except Refused as refusal:
            self.problem = Line(refusal.for_people(), marked("clue", refusal.clash.clues))
        except MinesatError as error:
            self.problem = Line(error.for_people())

    def go(self, index: int) -> None:
        super().go(index)
        if index < 0 or self.history is None:
            self.index = OVERVIEW

    def view(self) -> View:
        position, history, analysis = self.edits[-1], self.history, self.analysis
        total = "no total" if position.mines is None else f"{position.mines} mines"
        if position.cut:
            total = f"cut at the {', '.join(position.cut)}"
        title = f"Position {position.width}x{position.height}, {total}"
        if history is None or analysis is None:
            if self.problem is None:
                return View(title, OVERVIEW, position, "Analysis", [])
            text = f"{sentence(self.problem.text)}. Edit on, or undo with z."
            return View(title, OVERVIEW, position, "No answer", [self.problem._replace(text=text)])
        if 0 <= self.index < len(history.record):
            return self._agent_step(title, {})
        at_end = self.index != OVERVIEW
        return View(
            title,
            self.index,
            history.latest.inside if at_end else position,
            "Nothing more follows" if at_end else "Analysis (] steps through it)",
            explain_analysis(analysis),
            tuple(history.record.actions) if at_end else (),
            guess=analysis.guess,
            odds=analysis.odds,
            at_end=at_end,
        )
