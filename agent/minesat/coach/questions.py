"""A position with a question, and what can be said to any answer."""

from dataclasses import dataclass, replace
from functools import partial
from math import dist
from typing import NamedTuple

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, Cell, Position, cell_name
from minesat.coach.judge import JUDGE, Verdict, judge
from minesat.coach.judged_click import best_move
from minesat.coach.lessons import PATTERNS, TOPICS, Lesson, lesson_of, lesson_on, with_plain_mines
from minesat.coach.review import cost_in_words
from minesat.explanations.words import Line, marked
from minesat.explanations.words.figures import risk_of
from minesat.explanations.words.wording import count_of
from minesat.game import Game, Layout, Setup
from minesat.solver.analysis import Doubt, analyze

AS_GOOD = 0.01  # an estimated cost below this cannot be told from none


class Reply(NamedTuple):
    right: bool
    lines: list[Line]
    then: "Question | None" = None  # the same question goes on, with more of the board open


@dataclass(frozen=True)
class Question:
    topic: str  # a key of TOPICS
    position: Position
    layout: Layout | None = None  # where the game is to be finished
    names_topic: bool = True

    @property
    def prompt(self) -> str:
        if self.topic == "guess":
            return "Nothing is certainly safe. Which cell gives the best chance of winning?"
        left = (self.position.mines or 0) - self.position.cells.count(MINE)
        if self.layout:
            return f"Finish with no guess, by the mine count: {count_of(left, 'mine')} left."
        if self.topic == "all-mines":
            return f"Find a mine, by {TOPICS[self.topic]}."
        return f"Find a safe cell{f', by {TOPICS[self.topic]}' if self.names_topic else ''}."

    def takes(self, cell: Cell) -> bool:
        return self.position.contains(cell) and self.position[cell] == HIDDEN

    def reply(self, cell: Cell, as_solver: bool = False) -> Reply:
        """Any right answer counts, however it was found. Precondition: it takes the cell."""
        verdict, name = judge(self.position, [cell]), cell_name(cell)
        if self.topic == "all-mines":
            return self._reply_about_mine(cell, verdict, as_solver)
        if verdict.odds is None:
            lesson, said = self._pattern_near(cell), f"Right: {name} is safe. "
            if lesson and lesson.proof.position.index(cell) not in lesson.proof.settled(False):
                said += f"Here is {TOPICS[self.topic]}. "
            first, *rest = (lesson or lesson_of(self.position, cell, False)).lines(as_solver)
            lines = [first.prefixed(said), *rest]
            return Reply(
                True, [x.over(marked("known safe", [cell])) for x in lines], self._after(cell)
            )
        if verdict.odds.risk(cell) == 1:
            first, *rest = lesson_of(self.position, cell, mined=True).lines(as_solver)
            return Reply(False, [first.prefixed(f"No: {name} is a mine. "), *rest])
        risk = f"{name} has a risk of {risk_of(verdict.odds, verdict.risk)}"
        if verdict.safe_waiting:
            return Reply(False, [self._fatal_layout(verdict, f"No: {risk}.")])
        if verdict.cost <= (0 if verdict.basis == "exact" else AS_GOOD):
            known = "is" if verdict.basis == "exact" else "looks"
            said = f"Right: {risk}, and no cell {known} better."
            return Reply(True, [Line(said, marked("safe", [cell]))])
        return Reply(False, [self._fatal_layout(verdict, f"No: {risk}. {cost_in_words(verdict)}")])

    def _reply_about_mine(self, cell: Cell, verdict: Verdict, as_solver: bool) -> Reply:
        name, mined = cell_name(cell), verdict.risk == 1
        if verdict.odds and not mined:
            risk = risk_of(verdict.odds, verdict.risk)
            return Reply(
                False, [Line(f"No: {name} has a risk of only {risk}.", marked("group", [cell]))]
            )
        first, *rest = lesson_of(self.position, cell, mined).lines(as_solver)
        said = f"Right: {name} is a mine. " if mined else f"No: {name} is safe. "
        return Reply(mined, [first.prefixed(said), *rest])

    def solution(self, near: Cell = (0, 0), as_solver: bool = False) -> list[Line]:
        if self.topic == "all-mines":
            mine = min(with_plain_mines(self.position).find(MINE), key=partial(dist, near))
            return lesson_of(self.position, mine, mined=True).lines(as_solver)
        if lesson := self._pattern_near(near):
            return lesson.lines(as_solver)
        guess = analyze(self.position.swapped(FLAG, HIDDEN), JUDGE).guess
        return best_move(self.position, near, guess, as_solver)

    def _pattern_near(self, cell: Cell) -> Lesson | None:
        """The one that was asked about."""
        return lesson_on(self.topic, self.position, cell) if self.topic in PATTERNS else None

    def _fatal_layout(self, verdict: Verdict, said: str) -> Line:
        """With a layout that fits the clues, and has a mine there."""
        doubt = analyze(self.position, JUDGE, with_guess=False).why(verdict.cell)
        if not isinstance(doubt, Doubt):
            return Line(said, marked("hit", [verdict.cell]))
        position = self.position
        mines = [cell for cell in doubt.with_mine.mines if position[cell] == HIDDEN]
        touching = [
            cell
            for cell in mines
            if any(position.cells[near] in DIGITS for near in position.around(position.index(cell)))
        ]
        elsewhere = len(set(mines) - {*touching, verdict.cell})
        rest = f", with {count_of(elsewhere, 'mine')} away from the clues" if elsewhere else ""
        marks = marked("if mine", touching) | marked("hit", [verdict.cell])
        return Line(f"{said} This layout fits too{rest}, and in it you die.", marks)

    def _after(self, cell: Cell) -> "Question | None":
        if self.layout is None:
            return None
        game = Game.of(Setup.of_layout(self.layout))
        game.open(*self.position.find(DIGITS), cell)
        return None if game.over else replace(self, position=with_plain_mines(game.position))
