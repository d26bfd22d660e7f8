"""The chance of winning over the course of a game. Only a guess can change it."""

from typing import NamedTuple

from minesat.board import DIGITS, Position
from minesat.explanations.history import GameHistory
from minesat.game import PLAYER, Action
from minesat.solver.analysis import analyze, odds_of
from minesat.solver.chances import Chance, chance_of
from minesat.solver.methods import Methods


class Point(NamedTuple):
    opened: float  # the share of the safe cells
    chance: float
    exact: bool
    guess: bool


class Course:
    def __init__(self, history: GameHistory) -> None:
        self._history = history
        self._known: dict[int, tuple[Action, list[Point]]] = {}

    def up_to(self, number: int) -> tuple[Point, ...]:
        """As it stands at move `number`. It gives away nothing that is still to come."""
        game, record = self._history.game, self._history.record
        points = []
        for place, action in enumerate(record.actions[: number + 1]):
            if action.by == "guess" or (action.by == PLAYER and action.open and place):
                if self._known.get(place, (None,))[0] is not action:
                    self._known[place] = action, self._points_of(place, action)
                points += self._known[place][1][: 1 if place == number else 2]
        opened = _opened(record.position(number))
        if game.over and number == len(record):
            return (*points, Point(opened, float(game.won), True, False))
        if points and points[-1].opened < opened:
            points.append(points[-1]._replace(opened=opened, guess=False))
        return tuple(points)

    def _points_of(self, place: int, action: Action) -> list[Point]:
        """Before a guess, and after it if it is survived."""
        history = self._history
        position, cell = history.record.position(place), action.open[0]
        if action.by == PLAYER:
            if position[cell] in DIGITS or odds_of(position, history.methods).risk(cell) == 0:
                return []
            before = chance_of(position, cell, history.methods.guesser)
        else:
            guess = history.step(place).guess
            known = guess and guess.chance is not None
            before = Chance(guess.chance or 0.0, guess.win is not None) if guess and known else None
        if before is None:
            return []
        points, next_position = (
            [Point(_opened(position), *before, True)],
            history.record.position(place + 1),
        )
        if next_position[cell] in DIGITS and (after := _standing(next_position, history.methods)):
            points.append(Point(_opened(next_position), *after, False))
        return points


def _standing(position: Position, methods: Methods) -> Chance | None:
    analysis = analyze(position, methods)
    cell = analysis.guess.cell if analysis.guess else next(iter(analysis.odds.safe), None)
    return cell and chance_of(position, cell, methods.guesser)


def _opened(position: Position) -> float:
    return sum(map(position.cells.count, DIGITS)) / (position.size - (position.mines or 0))
