"""The chance of winning over the course of a game. Only a guess can change it."""

from typing import NamedTuple

from minesat.board import DIGITS, FLAG, HIDDEN, Position
from minesat.coach.history import GameHistory
from minesat.coach.review import Review
from minesat.game import PLAYER, Action
from minesat.solver.analysis import analyze
from minesat.solver.chances import Chance, chance_of
from minesat.solver.methods import Methods


class Point(NamedTuple):
    opened: float  # the share of the safe cells
    chance: float
    exact: bool
    guess: bool
    mistake: bool = False
    move: int = -1  # that it comes just before


class Course:
    def __init__(self, history: GameHistory, review: Review) -> None:
        self._history, self._review = history, review
        self._known: dict[int, tuple[Action, list[Point]]] = {}

    def up_to(self, number: int) -> tuple[Point, ...]:
        """As it stands at move `number`. It gives away nothing that is still to come."""
        game, record = self._history.game, self._history.record
        points = []
        for move, action in enumerate(record.actions[: number + 1]):
            if action.by in ("start", "guess") or (action.by == PLAYER and action.open):
                if self._known.get(move, (None,))[0] is not action:
                    self._known[move] = action, self._points_of(move, action)
                points += [point for point in self._known[move][1] if point.move <= number]
        opened = _opened(record.position(number))
        if game.over and number == len(record):
            return (*points, Point(opened, float(game.won), True, False, move=number))
        if points and points[-1].opened < opened:
            points.append(Point(opened, *points[-1][1:3], False, move=number))
        return tuple(points)

    def _points_of(self, move: int, action: Action) -> list[Point]:
        """Before a guess, with the best move; and after it or a first click, if it is survived."""
        history, mistake = self._history, False
        if action.by == PLAYER:
            verdict = self._review.verdict(move)
            if verdict.kind == "proved":
                return []
            before, mistake = verdict.standing, verdict.is_mistake
        elif action.by == "start":
            before = None
        else:
            guess = history.step(move).guess
            if guess is None or guess.chance is None:
                return []
            before = Chance(guess.chance, guess.win is not None)
        position, following = (history.record.position(n) for n in (move, move + 1))
        points = [Point(_opened(position), *before, True, mistake, move)] if before else []
        survived = all(following[cell] in DIGITS for cell in action.open)
        if survived and (after := _standing(following.swapped(FLAG, HIDDEN), history.methods)):
            points.append(Point(_opened(following), *after, False, move=move + 1))
        return points


def _standing(position: Position, methods: Methods) -> Chance | None:
    analysis = analyze(position, methods)
    cell = analysis.guess.cell if analysis.guess else next(iter(analysis.odds.safe), None)
    return cell and chance_of(position, cell, methods.guesser)


def _opened(position: Position) -> float:
    return sum(map(position.cells.count, DIGITS)) / (position.size - (position.mines or 0))
