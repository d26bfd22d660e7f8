"""Time that counts only while someone is at the board."""

import time


class Stopwatch:
    """A `moment` is one of `time.monotonic`. It is now, unless it is given."""

    def __init__(self, seconds: float = 0.0) -> None:
        self._state: tuple[float, float | None] = seconds, None  # one value, for two threads

    @property
    def seconds(self) -> float:
        return self.seconds_at(None)

    @property
    def running(self) -> bool:
        return self._state[1] is not None

    def seconds_at(self, moment: float | None) -> float:
        before, since = self._state
        return before if since is None else before + max((moment or time.monotonic()) - since, 0)

    def start(self, moment: float | None = None) -> None:
        if not self.running:
            self._state = self.seconds, moment or time.monotonic()

    def stop(self) -> None:
        self._state = self.seconds, None
