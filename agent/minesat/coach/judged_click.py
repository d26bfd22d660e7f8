"""A click with its verdict, what it overlooked, and the better move."""

from dataclasses import dataclass
from functools import cached_property

from minesat.board import Cell, Position, cell_name
from minesat.coach.judge import Verdict
from minesat.coach.lessons import PATTERNS, TOPICS, Lesson, lesson_in, lesson_of
from minesat.explanations.words import Line
from minesat.explanations.words.guesses import explain_guess
from minesat.solver.step import Guess


@dataclass(frozen=True)
class JudgedClick:
    position: Position  # just before it
    verdict: Verdict
    trusted: tuple[Cell, ...] = ()  # the flags that it relied on, if it was a chord

    @property
    def wrong_flags(self) -> list[Cell]:
        """Those that it relied on, and that were provably wrong."""
        odds = self.verdict.odds
        return [cell for cell in self.trusted if odds and odds.risk(cell) == 0]

    @cached_property
    def best_cell(self) -> Cell | None:
        """Where the click was a guess: the best guess, or else the simplest safe cell."""
        verdict = self.verdict
        if verdict.best or not verdict.odds:
            return verdict.best.cell if verdict.best else None
        lesson = lesson_in(self.position, verdict.cell)
        return lesson.cell if lesson else None

    @cached_property
    def overlooked(self) -> Lesson | None:
        """By a needless guess: a wrong flag, a provable mine, or else a safe cell."""
        verdict, position = self.verdict, self.position
        if self.wrong_flags:
            return lesson_of(position, self.wrong_flags[0], mined=False)
        if verdict.odds and verdict.odds.risk(verdict.cell) == 1:
            return lesson_of(position, verdict.cell, mined=True)
        return lesson_in(position, verdict.cell) if verdict.kind == "needless" else None

    @property
    def missed(self) -> str | None:
        """The topic of a mistake."""
        if not self.verdict.is_mistake:
            return None
        return "flag" if self.wrong_flags else self.overlooked.topic if self.overlooked else "guess"

    def better(self, as_solver: bool = False) -> list[Line]:
        """The better move with its reasons, if there was one; and why a mine was provable."""
        verdict = self.verdict
        if not (verdict.cost or verdict.is_mistake):
            return []
        if self.wrong_flags and self.overlooked:
            return _way_to(self.overlooked, as_solver)
        proved = self.overlooked if verdict.risk == 1 else None
        lines = proved.lines(as_solver) if proved and proved.proof.mined else []
        move = best_move(self.position, verdict.cell, verdict.best, as_solver)
        return [line._replace(detail=line.detail or bool(move)) for line in lines] + move


def best_move(
    position: Position, near: Cell, guess: Guess | None, as_solver: bool = False
) -> list[Line]:
    """A safe cell with its proof, or else the best guess with its reasons."""
    if lesson := lesson_in(position, near):
        return _way_to(lesson, as_solver)
    return explain_guess(guess) if guess else []


def _way_to(lesson: Lesson, as_solver: bool) -> list[Line]:
    first, *rest = lesson.lines(as_solver)
    way = "" if lesson.topic in PATTERNS else f", by {TOPICS[lesson.topic]}"
    return [first.prefixed(f"{cell_name(lesson.cell)} is safe{way}. "), *rest]
