"""Looking into a guess: what it could show, and thinking longer about it."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from minesat.board import Cell, cell_name
from minesat.sessions.base import action
from minesat.sessions.stepping import SteppingSession
from minesat.sessions.view import Aside, View
from minesat.solver.analysis import analyze
from minesat.solver.step import Guess
from minesat.solver.strategy.simple import RIVALS_SHOWN
from minesat.words import Line, Mark
from minesat.words.guesses import explain_guess, marks_for
from minesat.words.outcomes import explain_outcomes

if TYPE_CHECKING:
    from minesat.arena import Thought

TICK_SECONDS = 0.15
NO_GUESS = "No guess is due here. g goes to the next one."
THINKING = "Thinking longer (i or Esc stops)"


class GuessingSession(SteppingSession):
    """It thinks a little at each `tick`, so that other actions can come in between."""

    def forget_view(self) -> None:
        super().forget_view()
        self._thinking: Iterator[Thought] | None = None
        self._thought: Thought | None = None
        self._outcomes_of: Cell | None = None

    def _ask(self, asked: Callable[[], Aside] | None) -> None:
        super()._ask(asked)
        self._outcomes_of = None

    def _own_guess(self) -> Cell | None:
        """The cell that a person opened here."""
        return None

    @property
    def _pointed_at(self) -> Cell | None:
        """The cursor's cell, if it has been asked about and is not just where the cursor began."""
        return self.cursor if self._asked and self._asked is not self._peeking else None

    def view(self) -> View:
        view, thought = super().view(), self._thought
        if self._thinking:
            view = replace(view, heading=THINKING, delay=0.01)
        if thought is None:
            return view
        said = [thought.verdict] if thought.stopped else []
        if not (self._thinking or thought.stopped):
            said = ["It was stopped before the leader was clear."]
        if own := self._own_guess():
            said.insert(0, thought.standing_of(own, "Your move"))
        lines = [*map(Line, filter(None, said)), *explain_guess(thought.guess)]
        heading = THINKING if self._thinking else f"After {thought.games:,} games"
        return replace(
            view, heading=heading, lines=lines, guess=thought.guess, odds=thought.guess.odds
        )

    @action("looks")
    def think(self) -> None:
        """Or stop. The cell under the cursor is tried too."""
        from minesat.arena import thoughts  # slow to import

        if self._thinking:
            self._thinking = None
            return
        if (guess := self._guess_on_show()) is None:
            return
        analysis = analyze(guess.odds.position, self.adviser)
        named = [
            c for c in (self._own_guess(), self._pointed_at) if c and 0 < analysis.odds.risk(c) < 1
        ]
        self._ask(None)
        self._thinking = thoughts(analysis, self.agent, named, seconds=math.inf)
        self._think_on()

    @action("sets")
    def tick(self) -> None:
        self._think_on()

    def _think_on(self) -> None:
        thinking, self._thinking = self._thinking, None  # which it stays if anything goes wrong
        until = time.monotonic() + TICK_SECONDS
        for thought in thinking or ():
            self._thought = thought
            if not thought.stopped and time.monotonic() > until:
                self._thinking = thinking
                break

    @action("looks")
    def dismiss(self) -> None:
        super().dismiss()
        self._thinking = None

    @action("looks")
    def show_outcome(self) -> None:
        """The next number that the cell under the cursor, or else the guess, could show."""
        if self._outcomes_of and self._aside:
            numbers = len(self._aside.lines) - 1
            self._link = (self._link or 0) % numbers + 1 if numbers else None
        elif guess := self._guess_on_show():
            cell = self._pointed_at
            self._show_outcomes(
                guess, cell if cell and 0 < guess.odds.risk(cell) < 1 else guess.cell
            )

    @action("looks")
    def show_rival(self) -> None:
        """The outcomes of the next rival, and after the last those of the guess."""
        if guess := self._guess_on_show():
            cells = [rival.cell for rival in guess.rivals[: 1 + RIVALS_SHOWN]] or [guess.cell]
            place = cells.index(self._outcomes_of) if self._outcomes_of in cells else 0
            self._show_outcomes(guess, cells[(place + 1) % len(cells)])

    @action("looks")
    def show_outcomes_of(self, cell: Cell) -> None:
        if guess := self._guess_on_show():
            self.position.require_covered(self.position.index(cell))
            self._show_outcomes(guess, cell)

    def _guess_on_show(self) -> Guess | None:
        guess = self._thought.guess if self._thought else self.board_view().guess
        if guess is None:
            self.notices.append(NO_GUESS)
        return guess

    def _show_outcomes(self, guess: Guess, cell: Cell) -> None:
        letter = marks_for(guess).get(cell, Mark("group")).letter
        heading = (
            f"What {f'{letter}, at {cell_name(cell)},' if letter else cell_name(cell)} could show"
        )
        aside = Aside(heading, explain_outcomes(guess.odds, cell))
        self._ask(lambda: aside)
        self._aside, self._outcomes_of, self.cursor = aside, cell, self.cursor and cell
        self._link = 1 if aside.lines[1:] else None
