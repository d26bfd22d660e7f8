"""The chance of winning over the course of a game."""

from typing import NamedTuple

from minesat.board import DIGITS, Position
from minesat.coach.history import GameHistory
from minesat.coach.review import Review
from minesat.game import PLAYER, Action
from minesat.solver.position_chance import Chance, position_chance

CELLS_A_POINT = 50  # between guesses, a larger board has a point at fewer of its moves


class Point(NamedTuple):
    opened: float  # the share of the safe cells
    chance: float
    exact: bool
    guess: bool
    mistake: bool = False
    move: int = -1  # that it comes just before


class ChanceHistory:
    def __init__(self, history: GameHistory, review: Review) -> None:
        self._history, self._review = history, review
        self._known: dict[int, tuple[Action, Point | None]] = {}

    def up_to(self, number: int, shown: int) -> tuple[Point, ...]:
        """As far as move `number`, and with a point at move `shown`."""
        game, record = self._history.game, self._history.record
        every, points, after_guess = 1 + record.geometry.size // CELLS_A_POINT, [], False
        for move, action in enumerate(record.actions[: number + 1]):
            guessed = self._is_guess(move, action)
            if guessed or after_guess or move % every == 0 or move == shown:
                if self._known.get(move, (None,))[0] is not action:
                    self._known[move] = action, self._point_at(move, action, guessed)
                points.append(self._known[move][1])
            after_guess = guessed or move == 0
        if number == len(record) and _opened(latest := record.position(number)):
            chance = Chance(float(game.won), True) if game.over else position_chance(latest)
            points.append(chance and Point(_opened(latest), *chance, False, move=number))
        return tuple(filter(None, points))

    def _is_guess(self, move: int, action: Action) -> bool:
        if action.by == PLAYER and action.to_open:
            return self._review.verdict(move).odds is not None
        return action.by == "guess"

    def _point_at(self, move: int, action: Action, guessed: bool) -> Point | None:
        """Just before that move, with the best play."""
        position, mistake = self._history.record.position(move), False
        if not guessed:
            chance = position_chance(position) if _opened(position) else None
        elif action.by == PLAYER:
            verdict = self._review.verdict(move)
            chance, mistake = verdict.best_chance, verdict.is_mistake
        else:
            guess = self._history.step(move).guess
            if guess is None or guess.chance is None:
                return None
            chance = Chance(guess.chance, guess.win is not None)
        return Point(_opened(position), *chance, guessed, mistake, move) if chance else None


def _opened(position: Position) -> float:
    return sum(map(position.cells.count, DIGITS)) / (position.size - (position.mines or 0))
