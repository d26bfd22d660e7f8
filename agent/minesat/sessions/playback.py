"""A game's own time, running again."""

import time
from bisect import bisect_right
from collections.abc import Sequence

from minesat.game import Action

UNTIMED = 0.35  # seconds for a move that has no time of its own, such as an agent's


class Playback:
    """It goes by the clock, so that a slow screen skips moves rather than falls behind."""

    def __init__(self, moves: Sequence[Action], start: int) -> None:
        self._times = [0.0]  # at which so many moves have been made
        for move in moves:
            last = self._times[-1]
            self._times.append(last + UNTIMED if move.time is None else max(move.time, last))
        self._seconds, self._since, self.speed = self._times[start], time.monotonic(), 1.0

    @property
    def seconds(self) -> float:
        return self._seconds + (time.monotonic() - self._since) * self.speed

    def moves_made(self, speed: float) -> int:
        """By now. It goes on at that speed."""
        self._seconds, self._since, self.speed = self.seconds, time.monotonic(), speed
        return bisect_right(self._times, self._seconds) - 1

    def seconds_until(self, move: int) -> float:
        return max((self._times[move + 1] - self.seconds) / self.speed, 0.001)
